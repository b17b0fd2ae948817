"""What lies over the picture and leaves the rest of it in use."""

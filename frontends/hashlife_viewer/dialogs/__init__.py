"""The boxes that cover the window, and take all its input."""

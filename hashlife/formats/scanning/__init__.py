"""From the bytes of a file to its lines and remarks, whatever the format."""

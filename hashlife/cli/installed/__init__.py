"""The commands that tell of what is installed, and fit it to a shell."""

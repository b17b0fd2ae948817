"""The bars round the picture."""

"""Changing cells: the tools, the selection, pasting, and what the pointer does."""

"""The commands that advance a pattern or draw it."""

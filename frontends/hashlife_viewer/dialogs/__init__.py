"""The boxes that take over the window."""

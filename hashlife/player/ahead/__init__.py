"""What the pattern will become, worked out in the background while it is edited."""

"""The boxes that the user types in."""

"""The commands that say what a pattern is and what it becomes."""

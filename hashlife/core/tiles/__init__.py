"""Stepping with no tree, on a flat array of tiles."""

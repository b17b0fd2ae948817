"""Stepping a diagram with no tree, at a cost that follows the cells that change."""

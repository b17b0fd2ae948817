"""Gliders that fly outside the tree, under B3/S23. `epochs.py` explains the algorithm and proves it exact."""

"""Gliders that fly outside the tree, under B3/S23. `epochs.py` explains the algorithm and proves it exact.

Throughout this folder y is one less than on the plane, so that a tree's root is centred on (0, 0).
"""

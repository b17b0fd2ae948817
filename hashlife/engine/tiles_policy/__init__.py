"""When a pattern goes to tiles, and when it goes back to the tree.

All of it is decided from counts: the tree's work in nodes, and that of tiles in jobs. A job takes about as
long as a node that needs no kernel. No cell depends on any of it.
"""

"""When a pattern goes to tiles, and when it goes back to the tree.

All of it is decided from counts: the tree's work in nodes, and that of tiles in jobs. The two cost about the
same, but for the nodes of chaos, which cost several times more. No cell depends on any of it.
"""

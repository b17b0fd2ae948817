"""Stepping with no tree, on tiles that sleep while nothing new happens near them.

`layout.pxd` says where the cells are, `waking.pxd` why sleeping is exact, and `run.py` is where to start.
"""

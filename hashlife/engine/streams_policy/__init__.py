"""When streams are worth a trial, whether they still pay, and how long an epoch is.

All of it is decided from counts, in one unit: the *cost* of a node that the recursion works out. No cell
depends on any of it.
"""

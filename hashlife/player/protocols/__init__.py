"""The parts of a player, as far as a frontend may rely on them.

The classes that do the work have the same names, in the other folders.
"""

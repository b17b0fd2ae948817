"""The quick census of a soup search: step a soup, prove that it has settled, and count what it has left.

It knows shapes only by look-up, and leaves to the general census any soup that it cannot prove in that way.
"""

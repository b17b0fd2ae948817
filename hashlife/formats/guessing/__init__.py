"""Where the patterns in a text are, and the format of each. No cell is read here.

`_passages.py` cuts the text where markup or a title says that something new begins. `_entries.py` has the
table that tells the format of a passage. The other modules split a passage that holds several patterns.
"""

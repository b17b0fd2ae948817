"""The symbols of an apgcode.

Cells lie in strips, which "z" separates. A strip is a digit for each column, whose bits are its cells from
the top. A gap of up to three empty columns has a symbol of its own, and a longer one is "y" and a digit.
"""

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STRIP_HEIGHT = 5
SHORT_GAPS = ["", "0", "w", "x"]
SHORTEST_Y_GAP = len(SHORT_GAPS)
LONGEST_GAP = SHORTEST_Y_GAP + len(DIGITS) - 1

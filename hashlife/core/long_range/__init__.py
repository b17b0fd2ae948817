"""Stepping for rules that count neighbours at any range, on tiles that have a byte for each cell.

`stepping.py` explains what is worked out, and `counting.py` how.
"""

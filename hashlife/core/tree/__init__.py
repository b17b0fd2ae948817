"""Trees, and all that is done to them but stepping: shift, turn, crop, combine, measure, draw, build."""

"""`hashlife.period_map`: the period of each cell of an oscillator, as data and as a picture."""

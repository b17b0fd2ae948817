"""`hashlife.series`: population and bounding box over time, as a table or a plot."""

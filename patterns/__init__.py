"""The patterns that ship with hashlife. `hashlife.load("gosper")` finds them here by name."""

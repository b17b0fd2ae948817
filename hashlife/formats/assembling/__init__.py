"""From the cells that a file gives to a tree: their states, their place, and gathering them."""

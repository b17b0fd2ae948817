"""The cells, and what is marked among them."""

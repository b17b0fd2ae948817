"""A census on a bounded grid, where ships come back, and objects may lie across a join or need an edge."""

"""Golly's rule files: their sections, what each one says, and the decision diagram that a table gives."""

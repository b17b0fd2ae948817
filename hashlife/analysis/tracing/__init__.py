"""Answers that depend on every generation of a span, as `envelope` does, found without stopping at each."""

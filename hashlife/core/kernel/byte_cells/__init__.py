"""Cells as bytes, whose next states are looked up in a diagram. The rest of the kernel steps planes."""

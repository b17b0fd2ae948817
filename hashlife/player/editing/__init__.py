"""Changing cells: the tools, the selection and the paste."""

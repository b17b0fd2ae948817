"""The ways to write a table of the 512 neighbourhoods as text, which several families share."""

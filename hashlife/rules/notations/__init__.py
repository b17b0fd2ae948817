"""The ways to write a rule as text. Most give a table of the 512 neighbourhoods, which families share."""

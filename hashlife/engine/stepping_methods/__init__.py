"""The stepping methods, one to a module, and `_choice.py`, which lists them and chooses."""

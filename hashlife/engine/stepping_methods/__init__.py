"""The stepping methods, one to a module. `_choice.py`, one folder up, lists them and chooses."""

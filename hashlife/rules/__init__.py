"""Rules and their notations: frozen values that know nothing of stepping."""

from hashlife.rules._grid import Grid
from hashlife.rules._rule import Rule

__all__ = ["Grid", "Rule"]

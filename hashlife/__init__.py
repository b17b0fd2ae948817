"""A fast, exact HashLife engine for Conway's Game of Life and its relatives."""

from hashlife._errors import (
    ArgumentError,
    Cancelled,
    FileError,
    FormatError,
    FrontendError,
    HashlifeError,
    LimitError,
    MemoryLimitError,
    RuleError,
)
from hashlife._rect import Rect
from hashlife.engine import Engine
from hashlife.formats import bundled_names, dumps, load, loads, save
from hashlife.pattern import Pattern
from hashlife.plugins import view
from hashlife.rules import Grid, Rule

__all__ = [
    "ArgumentError",
    "Cancelled",
    "Engine",
    "FileError",
    "FormatError",
    "FrontendError",
    "Grid",
    "HashlifeError",
    "LimitError",
    "MemoryLimitError",
    "Pattern",
    "Rect",
    "Rule",
    "RuleError",
    "bundled_names",
    "dumps",
    "load",
    "loads",
    "save",
    "view",
]

"""A fast, exact HashLife engine for Conway's Game of Life and its relatives."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from hashlife.analysis import (
        Census,
        Identification,
        Match,
        Sample,
        SearchResult,
        Series,
        census,
        find,
        identify,
        render,
        search,
        series,
    )

__all__ = [
    "ArgumentError",
    "Cancelled",
    "Census",
    "Engine",
    "FileError",
    "FormatError",
    "FrontendError",
    "Grid",
    "HashlifeError",
    "Identification",
    "LimitError",
    "Match",
    "MemoryLimitError",
    "Pattern",
    "Rect",
    "Rule",
    "RuleError",
    "Sample",
    "SearchResult",
    "Series",
    "bundled_names",
    "census",
    "dumps",
    "find",
    "identify",
    "load",
    "loads",
    "render",
    "save",
    "search",
    "series",
    "view",
]

if not TYPE_CHECKING:  # or a misspelt name would pass the type checker

    def __getattr__(name: str) -> object:
        """The names from `analysis`, which a plain run should not wait for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hashlife import analysis

        return getattr(analysis, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

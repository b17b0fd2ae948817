"""Questions about patterns. Each answer's module is imported when it is first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hashlife.analysis._census import Census, census
    from hashlife.analysis._find import Match, find
    from hashlife.analysis._identify import Identification, identify
    from hashlife.analysis._render import render
    from hashlife.analysis._search import SearchResult, search
    from hashlife.analysis._series import Sample, Series, series

__all__ = [
    "Census",
    "Identification",
    "Match",
    "Sample",
    "SearchResult",
    "Series",
    "census",
    "find",
    "identify",
    "render",
    "search",
    "series",
]

_MODULES = {
    "Census": "_census",
    "Identification": "_identify",
    "Match": "_find",
    "Sample": "_series",
    "SearchResult": "_search",
    "Series": "_series",
    "census": "_census",
    "find": "_find",
    "identify": "_identify",
    "render": "_render",
    "search": "_search",
    "series": "_series",
}

if not TYPE_CHECKING:  # or a misspelt name would pass the type checker

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

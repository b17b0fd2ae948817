"""A fast, exact HashLife engine for Conway's Game of Life and its relatives.

Each name is imported when it is first used. So a run waits only for what it needs, and the commands can see
to Ctrl-C from their first moment.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hashlife._moved import keep_importable as _keep_importable

if TYPE_CHECKING:
    from hashlife._support.errors import (
        ArgumentError,
        Cancelled,
        FileError,
        FormatError,
        FrontendError,
        HashlifeError,
        HashlifeWarning,
        LimitError,
        MemoryLimitError,
        RuleError,
    )
    from hashlife._support.rect import Rect
    from hashlife.analysis.census._census import census
    from hashlife.analysis.census._parts import Part
    from hashlife.analysis.census._result import Census
    from hashlife.analysis.find._find import Match, find, find_shifts
    from hashlife.analysis.identify._identification import Emission, Identification
    from hashlife.analysis.identify._identify import identify
    from hashlife.analysis.series._sample import Sample
    from hashlife.analysis.series._series import Series, series
    from hashlife.analysis.tracing._envelope import envelope
    from hashlife.analysis.tracing._first_contact import first_contact
    from hashlife.building._gliders import Glider, gliders, salvo
    from hashlife.building._rewind import rewind
    from hashlife.building._substitute import substitute
    from hashlife.engine import Engine
    from hashlife.export._period_map import PeriodMap, period_map
    from hashlife.export._play import play
    from hashlife.export._render import render
    from hashlife.formats._api import dumps, load, load_all, loads, loads_all, save
    from hashlife.formats._sources import bundled_names
    from hashlife.pattern import Pattern
    from hashlife.plugins import view
    from hashlife.rules import Grid, Rule
    from hashlife.soups._result import SearchResult
    from hashlife.soups._search import search

__version__ = "0.2.0"

__all__ = [
    "ArgumentError",
    "Cancelled",
    "Census",
    "Emission",
    "Engine",
    "FileError",
    "FormatError",
    "FrontendError",
    "Glider",
    "Grid",
    "HashlifeError",
    "HashlifeWarning",
    "Identification",
    "LimitError",
    "Match",
    "MemoryLimitError",
    "Part",
    "Pattern",
    "PeriodMap",
    "Rect",
    "Rule",
    "RuleError",
    "Sample",
    "SearchResult",
    "Series",
    "bundled_names",
    "census",
    "dumps",
    "envelope",
    "find",
    "find_shifts",
    "first_contact",
    "gliders",
    "identify",
    "load",
    "load_all",
    "loads",
    "loads_all",
    "period_map",
    "play",
    "render",
    "rewind",
    "salvo",
    "save",
    "search",
    "series",
    "substitute",
    "view",
]

# Whatever is not here is an error or a warning.
_HOMES = {
    "_support.rect": ["Rect"],
    "analysis.census._census": ["census"],
    "analysis.census._result": ["Census"],
    "analysis.census._parts": ["Part"],
    "analysis.identify._identification": ["Emission", "Identification"],
    "analysis.find._find": ["Match", "find", "find_shifts"],
    "analysis.identify._identify": ["identify"],
    "export._play": ["play"],
    "export._render": ["render"],
    "export._period_map": ["PeriodMap", "period_map"],
    "soups._result": ["SearchResult"],
    "soups._search": ["search"],
    "analysis.series._sample": ["Sample"],
    "analysis.series._series": ["Series", "series"],
    "analysis.tracing._envelope": ["envelope"],
    "analysis.tracing._first_contact": ["first_contact"],
    "building._gliders": ["Glider", "gliders", "salvo"],
    "building._rewind": ["rewind"],
    "building._substitute": ["substitute"],
    "engine": ["Engine"],
    "formats._api": ["dumps", "load", "load_all", "loads", "loads_all", "save"],
    "formats._sources": ["bundled_names"],
    "pattern": ["Pattern"],
    "plugins": ["view"],
    "rules": ["Grid", "Rule"],
}
_PUBLIC_MODULES = ("dense", "picture", "player", "plugins")

_keep_importable()

if not TYPE_CHECKING:  # or a misspelt name would pass the type checker

    def __getattr__(name: str) -> object:
        if name in _PUBLIC_MODULES:
            return import_module(f"{__name__}.{name}")
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = next((module for module, names in _HOMES.items() if name in names), "_support.errors")
        globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

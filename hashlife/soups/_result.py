"""What `search` gives."""

import operator
from collections.abc import Mapping
from typing import Any

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated
from hashlife._support.pickling import accepts_older_pickles
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.rules import Rule
from hashlife.soups._soup import make_soup, soup_text, soup_word


@accepts_older_pickles
@attrs.frozen(kw_only=True)
class SearchResult:
    """What `search` found. Soups are given by number, from 0, and `soup` makes one into a pattern."""

    rule: Rule
    """The rule under which the soups were run."""
    seed: str
    """The text that chose the series of soups."""
    soups: int
    """How many soups were run."""
    objects: Mapping[str, int] = attrs.field(hash=False)
    """How many of each object the soups left, by apgcode, the commonest first."""
    names: Mapping[str, str] = attrs.field(hash=False)
    """The common name of each of those apgcodes that has one. There are names only under Life."""
    samples: Mapping[str, int] = attrs.field(hash=False)
    """For each of those apgcodes, the first soup that leaves the object."""
    longest: Mapping[int, int] = attrs.field(hash=False)
    """The ten longest-lived soups and their lifespans, the longest first."""
    unsettled: tuple[int, ...]
    """The soups that did not settle within the budgets. They add no objects."""
    overgrown: tuple[int, ...]
    """Those of the unsettled soups that grew past `max_population`."""
    explosive: bool
    """Whether at least a quarter of the first 32 soups were overgrown.

    In a shorter search it is a quarter of all the soups, but never fewer than three.
    """
    symmetry: str | None = None
    """The symmetry of the soups, if any. With one, Catagolue knows soup n by the text `f"{seed}{n}"`."""

    def soup(self, number: int, *, engine: Engine | None = None) -> Pattern:
        """The soup with this number, at generation 0. Raises `ArgumentError` if there was no such soup."""
        number = operator.index(number)
        if not 0 <= number < self.soups:
            raise ArgumentError(
                f"there is no soup {abbreviated(number)} among {self.soups:,}, counted from 0"
            )
        return make_soup(self.rule, self.seed, number, engine, symmetry=self.symmetry)

    def to_dict(self) -> dict[str, Any]:
        """The result as plain values, which is what `hashlife search --json` prints."""

        def soup(number: int) -> dict[str, object]:
            text = {} if self.symmetry is None else {"text": soup_text(self.seed, number)}
            return {"soup": number, **text, "pattern": soup_word(self.seed, self.symmetry, number)}

        overgrown = set(self.overgrown)
        return {
            "rule": str(self.rule),
            "seed": self.seed,
            "symmetry": self.symmetry,
            "soups": self.soups,
            "explosive": self.explosive,
            "objects": dict(self.objects),
            "names": dict(self.names),
            "samples": {code: soup(number) for code, number in self.samples.items()},
            "longest": [soup(number) | {"lifespan": age} for number, age in self.longest.items()],
            "unsettled": [soup(number) | {"overgrown": number in overgrown} for number in self.unsettled],
        }

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The tables and pictures that Jupyter shows."""
        from hashlife.notebook._display import display
        from hashlife.notebook._html import Entry, Table
        from hashlife.notebook._objects import object_table
        from hashlife.notebook._thumbnails import icon

        facts = {
            "rule": f"{self.rule} (explosive)" if self.explosive else str(self.rule),
            "seed": self.seed,
            "symmetry": self.symmetry or "",
            "soups": f"{self.soups:,}",
            "unsettled": f"{len(self.unsettled):,}",
            "objects": f"{sum(self.objects.values()):,}",
        }
        longest: list[list[Entry]] = [
            [icon(self.soup(number), None, f"soup {number}"), str(number), abbreviated(lifespan)]
            for number, lifespan in self.longest.items()
        ]
        soups = Table(longest, "<>>", ["", "soup", "lifespan"])
        return display(None, facts, [object_table(self.objects, self.names, self.rule), soups])

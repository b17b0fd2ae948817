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
    """What `search` found. Soups are given by number, from 0, and `soup` makes one into a pattern.

    `objects` counts by apgcode, commonest first; `names` has their common names, and `samples` the first soup
    to leave each. `longest` maps the ten longest-lived soups to their lifespans, longest first. `unsettled`
    lists the soups that did not settle, which add no objects; `overgrown` is those that grew too large.
    With a `symmetry`, soup n is the one that Catagolue knows by the text `f"{seed}{n}"`.
    """

    rule: Rule
    seed: str
    soups: int
    objects: Mapping[str, int] = attrs.field(hash=False)
    names: Mapping[str, str] = attrs.field(hash=False)
    samples: Mapping[str, int] = attrs.field(hash=False)
    longest: Mapping[int, int] = attrs.field(hash=False)
    unsettled: tuple[int, ...]
    overgrown: tuple[int, ...]
    explosive: bool
    symmetry: str | None = None

    def soup(self, number: int, *, engine: Engine | None = None) -> Pattern:
        """The soup with this number, at generation 0."""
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

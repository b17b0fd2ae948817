"""What `census` gives."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated, to_decimal
from hashlife._support.pickling import accepts_older_pickles
from hashlife.analysis._geometry import box_of
from hashlife.analysis._subject import HasSubject, subject_of
from hashlife.analysis.census._parts import Layout, Part


@accepts_older_pickles
@attrs.frozen(kw_only=True)
class Census(HasSubject):
    """What `census` found. Its generations are counted from the pattern as it was given."""

    lifespan: int | None
    """The first generation from which there are only objects that will never affect each other.

    It is None if the pattern was not seen to settle.
    """
    generation: int
    """How far the pattern was run."""
    population: int = attrs.field(repr=to_decimal)
    """The population at the lifespan, or at `generation` if the pattern is unsettled."""
    objects: Mapping[str, int] = attrs.field(factory=dict, hash=False)
    """How many there are of each object, the commonest first. It is empty if the pattern is unsettled.

    The keys are apgcodes, which name an object in any place, phase and orientation. The block's is `xs4_33`.
    """
    names: Mapping[str, str] = attrs.field(factory=dict, hash=False)
    """The common name of each of those apgcodes that has one. There are names only under Life."""
    _rule: str | None = attrs.field(default=None, eq=False, repr=False)
    _layout: Layout | None = attrs.field(default=None, eq=False, repr=False)

    @property
    def settled(self) -> bool:
        """Whether the pattern was proved to settle within the budget."""
        return self.lifespan is not None

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The tables and pictures that Jupyter shows."""
        from hashlife.notebook._display import display
        from hashlife.notebook._objects import object_table

        subject, unsettled = subject_of(self), f"unsettled at generation {abbreviated(self.generation)}"
        facts = {
            "rule": self._rule or "",
            "lifespan": unsettled if self.lifespan is None else abbreviated(self.lifespan),
            "population": abbreviated(self.population),
            "objects": abbreviated(sum(self.objects.values())) if self.settled else "",
        }
        rule = None if subject is None else subject.rule
        return display(subject, facts, [object_table(self.objects, self.names, rule)])

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Each object where it is at the lifespan, in the order of `objects`, and then from the top down.

        Together they are `pattern.advance(lifespan)`. There are none if the pattern is unsettled. Raises
        `ArgumentError` for a census that was pickled by release 0.1.0, which did not keep them.
        """
        if self._layout is None:
            if self.objects:
                raise ArgumentError("this census does not hold the places of its objects: take it again")
            return ()
        subject, ranks = subject_of(self), {code: rank for rank, code in enumerate(self.objects)}

        def order(part: Part) -> tuple[int, int, int]:
            box = box_of(part.pattern)
            return ranks[part.apgcode], box.y, box.x

        return tuple(sorted(self._layout.parts(None if subject is None else subject.engine), key=order))

    def to_dict(self, *, parts: bool = False) -> dict[str, Any]:
        """The plain values that `hashlife census --json` prints, and with `parts` what `--parts` adds."""
        return {
            "settled": self.settled,
            "lifespan": self.lifespan,
            "generation": self.generation,
            "population": self.population,
            "objects": dict(self.objects),
            "names": dict(self.names),
            "rule": self._rule,
        } | ({"parts": [part.to_dict() for part in self.parts]} if parts else {})


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    """The counts by apgcode, from the largest down, and equal ones in the order of their codes."""
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

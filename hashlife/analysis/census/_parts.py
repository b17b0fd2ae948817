"""The objects of a census, each in its place."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from hashlife._bridge import tree_of
from hashlife.analysis._geometry import box_of
from hashlife.analysis._names import common_name
from hashlife.core import Cell
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.rules import Rule, key_of


class Placed(NamedTuple):
    """An object in one generation. Its cells are counted from (x, y), so that its copies can share them."""

    apgcode: str
    cells: Sequence[Cell]
    x: int
    y: int


@attrs.frozen(kw_only=True)
class Part:
    """One object of a census, in its place."""

    apgcode: str
    """The object's code, which is its key in `Census.objects`."""
    name: str | None
    """Its common name, if it has one and the rule is Life."""
    pattern: Pattern
    """Its cells, where they are at the lifespan."""

    def to_dict(self) -> dict[str, Any]:
        """The code, the name, the bounding box and the cells in that box as RLE, all as plain values."""
        from hashlife.core.codecs.rle_writer import write_rle

        body = write_rle(tree_of(self.pattern), self.pattern.rule.states > 2)
        return {
            "apgcode": self.apgcode,
            "name": self.name,
            "bbox": attrs.asdict(box_of(self.pattern)),
            "rle": "".join(body.decode().split()),
        }


class Layout(NamedTuple):
    """What the parts are made from when they are asked for.

    It is plain data. Numbers that may be of any size are in hexadecimal, which JSON takes at any length.
    """

    rule: str
    generation: str
    objects: tuple[tuple[str, Sequence[Cell], str, str], ...]

    @classmethod
    def of(cls, settled: Pattern, objects: Iterable[Placed]) -> "Layout":
        places = tuple([(code, cells, hex(x), hex(y)) for code, cells, x, y in objects])
        return cls(key_of(settled.rule), hex(settled.generation), places)

    def parts(self, engine: Engine | None) -> list[Part]:
        rule, generation = Rule.parse(self.rule), int(self.generation, 16)
        parts = []
        for code, cells, *place in self.objects:
            left, top = (int(number, 16) for number in place)
            states = {(left + x, top + y): state for x, y, state in cells}
            name = common_name(code, rule)
            pattern = Pattern(states, rule, generation=generation, name=name or "", engine=engine)
            parts.append(Part(apgcode=code, name=name, pattern=pattern))
        return parts

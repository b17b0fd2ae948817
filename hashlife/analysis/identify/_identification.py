"""What `identify` gives, and its words for the command line, the viewer and notebooks."""

from collections import Counter
from collections.abc import Mapping
from math import gcd
from typing import TYPE_CHECKING, Any, Literal

import attrs

from hashlife._support.numbers import grouped, to_decimal
from hashlife._support.pickling import accepts_older_pickles
from hashlife.analysis._geometry import Vector
from hashlife.analysis._subject import HasSubject, subject_of
from hashlife.analysis.identify._growth import Growth
from hashlife.rules import Rule

if TYPE_CHECKING:
    from hashlife.analysis.census._result import Census

Kind = Literal["still life", "oscillator", "spaceship", "gun", "puffer", "dies", "settles", "unknown"]
RECURRING_KINDS = ("still life", "oscillator", "spaceship")

_DIRECTIONS = (
    ("north-west", "north", "north-east"),
    ("west", None, "east"),
    ("south-west", "south", "south-east"),
)


@attrs.frozen(kw_only=True)
class Emission:
    """One kind of object that a gun or puffer gives off in one direction."""

    apgcode: str
    """The code that names the object, such as `xq4_153` for the glider."""
    name: str | None
    """The object's common name, if it has one and the rule is Life."""
    count: int
    """How many are given off in one period of the gun or puffer."""
    period: int
    """The generations after which the stream of these objects looks the same from the gun or puffer."""
    direction: str | None
    """Which way the objects go, such as `south-east`, or None if they stay behind."""
    speed: str | None
    """How fast they go, such as `c/4 diagonal`, or None if they stay behind."""

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values."""
        return attrs.asdict(self)


def _detail() -> Any:
    """A field that results are not compared by, so that one from release 0.1.0 equals today's."""
    return attrs.field(default=None, eq=False, repr=False)


@accepts_older_pickles
@attrs.frozen(kw_only=True)
class Identification(HasSubject):
    """What `identify` has proved about a pattern.

    A field is None if it does not apply to the kind, or if the budget did not allow it to be worked out. Only
    a still life, oscillator or spaceship has an apgcode, a name, and the traits of its phases, such as heat
    and symmetry. The *core* of a gun or puffer is the part that recurs, without what it has given off.
    """

    kind: Kind
    """What the pattern is.

    - "still life", "oscillator" or "spaceship": the pattern recurs just as it was given.
    - "gun" or "puffer": a core, at rest or moving, recurs for ever, and what it gives off never comes back or
      collides.
    - "dies": the pattern becomes empty.
    - "settles": it becomes periodic, or periodic parts that never meet, but is none of the above.
    - "unknown": nothing was proved.
    """
    period: int | None = None
    """The fewest generations after which the pattern, or the core of a gun or puffer, recurs."""
    displacement: tuple[int, int] | None = None
    """How far it moves in one period, as (x, y)."""
    speed: str | None = None
    """Its speed if it moves, such as `c/4 diagonal`, where c is one cell in each generation."""
    apgcode: str | None = None
    """The code that names it in any place, phase and orientation, such as `xq4_153` for the glider."""
    name: str | None = None
    """Its common name, if it has one and the rule is Life."""
    heat: float | None = None
    """The mean number of cells that change in a generation."""
    generation: int = attrs.field(repr=to_decimal)
    """How far `identify` looked, or for a pattern that dies, the first generation at which it is empty."""

    mod: int | None = _detail()
    """The fewest generations after which it is itself again, perhaps moved, turned or flipped."""
    symmetry: str | None = _detail()
    """Catagolue's name, such as `D4_+1`, for the turns and flips that keep each phase."""
    min_population: int | None = _detail()
    """The least population of any phase."""
    max_population: int | None = _detail()
    """The greatest population of any phase."""
    box_size: tuple[int, int] | None = _detail()
    """The width and height of the box round all the phases.

    For a spaceship they are the greatest width and the greatest height of any phase.
    """
    rotor_cells: int | None = _detail()
    """How many cells ever change. These are the *rotor*. It is None for a spaceship."""
    stator_cells: int | None = _detail()
    """How many cells are alive and never change. These are the *stator*. It is None for a spaceship."""
    volatility: float | None = _detail()
    """The share of the *active* cells, those of the rotor and the stator, that are in the rotor."""
    strict_volatility: float | None = _detail()
    """The share of the active cells that oscillate at the full period."""
    temperature: float | None = _detail()
    """The heat divided by the number of active cells."""
    _rule_range: tuple[str, str] | None = _detail()

    emissions: tuple[Emission, ...] | None = _detail()
    """What a gun or puffer gives off, the most frequent first.

    It is None if the objects cannot be told apart. A wick, which is a trail that is all in one piece, is left
    out.
    """
    settled_at: int | None = _detail()
    """For a pattern that settles, the first generation from which it is periodic, or periodic parts."""
    outcome: "Identification | None" = _detail()
    """The identification of what a pattern settles into, unless its parts move apart."""
    census: "Census | None" = _detail()
    """The census of a pattern that settles into parts that move apart, if one could be taken."""
    estimated_growth: Growth | None = _detail()
    """How the population of an "unknown" pattern has been seen to grow. It may not go on so.

    It is "bounded", "sublinear", "linear", "superlinear" or "quadratic", or None if the growth has not been
    steady or the run was too short.
    """
    estimated_exponent: float | None = _detail()
    """The power of time by which that population has lately grown: 1 is linear, and 2 is quadratic."""

    @property
    def emits(self) -> dict[str, int] | None:
        """How many of each object, by apgcode, a gun or puffer gives off in its period."""
        if self.emissions is None:
            return None
        counts: Counter[str] = Counter()
        for emission in self.emissions:
            counts[emission.apgcode] += emission.count
        return dict(counts.most_common())

    @property
    def rule_range(self) -> tuple[Rule, Rule] | None:
        """The least and the greatest isotropic rule under which the pattern goes through the same phases.

        It does so under every isotropic rule that lies between them. It is None unless the pattern recurs and
        its own rule is isotropic.
        """
        return self._rule_range and (Rule.parse(self._rule_range[0]), Rule.parse(self._rule_range[1]))

    @property
    def direction(self) -> str | None:
        """Which way it moves, such as `north` or `south-east`, or None if it does not. North is up."""
        return self.displacement and direction_text(self.displacement)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, which is what `hashlife identify --json` prints."""
        fields = {
            name.lstrip("_"): list(value) if isinstance(value, tuple) else value
            for name, value in attrs.asdict(self, recurse=False).items()
        }
        return fields | {
            "emissions": None if self.emissions is None else [each.to_dict() for each in self.emissions],
            "direction": self.direction,
            "emits": self.emits,
            "outcome": self.outcome and self.outcome.to_dict(),
            "census": self.census and self.census.to_dict(),
        }

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The table and pictures that Jupyter shows."""
        from hashlife.analysis.identify._display import quick_period_map
        from hashlife.notebook._display import Element, display
        from hashlife.notebook._objects import object_table

        subject, facts = subject_of(self), facts_of(self)
        rule = None if subject is None else subject.rule
        details: list[Element] = []
        if subject and self.period and self.kind == "oscillator":
            details += quick_period_map(subject, self.period)
        if emits := self.emits:
            names = {each.apgcode: each.name or "" for each in self.emissions or ()}
            facts.pop("leaves", None)
            details.append(object_table(emits, names, rule))
        if self.census:
            facts["objects"] = f"{sum(self.census.objects.values()):,}"
            details.append(object_table(self.census.objects, self.census.names, rule))
        return display(subject, facts, details, period=self.period)


def speed_text(period: int, displacement: Vector) -> str | None:
    """A speed in lowest terms, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`."""
    common = gcd(period, *displacement)
    short, long = sorted(abs(part) // common for part in displacement)
    if not long:
        return None
    light = "c" if period == common else f"c/{period // common}"
    if 0 < short < long:
        return f"({long},{short}){light} oblique"
    return f"{long if long > 1 else ''}{light} {'diagonal' if short else 'orthogonal'}"


def direction_text(displacement: Vector) -> str | None:
    """The point of the compass for a move, which is a diagonal one unless the move is along an axis."""
    right, down = ((part > 0) - (part < 0) for part in displacement)
    return _DIRECTIONS[down + 1][right + 1]


def facts_of(found: Identification) -> dict[str, str]:
    """Each fact that applies, by its label, in the order in which to show them."""
    moves = found.speed and found.displacement
    facts = {
        "kind": found.kind,
        "name": found.name,
        "period": found.period and grouped(found.period),
        "displacement": moves and f"({moves[0]}, {moves[1]})",
        "speed": found.speed,
        "direction": found.direction,
        "apgcode": found.apgcode,
        "heat": found.heat and f"{found.heat:,.2f}",
        **_traits_of(found),
        "emits": "; ".join(streams_of(found)),
        "leaves": ", ".join(_amount(each) for each in found.emissions or () if not each.speed)
        or (found.emissions == () and "a wick"),
    }
    return _filled(facts) | _filled(_ending_of(found))


def streams_of(found: Identification) -> list[str]:
    """Each kind of spaceship given off, such as `1 × glider going south-east at c/4, stream period 30`."""
    return [
        f"{_amount(each)} going {each.direction} at {each.speed.split()[0]}, "
        f"stream period {grouped(each.period)}"
        for each in found.emissions or ()
        if each.speed
    ]


def _amount(emission: Emission) -> str:
    return f"{grouped(emission.count)} × {emission.name or emission.apgcode}"


def _filled(facts: Mapping[str, object]) -> dict[str, str]:
    """The facts that have a value, as text."""
    return {label: str(value) for label, value in facts.items() if value}


def growth_text(found: Identification) -> str | None:
    return found.estimated_growth and f"{found.estimated_growth} (an estimate, not proved)"


def _ending_of(found: Identification) -> dict[str, str | None]:
    """What becomes of a pattern that does not recur as it is, as far as that is known."""
    if found.period:
        return {}
    if found.kind == "dies":
        return {"empty at": f"generation {grouped(found.generation)}"}
    if found.settled_at is None:
        return {"looked to": f"generation {grouped(found.generation)}", "growth": growth_text(found)}
    facts: dict[str, str | None] = {"settled at": f"generation {grouped(found.settled_at)}"}
    if found.outcome:
        outcome = facts_of(found.outcome)
        return facts | {"into": outcome.pop("kind"), **outcome}
    facts["into"] = "parts that move apart"
    if counted := found.census:
        objects = counted.objects.items()
        facts["objects"] = ", ".join(
            f"{count:,} × {counted.names.get(code, code)}" for code, count in objects
        )
    return facts


def _traits_of(found: Identification) -> dict[str, str | None]:
    """The facts that only a recurring pattern has, less those that are the same for every still life."""
    least, most, ends = found.min_population, found.max_population, found.rule_range
    oscillates = bool(found.rotor_cells)
    return {
        "temperature": _share(found.temperature) if oscillates else None,
        "volatility": _share(found.volatility) if oscillates else None,
        "strict volatility": _share(found.strict_volatility) if oscillates else None,
        "cells": f"{found.rotor_cells:,} rotor, {found.stator_cells:,} stator" if oscillates else None,
        "population": None if least is None else f"{least:,}" if least == most else f"{least:,} to {most:,}",
        "box": found.box_size and " by ".join(map(grouped, found.box_size)),
        "mod": grouped(found.mod) if found.mod and found.kind != "still life" else None,
        "symmetry": found.symmetry,
        "rules": ends and f"{ends[0]} to {ends[1]}",
    }


def _share(fraction: float | None) -> str | None:
    return None if fraction is None else f"{fraction:.2f}"

"""What `identify` gives."""

from collections import Counter
from math import gcd
from typing import TYPE_CHECKING, Any, Literal

import attrs

from hashlife._support.numbers import to_decimal
from hashlife._support.pickling import accepts_older_pickles
from hashlife.analysis._geometry import Vector
from hashlife.analysis._subject import HasSubject, subject_of
from hashlife.analysis.identify._growth import Growth
from hashlife.rules import Rule

if TYPE_CHECKING:
    from hashlife.analysis.census._census import Census

Kind = Literal["still life", "oscillator", "spaceship", "gun", "puffer", "dies", "settles", "unknown"]

_DIRECTIONS = (
    ("north-west", "north", "north-east"),
    ("west", None, "east"),
    ("south-west", "south", "south-east"),
)


@attrs.frozen(kw_only=True)
class Emission:
    """One kind of object that a gun or puffer gives off in one direction, `count` times in the core's period.

    Seen from the core, the stream of these objects looks the same every `period` generations. What stays
    behind has no `direction` or `speed`.
    """

    apgcode: str
    name: str | None
    count: int
    period: int
    direction: str | None
    speed: str | None

    def to_dict(self) -> dict[str, Any]:
        return attrs.asdict(self)


def _detail() -> Any:
    """A field that results are not compared by, so that one from release 0.1.0 equals today's."""
    return attrs.field(default=None, eq=False, repr=False)


@accepts_older_pickles
@attrs.frozen(kw_only=True)
class Identification(HasSubject):
    """What `identify` has proved. A field that does not apply to the kind is None.

    `period` is the least one, and `displacement` the move in one period; for a gun or puffer they are its
    core's. `heat` is the mean number of cells that change in a generation. `generation` is how far it looked,
    which for a pattern that dies is the first generation at which it is empty.
    """

    kind: Kind
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    heat: float | None = None
    generation: int = attrs.field(repr=to_decimal)

    mod: int | None = _detail()
    """The fewest generations after which it is itself again, perhaps turned or flipped."""
    symmetry: str | None = _detail()
    """Catagolue's name, such as `D4_+1`, for the turns and flips that keep each phase."""
    min_population: int | None = _detail()
    max_population: int | None = _detail()
    box_size: tuple[int, int] | None = _detail()
    """The width and height of the box round all the phases; for a spaceship, the greatest of any phase."""
    rotor_cells: int | None = _detail()
    """How many cells ever change. With those of the stator, which never die, they are the *active* cells."""
    stator_cells: int | None = _detail()
    volatility: float | None = _detail()
    """The share of the active cells that are in the rotor."""
    strict_volatility: float | None = _detail()
    """The share of the active cells that oscillate at the full period."""
    temperature: float | None = _detail()
    """The heat for each active cell."""
    _rule_range: tuple[str, str] | None = _detail()

    emissions: tuple[Emission, ...] | None = _detail()
    """What a gun or puffer gives off, the most frequent first."""
    settled_at: int | None = _detail()
    """For a pattern that settles, the first generation from which it is periodic, or periodic parts."""
    outcome: "Identification | None" = _detail()
    """What it then is, unless its parts move apart."""
    census: "Census | None" = _detail()
    """Its objects, if they move apart."""
    estimated_growth: Growth | None = _detail()
    """Where nothing is proved, how the population has been seen to grow. It may not go on so."""
    estimated_exponent: float | None = _detail()
    """The power of time by which it has lately grown."""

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
        """The least and the greatest isotropic rule under which it goes through the same phases."""
        return self._rule_range and (Rule.parse(self._rule_range[0]), Rule.parse(self._rule_range[1]))

    @property
    def direction(self) -> str | None:
        """Which way it moves, such as `north` or `south-east`. North is up."""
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
        from hashlife.analysis.identify._wording import facts_of
        from hashlife.notebook._display import Part, display
        from hashlife.notebook._objects import object_table

        subject, facts = subject_of(self), facts_of(self)
        rule = None if subject is None else subject.rule
        details: list[Part] = []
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

"""What `identify` gives."""

from math import gcd
from typing import Any, Literal

import attrs

from hashlife._support.numbers import to_decimal
from hashlife._support.pickling import accepts_older_pickles
from hashlife.analysis._geometry import Vector
from hashlife.analysis._subject import HasSubject, subject_of

Kind = Literal["still life", "oscillator", "spaceship", "gun", "puffer", "dies", "settles", "unknown"]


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

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, which is what `hashlife identify --json` prints."""
        return attrs.asdict(self)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The table and pictures that Jupyter shows."""
        from hashlife.analysis.identify._wording import facts_of
        from hashlife.notebook._display import display

        return display(subject_of(self), facts_of(self), period=self.period)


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

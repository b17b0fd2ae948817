"""What a frontend may see of the look-ahead."""

from typing import Protocol

from hashlife.pattern import Pattern


class LookAhead(Protocol):
    """What the pattern will become, with the part that is being placed.

    It is worked out in the background, and `Player.wait` does not wait for it. A result stays for a fifth of
    a second after it is out of date, unless the next comes sooner.
    """

    @property
    def is_on(self) -> bool:
        """Whether `future` is wanted whenever a part is being placed."""

    @property
    def shows_envelope(self) -> bool:
        """Whether `envelope` is wanted."""

    @property
    def is_placing(self) -> bool:
        """Whether a part is being placed. The controls belong on show then, and with the envelope."""

    @property
    def generations(self) -> int:
        """How far ahead to look."""

    @property
    def future(self) -> Pattern | None:
        """The pattern and the part, `generations` on, without the marks of History and Super."""

    @property
    def envelope(self) -> Pattern | None:
        """Every cell that is alive from now until then, in state 1. Any part being placed counts."""

    @property
    def progress(self) -> float | None:
        """The fraction done of a future or an envelope that is missing, else None."""

    @property
    def note(self) -> str:
        """A printable line that says why a future or an envelope will not come, or ""."""

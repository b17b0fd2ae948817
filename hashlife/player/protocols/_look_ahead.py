"""What a frontend may see of the look-ahead."""

from typing import Protocol

from hashlife.pattern import Pattern


class LookAhead(Protocol):
    """What the pattern will become, with the part that is being placed. `Player.look_ahead` gives it.

    A part is cells that are being pasted or moved, or that have just been and are still selected.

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
        """Whether a part is being placed. Show the look-ahead's controls then, or while `shows_envelope`."""

    @property
    def generations(self) -> int:
        """How many generations ahead to look."""

    @property
    def future(self) -> Pattern | None:
        """The pattern with the part in it, `generations` later, or None if that is not wanted or not ready.

        Under a History or Super rule it has only the live cells.
        """

    @property
    def envelope(self) -> Pattern | None:
        """Every cell that is alive in the next `generations`, or None if that is not wanted or not ready.

        The cells are all in state 1. Any part that is being placed counts.
        """

    @property
    def progress(self) -> float | None:
        """The fraction done of a `future` or an `envelope` that is not ready, or else None."""

    @property
    def note(self) -> str:
        """A printable line that says why a future or an envelope will not come, or ""."""

"""What a frontend may see of the look-ahead."""

from typing import Protocol

from hashlife.pattern import Pattern


class LookAhead(Protocol):
    """What the pattern will become, with the part that is being placed."""

    @property
    def future(self) -> Pattern | None:
        """The pattern some generations on, once that has been worked out."""

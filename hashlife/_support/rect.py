"""A rectangle of cells."""

from collections.abc import Iterable
from typing import SupportsIndex

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import as_int, to_decimal


@attrs.frozen
class Rect:
    """A rectangle of cells, from (x, y) up to, but not including, (x + width, y + height).

    `(x, y) in rect` says whether a cell is inside it. A negative width or height raises `ArgumentError`.
    """

    x: int = attrs.field(converter=as_int, repr=to_decimal)
    """The leftmost column."""
    y: int = attrs.field(converter=as_int, repr=to_decimal)
    """The top row. y grows downwards."""
    width: int = attrs.field(converter=as_int, repr=to_decimal)
    """The number of columns."""
    height: int = attrs.field(converter=as_int, repr=to_decimal)
    """The number of rows."""

    def __attrs_post_init__(self) -> None:
        if self.width < 0 or self.height < 0:
            raise ArgumentError("a rectangle cannot have a negative width or height")

    def __contains__(self, cell: tuple[int, int]) -> bool:
        x, y = cell
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


def as_rect(rect: Rect | Iterable[SupportsIndex]) -> Rect:
    """The rectangle itself, or the one that (x, y, width, height) gives."""
    if isinstance(rect, Rect):
        return rect
    if not isinstance(rect, Iterable):
        raise TypeError(f"a rectangle is a Rect or (x, y, width, height), not {type(rect).__name__}")
    numbers = tuple(rect)
    if len(numbers) != 4:
        raise ArgumentError(f"a rectangle is four numbers, (x, y, width, height), not {len(numbers)}")
    return Rect(*numbers)

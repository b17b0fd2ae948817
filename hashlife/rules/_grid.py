"""Bounded grids: their size, how their edges are joined, and the text after a rule's colon."""

import operator
import re
from typing import Literal

import attrs

from hashlife._support.errors import RuleError
from hashlife._support.text import quoted

_Kind = Literal["plane", "torus", "klein bottle", "cross-surface", "sphere"]
_KINDS: dict[str, _Kind] = {
    "p": "plane",
    "t": "torus",
    "k": "klein bottle",
    "c": "cross-surface",
    "s": "sphere",
}
_MAX_SIDE = 2_000_000_000  # Golly's limit, so that it can read every grid that is saved
_SIDE = r"([0-9]{1,30})(\*?)([+-][0-9]{1,30})?"


@attrs.frozen(init=False)
class Grid:
    """The bounded grid of a rule: its size, and how its edges are joined. Its middle is the cell (0, 0).

    ```pycon
    >>> grid = Grid("torus", 8, 6, shift_x=1)
    >>> str(grid), grid.x, grid.y, (3, 2) in grid, (4, 2) in grid
    ('T8+1,6', -4, -3, True, False)

    ```

    `str(grid)` is Golly's notation for it, and `(x, y) in grid` says whether a cell is on it.
    `Rule.with_grid` puts a rule on a grid. Raises `RuleError` if the arguments do not go together.
    """

    kind: _Kind
    """How the edges are joined: `"plane"`, `"torus"`, `"klein bottle"`, `"cross-surface"` or `"sphere"`.

    Beyond the edges of a plane, every cell is dead. A torus joins each edge to the opposite one. A Klein
    bottle reverses one of those two joins, and a cross-surface reverses both. A sphere is square, and joins
    its top to its left and its bottom to its right.
    """
    width: int
    """The number of columns. On a plane or a torus, either this or the height may be 0 for unlimited."""
    height: int
    """The number of rows, or 0 for unlimited."""
    shift_x: int
    """How far the top edge slides along the bottom one before they are joined.

    Only a torus or a Klein bottle can be shifted, and only along one axis. For a Klein bottle that is the
    axis of its twist, and as in Golly any shift becomes 1 along an even side and 0 along an odd one.
    """
    shift_y: int
    """How far the left edge slides along the right one before they are joined."""
    twist: Literal["x", "y"] | None
    """The axis that a Klein bottle reverses, or `None` for any other kind.

    With `"x"`, x is reversed on crossing the top or bottom. With `"y"`, the default, y is reversed on
    crossing the left or right.
    """

    def __init__(
        self,
        kind: _Kind,
        width: int,
        height: int,
        *,
        shift_x: int = 0,
        shift_y: int = 0,
        twist: Literal["x", "y"] | None = None,
    ) -> None:
        width, height, shift_x, shift_y = map(operator.index, (width, height, shift_x, shift_y))
        _check_shape(kind, width, height)
        if (shift_x or shift_y) and kind not in ("torus", "klein bottle"):
            raise RuleError(f"a {kind} takes no shift")
        if (shift_x or shift_y) and not (width and height):
            raise RuleError("a grid with an unlimited side takes no shift")
        shift_x, shift_y = _reduced(shift_x, width), _reduced(shift_y, height)
        if kind == "klein bottle":
            twist = twist or "y"
            if twist not in ("x", "y"):
                raise RuleError("the twist of a Klein bottle is 'x' or 'y'")
            if shift_y if twist == "x" else shift_x:
                raise RuleError("a Klein bottle can be shifted only on its twisted (*) side")
            shift_x, shift_y = int(shift_x != 0 and width % 2 == 0), int(shift_y != 0 and height % 2 == 0)
        elif twist is not None:
            raise RuleError(f"a {kind} takes no twist (*)")
        elif shift_x and shift_y:
            raise RuleError("a torus can be shifted on one axis only")
        self.__attrs_init__(kind, width, height, shift_x, shift_y, twist)

    @property
    def x(self) -> int:
        """The leftmost column, or 0 if the width is unlimited."""
        return -(self.width // 2)

    @property
    def y(self) -> int:
        """The top row, or 0 if the height is unlimited."""
        return -(self.height // 2)

    def __contains__(self, cell: tuple[int, int]) -> bool:
        x, y = map(operator.index, cell)
        return _within(x - self.x, self.width) and _within(y - self.y, self.height)

    def __str__(self) -> str:
        if self.kind == "sphere":
            return f"S{self.width}"
        width = _spell_side(self.width, self.twist == "x", self.shift_x)
        height = _spell_side(self.height, self.twist == "y", self.shift_y)
        return f"{self.kind[0].upper()}{width},{height}"


def parse_grid(text: str) -> Grid | None:
    """The grid for what follows a rule's colon, with no spaces; None if that sets no bound."""
    if not text:
        return None
    match = re.fullmatch(rf"([ptkcs])(?:{_SIDE}(?:,{_SIDE})?)?", text.lower())
    if not match:
        raise RuleError(f"{quoted(text)} after the colon is not a grid; expected one like T100,80")
    letter, width, star_x, shift_x, height, star_y, shift_y = match.groups("")
    if letter == "s" and height:
        raise RuleError("a sphere has one size, like S100")
    if star_x and star_y:
        raise RuleError("a grid can be twisted (*) on one side only")
    sides = int(width or 0), int(height or width or 0)
    if sides == (0, 0) and letter in "pt" and not (star_x or star_y or shift_x or shift_y):
        return None
    twist: Literal["x", "y"] | None = "x" if star_x else "y" if star_y else None
    return Grid(_KINDS[letter], *sides, shift_x=int(shift_x or 0), shift_y=int(shift_y or 0), twist=twist)


def _check_shape(kind: str, width: int, height: int) -> None:
    if kind not in _KINDS.values():
        raise RuleError(f"the kind of a grid is one of {', '.join(map(repr, _KINDS.values()))}")
    if not (0 <= width <= _MAX_SIDE and 0 <= height <= _MAX_SIDE):
        raise RuleError(f"a side of a grid is from 1 to {_MAX_SIDE:,} cells, or 0 for unlimited")
    if not (width and height) and kind not in ("plane", "torus"):
        raise RuleError(f"a {kind} cannot have an unlimited side (0)")
    if not (width or height):
        raise RuleError("a grid needs at least one side that is not unlimited (0)")
    if kind == "sphere" and width != height:
        raise RuleError("a sphere has equal sides")


def _reduced(shift: int, side: int) -> int:
    """The shift modulo the side, keeping its sign."""
    return shift and shift % (side if shift > 0 else -side)


def _within(place: int, side: int) -> bool:
    return not side or 0 <= place < side


def _spell_side(side: int, twisted: bool, shift: int) -> str:
    return f"{side}{'*' if twisted else ''}{f'{shift:+}' if shift else ''}"

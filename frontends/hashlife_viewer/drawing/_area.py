"""Rectangles of the window."""

from typing import NamedTuple, Self

Point = tuple[float, float]


class Area(NamedTuple):
    """A rectangle, from the top left of the window. It is in points, which keep their size on any screen."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point | None) -> bool:
        return point is not None and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, margin: float) -> Self:
        return type(self)(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def centred(self, width: float, height: float) -> Self:
        """An area of that size in the middle of this one."""
        x, y = self.middle
        return type(self)(round(x - width / 2), round(y - height / 2), width, height)

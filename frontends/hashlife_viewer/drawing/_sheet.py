"""Boxes, text and images, listed afresh for each frame and drawn in that order."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, Style, Typesetter
from hashlife_viewer.drawing._icons import icon_pixels
from hashlife_viewer.opengl._quads import QUAD_FLOATS, TEXTURED, QuadPainter
from hashlife_viewer.opengl._texture import Texture

Color = tuple[int, int, int]
MakeImage = Callable[[int, int], NDArray[np.uint8]]

_Kept = TypeVar("_Kept")

_WHITE = (255, 255, 255)
_HALF_CAPITAL = 0.49  # Half a capital's height in points, for each unit of a font's size.


@dataclass
class _Listing:
    """Quads in the order of their drawing."""

    quads: list[NDArray[np.float32]] = field(default_factory=list)
    runs: list[list[int]] = field(default_factory=list)
    """Each is a texture's name, and how many quads in a row can be drawn with it."""
    images: set[Hashable] = field(default_factory=set)


class Sheet:
    """All that is drawn over the cells. `scale` is the pixels in a point."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.fonts = Typesetter(scale)
        self._painter = QuadPainter()
        self._listing = _Listing()
        self._images: dict[Hashable, tuple[Texture, MakeImage]] = {}
        self._kept: dict[Hashable, Any] = {}
        self._kept_before: dict[Hashable, Any] = {}

    def kept(self, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        """What the last frame had under this key, or else a new one, such as how far a list has scrolled."""
        self._kept[key] = kept = self._kept_before.get(key) or make()
        return kept

    def repeat(self, key: Hashable, add: Callable[[], _Kept]) -> _Kept:
        """What `add` returns. If the last frame had this key, what it added then is added without a call."""

        def record() -> tuple[_Kept, _Listing]:
            self._listing = _Listing()
            return add(), self._listing

        whole = self._listing
        result, part = self.kept(key, record)
        whole.quads += part.quads
        whole.runs += map(list, part.runs)
        whole.images |= part.images
        self._listing = whole
        return result

    def box(self, area: Area, color: Color, *, radius: float = 0, line: float = 0, alpha: float = 1) -> None:
        """Add a filled rectangle, or its outline if `line` gives the width of that."""
        if area.width > 0 and area.height > 0:
            shape = radius * self.scale, round(line * self.scale)
            self._add(None, np.array([(*self._edges(area), 0, 0, 0, 0, *_rgba(color, alpha), *shape)], "f"))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        color: Color,
        style: Style = BODY,
        *,
        align: float = 0,
        room: float | None = None,
    ) -> float:
        """The width of a line of text, which is added with its capitals centred on `y`, cut to `room`.

        At `x` is its start, middle or end, as `align` is 0, 0.5 or 1.
        """
        line = self.fonts.line(text if room is None else self.fonts.shorten(text, style, room), style)
        left = round(x * self.scale - align * line.ends[-1])
        baseline = round((y + _HALF_CAPITAL * style.size) * self.scale)
        change = np.array((left, baseline, left, baseline, 0, 0, 0, 0, *_rgba(color, 1), 0, 0), "f")
        for texture, quads in line.runs:
            self._add(texture, quads + change)
        return line.ends[-1] / self.scale

    def image(self, area: Area, key: Hashable, make: MakeImage, tint: Color = _WHITE) -> None:
        """Add an image.

        `make(width, height)` gives the pixels, unless the last frame had an image with the same key.

        `make` is kept as long as the image, so the key may hold the `id` of an object that it refers to.
        """
        left, top, right, bottom = self._edges(area)
        if right <= left or bottom <= top:
            return
        key = key, right - left, bottom - top
        if key not in self._images:
            pixels = make(right - left, bottom - top)
            self._images[key] = Texture(), make
            self._images[key][0].upload(pixels)
        self._listing.images.add(key)
        quad = (left, top, right, bottom, 0, 0, 1, 1, *_rgba(tint, 1), TEXTURED, 0)
        self._add(self._images[key][0].name, np.array([quad], "f"))

    def icon(self, name: str, area: Area, color: Color) -> None:
        self.image(area, name, lambda width, _: icon_pixels(name, width), color)

    def curve(self, area: Area, heights: Sequence[float], color: Color) -> None:
        """Add a line through evenly spaced heights from 0 to 1, shaded beneath."""
        left, top, right, bottom = self._edges(area)
        pen = max(1, round(1.5 * self.scale))
        xs = np.arange(left, right + 1)
        ys = np.interp(xs, np.linspace(left, right, len(heights)), heights)
        ys = np.round(bottom - pen - ys * (bottom - top - pen))
        shade = np.zeros((len(xs) - 1, QUAD_FLOATS), "f")
        shade[:, 0], shade[:, 1], shade[:, 2], shade[:, 3] = xs[:-1], ys[1:], xs[1:], bottom
        line = shade.copy()
        line[:, 1], line[:, 3] = np.minimum(ys[:-1], ys[1:]), np.maximum(ys[:-1], ys[1:]) + pen
        shade[:, 8:12], line[:, 8:12] = _rgba(color, 0.16), _rgba(color, 1)
        self._add(None, np.concatenate((shade, line)))

    def draw(self, window: tuple[int, int]) -> None:
        """Draw what was listed in a window of so many pixels, and start a new list."""
        listing, self._listing = self._listing, _Listing()
        self._painter.draw(np.concatenate(listing.quads), listing.runs, window)
        for key in self._images.keys() - listing.images:
            self._images.pop(key)[0].delete()
        self._kept_before, self._kept = self._kept, {}

    def _add(self, texture: int | None, quads: NDArray[np.float32]) -> None:
        runs = self._listing.runs
        self._listing.quads.append(quads)
        if runs and texture in (None, runs[-1][0]):
            runs[-1][1] += len(quads)
        else:
            runs.append([texture or 0, len(quads)])

    def _edges(self, area: Area) -> tuple[int, int, int, int]:
        scale = self.scale
        return (
            round(area.x * scale),
            round(area.y * scale),
            round(area.right * scale),
            round(area.bottom * scale),
        )


def _rgba(color: Color, alpha: float) -> tuple[float, float, float, float]:
    return color[0] / 255, color[1] / 255, color[2] / 255, alpha


def mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue

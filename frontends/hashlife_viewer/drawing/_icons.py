"""The buttons' icons, drawn from outlines so that they are sharp at any scale and need no font."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

_SIDE = 20
_OVERSAMPLING = 4
_PEN = 1.6

Path = tuple[float, ...]


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Path:
    """The points of an arc, clockwise from `start` to `end`, in degrees from the right."""
    angles = map(math.radians, range(start, end + 1, 10))
    return tuple(part for a in angles for part in (x + radius * math.cos(a), y + radius * math.sin(a)))


def _box(left: float, top: float, right: float, bottom: float) -> Path:
    return left, top, right, top, right, bottom, left, bottom, left, top


def _mirrored(paths: list[Path]) -> list[Path]:
    return [tuple(part if index % 2 else _SIDE - part for index, part in enumerate(path)) for path in paths]


_STEP: list[Path] = [(4, 4, 13, 10, 4, 16), _box(14, 4, 16.2, 16)]
_LEAP: list[Path] = [(2, 5, 8.5, 10, 2, 15), (8.5, 5, 15, 10, 8.5, 15), _box(15.5, 5, 17.3, 15)]
_UNDO: list[Path] = [(7.5, 3.5, 3.5, 7.5, 7.5, 11.5), (3.5, 7.5, *_arc(12, 12, 4.5, -90, 90), 8, 16.5)]
_CORNERS: list[Path] = [(3, 7, 3, 3, 7, 3), (3, 13, 3, 17, 7, 17)]
_DASHES: list[Path] = [(3, 5, 3, 3, 5, 3), (3, 15, 3, 17, 5, 17), (3, 8.5, 3, 11.5)]
_ARROWS: list[Path] = [(4.5, 7.5, 2, 10, 4.5, 12.5), (10, 2, 7.5, 4.5), (10, 18, 7.5, 15.5)]

# By the name of the command: the shapes to fill, and the lines to draw.
_ICONS: dict[str, tuple[list[Path], list[Path]]] = {
    "run": ([(5, 3, 17, 10, 5, 17)], []),
    "stop": ([_box(4, 4, 16, 16)], []),
    "next_generation": (_STEP, []),
    "go_to": ([(2, 4, 10, 10, 2, 16), (10, 4, 18, 10, 10, 16)], []),
    "back": (_mirrored(_STEP), []),
    "reset": ([], [_arc(10, 10, 6.5, -150, 160), (3.5, 2.8, 3.7, 7.2, 8, 7)]),
    "clear": ([], [(3, 5.5, 17, 5.5), (7.5, 5, 8, 2.5, 12, 2.5, 12.5, 5), (5, 6, 6, 17, 14, 17, 15, 6)]),
    "fit": ([_box(8, 8, 12, 12)], _CORNERS + _mirrored(_CORNERS)),
    "patterns": ([_box(x, y, x + 4, y + 4) for x, y in ((8, 3), (13, 8), (3, 13), (8, 13), (13, 13))], []),
    "help": ([_arc(10, 16.5, 1.3)], [(*_arc(10, 6.8, 3.8, -180, 60), 10, 11.4, 10, 13)]),
    "move": ([], [(2, 10, 18, 10), (10, 2, 10, 18), *_ARROWS, *_mirrored(_ARROWS)]),
    "draw": ([], [(3, 17, 4, 12.5, 13.5, 3, 17, 6.5, 7.5, 16, 3, 17), (11.5, 5, 15, 8.5)]),
    "erase": ([], [(17, 16.5, 6.5, 16.5, 2.5, 12.5, 12, 3, 17.5, 8.5, 9.5, 16.5), (6.5, 8.5, 12, 14)]),
    "select": ([], [*_DASHES, *_mirrored(_DASHES), (8.5, 3, 11.5, 3), (8.5, 17, 11.5, 17)]),
    "palette": ([_box(4, 4, 16, 16)], []),
    "undo": ([], _UNDO),
    "redo": ([], _mirrored(_UNDO)),
    "save_now": ([], [(10, 3, 10, 12), (6, 8.5, 10, 12.5, 14, 8.5), (3, 13, 3, 17, 17, 17, 17, 13)]),
    "rule": ([_arc(7, 6, 2.8), _arc(13, 14, 2.8)], [(3, 6, 17, 6), (3, 14, 17, 14)]),
    "grid": ([], [(7, 3, 7, 17), (13, 3, 13, 17), (3, 7, 17, 7), (3, 13, 17, 13)]),
    "graph": ([], [(3, 3, 3, 17, 17, 17), (6, 13, 9, 8, 12, 11, 17, 5)]),
    "minimap": ([_box(10, 9, 15, 13.5)], [_box(2.5, 4, 17.5, 16)]),
    "notes": ([], [(3, 5, 17, 5), (3, 10, 17, 10), (3, 15, 11, 15)]),
    "theme": ([_arc(10, 10, 7, -90, 90)], [_arc(10, 10, 7)]),
    "next_step": (_LEAP, []),
    "previous_step": (_mirrored(_LEAP), []),
    "line": ([_box(2, 14, 6, 18), _box(14, 2, 18, 6)], [(4, 16, 16, 4)]),
    "identify": ([_arc(10, 6.2, 1.2)], [_arc(10, 10, 7.5), (10, 9.5, 10, 14)]),
    "insert": ([], [_box(3, 3, 17, 17), (6.5, 10, 13.5, 10), (10, 6.5, 10, 13.5)]),
    "find_command": ([], [_arc(8.5, 8.5, 5), (12.5, 12.5, 17, 17)]),
    "new_tab": ([], [(5, 10, 15, 10), (10, 5, 10, 15)]),
    "close_tab": ([], [(6.5, 6.5, 13.5, 13.5), (13.5, 6.5, 6.5, 13.5)]),
    "folder": ([(2, 4, 8, 4, 10, 6, 18, 6, 18, 16, 2, 16)], []),
    "file": ([], [(5, 2.5, 12, 2.5, 16, 6.5, 16, 17.5, 5, 17.5, 5, 2.5)]),
}


def icon_pixels(name: str, side: int) -> NDArray[np.uint8]:
    """The icon in white on nothing, as RGBA."""
    zoom = side * _OVERSAMPLING / _SIDE
    mask = Image.new("L", (side * _OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(mask)
    shapes, lines = ([[part * zoom for part in path] for path in paths] for paths in _ICONS[name])
    for shape in shapes:
        pen.polygon(shape, fill=255)
    radius = _PEN * zoom / 2
    for line in lines:
        pen.line(line, fill=255, width=round(2 * radius))
        for x, y in zip(line[::2], line[1::2], strict=True):
            pen.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), fill=255)
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[..., 3] = np.asarray(mask.reduce(_OVERSAMPLING))
    return pixels

"""Text and boxes that are drawn together, measured in points so that they keep their size on any screen."""

import pyglet
from pyglet.graphics import Batch, Group

Color = tuple[int, int, int]

_SANS = ("Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans")
_MONO = ("JetBrains Mono", "Cascadia Mono", "Menlo", "Consolas", "DejaVu Sans Mono")


class Sheet:
    """A layer of the window, with y upwards. `scale` is the pixels in a point."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self._batch = Batch()
        self._behind, self._in_front = Group(order=0), Group(order=1)
        # Laying out text is slow, so a label is reused by whichever call comes in its turn after `clear`.
        self._labels: list[pyglet.text.Label] = []
        self._styles: list[tuple[float, bool]] = []
        self._used = 0
        self._boxes: list[pyglet.shapes.ShapeBase] = []

    def clear(self) -> None:
        self._used = 0
        for box in self._boxes:
            box.delete()
        self._boxes.clear()

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Color,
        *,
        radius: int = 0,
        alpha: int = 255,
    ) -> None:
        """A filled rectangle, behind all text and in front of earlier boxes."""
        left, bottom, across, up = (round(length * self.scale) for length in (x, y, width, height))
        group = Group(order=len(self._boxes), parent=self._behind)
        box: pyglet.shapes.ShapeBase
        if radius:
            box = pyglet.shapes.RoundedRectangle(
                left, bottom, across, up, radius * self.scale, batch=self._batch, group=group
            )
        else:
            box = pyglet.shapes.Rectangle(left, bottom, across, up, batch=self._batch, group=group)
        box.color = (*color, alpha)
        self._boxes.append(box)

    def text(
        self, text: str, x: float, y: float, color: Color, *, size: float = 10, mono: bool = False
    ) -> float:
        """One line with its baseline starting at (x, y). Returns its width."""
        label = self._next_label(size, mono)
        if label.text != text:
            label.text = text
        if label.color != (*color, 255):
            label.color = (*color, 255)
        position = (round(x * self.scale), round(y * self.scale), 0)
        if label.position != position:
            label.position = position
        return label.content_width / self.scale

    def measure(self, text: str, *, size: float = 10, mono: bool = False) -> float:
        font = pyglet.font.load(list(_MONO if mono else _SANS), size * self.scale)
        return font.get_text_size(text)[0] / self.scale

    def wrap(self, text: str, width: float, *, size: float = 10) -> list[str]:
        """Break `text` into lines no wider than `width`, between words where possible."""
        lines = []
        while text:
            end = min(len(text), 300)
            while end > 1 and self.measure(text[:end], size=size) > width:
                space = text.rfind(" ", 0, end)
                end = space if space > 0 else end - 1
            lines.append(text[:end])
            text = text[end:].lstrip()
        return lines

    def draw(self) -> None:
        for label in self._labels[self._used :]:
            label.delete()
        del self._labels[self._used :], self._styles[self._used :]
        self._batch.draw()

    def _next_label(self, size: float, mono: bool) -> pyglet.text.Label:
        index = self._used
        self._used += 1
        if self._styles[index : index + 1] != [(size, mono)]:
            for stale in self._labels[index : index + 1]:
                stale.delete()
            label = pyglet.text.Label(
                font_name=list(_MONO if mono else _SANS),
                font_size=size * self.scale,
                batch=self._batch,
                group=self._in_front,
            )
            self._labels[index : index + 1] = [label]
            self._styles[index : index + 1] = [(size, mono)]
        return self._labels[index]

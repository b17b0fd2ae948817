"""What pressing, dragging and releasing the pointer do."""

import math
import time
from collections.abc import Callable
from typing import Literal

from hashlife._support.errors import ArgumentError
from hashlife.player.editing._cells import spanning
from hashlife.player.editing._editor import Editor
from hashlife.player.time._timeline import Timeline
from hashlife.player.view._camera import Cell, Pixel
from hashlife.player.view._navigator import Navigator

Button = Literal["left", "middle", "right"]

_DOUBLE_CLICK_SECONDS = 0.4
_CLICK_PIXELS = 6
_SELECTING_PIXELS = 2
_LONGEST_LINE = 2**14  # longer than any screen, so only a leap of the camera exceeds it


class _Stroke:
    """One drag of the pencil. It erases if it starts on a cell that it would not change."""

    def __init__(self, timeline: Timeline, editor: Editor, start: Cell) -> None:
        self._timeline = timeline
        self._editor = editor
        self._cell = start
        self._state: int | None = 0 if editor.tool == "erase" else None

    def extend(self, cell: Cell) -> None:
        if self._state is None:
            self._state = (
                0 if self._timeline.pattern.state(*cell) == self._editor.state else self._editor.state
            )
        start, self._cell = self._cell, cell
        if max(abs(cell[0] - start[0]), abs(cell[1] - start[1])) > _LONGEST_LINE:
            start = cell
        self._editor.paint(start, cell, self._state, self)


class Gestures:
    """What the pointer is doing to one tab.

    Pixels become cells at once, as the user saw them. Work on the tree goes through `soon`.
    """

    def __init__(
        self,
        timeline: Timeline,
        editor: Editor,
        navigator: Navigator,
        soon: Callable[[Callable[[], object]], None],
    ) -> None:
        self._timeline = timeline
        self._editor = editor
        self._navigator = navigator
        self._soon = soon
        self._drag: Callable[[Pixel], None] | None = None
        self._pixel: Pixel = (0, 0)
        self._clicked_at = -math.inf
        self._clicked_pixel: Pixel = (0, 0)

    def press(self, pixel: Pixel, button: Button, *, shift: bool) -> bool:
        """Whether this press, which starts a gesture, is the second of a double click with the move tool."""
        self.release()
        self._pixel = pixel
        editor = self._editor
        if button != "left":
            self._drag = self._pan
        elif editor.floating is not None:
            self.paste_at(self._navigator.camera.cell_at(pixel))
        elif editor.tool == "select":
            self._start_selecting(pixel)
        elif editor.tool != "move":
            self._start_stroke(pixel)
        elif self._is_double_click(pixel):
            return True
        else:
            self._drag = self._pan
        return False

    def move(self, pixel: Pixel) -> None:
        if self._drag and pixel != self._pixel:
            self._drag(pixel)
        self._pixel = pixel

    def release(self) -> None:
        self._drag = None
        self._timeline.is_held = False

    def cancel(self) -> None:
        """End the gesture, and drop whatever it has yet to do."""
        self.release()

    @property
    def is_active(self) -> bool:
        return False

    def update(self) -> None:
        """Move on whatever a gesture does while the pointer rests."""

    def paste_at(self, cell: Cell) -> None:
        def paste() -> None:
            self._editor.float_to(cell)
            self._editor.finish_paste()

        self._hold_camera()
        self._soon(paste)

    def draw_at(self, cell: Cell) -> None:
        """Do to one cell what a click of the pencil would."""
        self._hold_camera_to_draw()
        _Stroke(self._timeline, self._editor, cell).extend(cell)

    def _is_double_click(self, pixel: Pixel) -> bool:
        now = time.monotonic()
        is_near = math.dist(pixel, self._clicked_pixel) <= _CLICK_PIXELS
        is_double = is_near and now - self._clicked_at < _DOUBLE_CLICK_SECONDS
        self._clicked_at, self._clicked_pixel = -math.inf if is_double else now, pixel
        return is_double

    def _pan(self, pixel: Pixel) -> None:
        if math.dist(pixel, self._clicked_pixel) > _CLICK_PIXELS:
            self._clicked_at = -math.inf
        self._navigator.pan(pixel[0] - self._pixel[0], pixel[1] - self._pixel[1])

    def _start_selecting(self, start: Pixel) -> None:
        anchor = self._navigator.camera.cell_at(start)

        def drag(pixel: Pixel) -> None:
            if self._editor.selection or math.dist(pixel, start) >= _SELECTING_PIXELS:
                rect = spanning(anchor, self._navigator.camera.cell_at(pixel))
                self._soon(lambda: self._editor.select(rect))

        self._hold_camera()
        # In its turn, or an edit that is still waiting would act on the wrong cells.
        self._soon(lambda: self._editor.select(None))
        self._drag = drag

    def _start_stroke(self, start: Pixel) -> None:
        stroke = _Stroke(self._timeline, self._editor, self._navigator.camera.cell_at(start))

        def drag(pixel: Pixel) -> None:
            camera = self._navigator.camera
            self._hold_camera_to_draw()
            self._timeline.is_held = True
            self._soon(lambda: stroke.extend(camera.cell_at(pixel)))

        drag(start)
        self._drag = drag

    def _hold_camera_to_draw(self) -> None:
        if self._navigator.camera.scale_log2 > 0:
            raise ArgumentError("zoom in to draw: here a cell is smaller than a pixel")
        self._hold_camera()

    def _hold_camera(self) -> None:
        """Stop fitting, which would move the picture under the user's hand."""
        self._navigator.keeps_fitting = False

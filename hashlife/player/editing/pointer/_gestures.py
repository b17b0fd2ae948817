"""What pressing, dragging and releasing the pointer do."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Literal

from hashlife._support.errors import ArgumentError
from hashlife.player.editing._cells import in_view, overlap
from hashlife.player.editing._editor import Editor
from hashlife.player.editing.pointer._drags import Drag, Line, Moving, Resizing, Selecting, Stroke
from hashlife.player.editing.pointer._edge import edge_velocity
from hashlife.player.time._timeline import Timeline
from hashlife.player.view._camera import Camera, Cell, Pixel
from hashlife.player.view._extent import border
from hashlife.player.view._navigator import Navigator
from hashlife.player.view._zoom_target import zoom_target

Button = Literal["left", "middle", "right"]

_DOUBLE_CLICK_SECONDS = 0.4
_CLICK_PIXELS = 6
_DRAGGING_PIXELS = 2
_GRIP_PIXELS = 4  # A selection can be gripped this far from its middle, however small it looks.
_LONGEST_SCROLL_SECONDS = 0.1


class Gestures:
    """What the pointer is doing to one tab.

    Pixels become cells at once, as the user saw them. Work on the tree goes through `soon`, in its turn, or
    an edit that is still waiting would act on the wrong cells.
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
        self._pixel: Pixel = (0, 0)
        self._pressed_pixel: Pixel = (0, 0)
        self._is_panning = False
        self._drag: Drag | None = None
        self._on_click: Callable[[], object] | None = None
        """Done in place of the drag, unless the pointer moves."""
        self._has_moved = False
        self._extended: object = None
        self._scrolled_at: float | None = None
        self._clicked_at = -math.inf
        self._clicked_pixel: Pixel = (0, 0)
        self._followed: Pixel | None = None
        self._has_pointer = False

    @property
    def _camera(self) -> Camera:
        return self._navigator.camera

    def press(self, pixel: Pixel, button: Button, *, shift: bool) -> bool:
        """Whether this press, which starts a gesture, is the second of a double click with the move tool."""
        self.release()
        self._pixel = self._pressed_pixel = pixel
        editor = self._editor
        if button != "left":
            self._is_panning = True
        elif editor.paster.cells is not None:
            self.paste_at(self._camera.cell_at(pixel))
        elif editor.tool == "select" and shift:
            self._start(Resizing)
        elif editor.tool == "select":
            kind = Moving if self._grips_selection(pixel) else Selecting
            self._start(kind, on_click=partial(self._select_object, self._camera, pixel))
        elif editor.tool != "move":
            self._require_cells_in_sight()
            self._start(Line if shift or editor.tool == "line" else Stroke)
        elif self._is_double_click(pixel):
            return True
        elif self._grips_selection(pixel) and not self._selection_fills_view():
            self._start(Moving, on_click=lambda: None)
        else:
            self._is_panning = True
        return False

    def move(self, pixel: Pixel) -> None:
        last, self._pixel = self._pixel, pixel
        if pixel == last or not (self._is_panning or self._drag):
            return
        if math.dist(pixel, self._clicked_pixel) > _CLICK_PIXELS:
            self._clicked_at = -math.inf
        if self._drag is None:
            self._navigator.pan(pixel[0] - last[0], pixel[1] - last[1])
            return
        if self._has_moved or self._is_more_than_a_click(pixel):
            self._has_moved, self._on_click = True, None
        if self._drag.is_immediate:
            self._extend()

    def release(self) -> None:
        drag, on_click = self._drag, self._on_click
        try:
            self._extend()
        finally:
            self._end()
        if drag:
            self._soon(on_click or drag.finish)

    def cancel(self) -> None:
        """End the gesture, and drop whatever it has yet to do."""
        self._end()
        self._editor.show_preview(None)

    @property
    def is_active(self) -> bool:
        return any(self._edge_velocity())

    def update(self) -> None:
        """Scroll if a drag is at the edge, and bring the drag up to the cell now under the pointer."""
        right, down = self._edge_velocity()
        now = time.monotonic()
        if not (right or down):
            self._scrolled_at = None
        elif self._scrolled_at is None:
            self._scrolled_at = now
        else:
            seconds = min(now - self._scrolled_at, _LONGEST_SCROLL_SECONDS)
            if any(pixels := (int(right * seconds), int(down * seconds))):
                self._scrolled_at = now
                self._navigator.pan(*pixels)
        if self._drag and (self._scrolled_at is not None or not self._drag.is_immediate):
            self._extend()

    def follow(self, pointer: Pixel | None) -> None:
        """Keep any paste under the pointer, or with none in the middle. It reads the tree."""
        if self._has_pointer and pointer is None:
            self._editor.paster.return_to_rest()
        self._has_pointer = pointer is not None
        aim = self._camera.cell_at(pointer or self._navigator.middle)
        self._editor.paster.float_to(aim, has_pointer_moved=pointer not in (None, self._followed))
        self._followed = pointer or self._followed

    def paste_at(self, cell: Cell) -> None:
        """Put down whatever floats, for a pointer at this cell."""

        def paste() -> None:
            self._editor.float_to(cell)
            self._editor.paster.finish()

        self.release()
        self._hold_camera()
        self._soon(paste)

    def draw_at(self, cell: Cell) -> None:
        """Do to one cell what a click of the draw tool would."""
        self._require_cells_in_sight()
        self._hold_camera()
        Stroke(self._timeline, self._editor, cell).extend(cell)

    # Drags

    def _start(self, kind: type[Drag], *, on_click: Callable[[], object] | None = None) -> None:
        self._hold_camera()
        self._drag = kind(self._timeline, self._editor, self._camera.cell_at(self._pixel))
        self._on_click = on_click
        self._extend()

    def _extend(self) -> None:
        """Take the drag to the cell under the pointer, unless it is there and the pattern is as it was."""
        drag, cell = self._drag, self._camera.cell_at(self._pixel)
        if drag is None or self._on_click or self._extended == (cell, self._timeline.revision):
            return
        if isinstance(drag, Stroke):
            self._require_cells_in_sight()
        self._timeline.is_held |= drag.holds_run
        self._soon(lambda: drag.extend(cell))
        self._extended = cell, self._timeline.revision

    def _end(self) -> None:
        self._drag = self._on_click = self._extended = self._scrolled_at = None
        self._is_panning = self._has_moved = False
        self._timeline.is_held = self._editor.advancing.is_active

    def _edge_velocity(self) -> tuple[float, float]:
        if self._drag is None or self._drag.is_cancelled or not self._has_moved:
            return 0, 0
        return edge_velocity(self._camera, self._pixel, border(self._timeline.pattern))

    # What is under the pointer

    def _select_object(self, camera: Camera, pixel: Pixel) -> None:
        from hashlife.player.editing.pointer._objects import object_at  # slow to import, so not at start-up

        self._editor.select(None)
        pattern = self._timeline.pattern
        is_too_small_to_hit = camera.cells_per_pixel * _GRIP_PIXELS > 1
        cell = zoom_target(pattern, camera, pixel, _GRIP_PIXELS) if is_too_small_to_hit else None
        if cells := self._timeline.with_room(lambda: object_at(pattern, cell or camera.cell_at(pixel))):
            self._editor.selector.select_cells(cells)

    def _grips_selection(self, pixel: Pixel) -> bool:
        rect = self._editor.selection
        if rect is None:
            return False
        x, y = self._camera.pixel_of((rect.x + rect.width // 2, rect.y + rect.height // 2))
        is_tiny = max(rect.width, rect.height) < 2 * _GRIP_PIXELS * self._camera.cells_per_pixel
        is_near = all(
            at - _GRIP_PIXELS <= middle <= at + _GRIP_PIXELS for at, middle in ((pixel[0], x), (pixel[1], y))
        )
        return self._camera.cell_at(pixel) in rect or (is_tiny and is_near)

    def _selection_fills_view(self) -> bool:
        view, rect = in_view(self._camera), self._editor.selection
        return rect is not None and overlap(view, rect) == view

    def _is_more_than_a_click(self, pixel: Pixel) -> bool:
        is_same_cell = self._camera.cell_at(pixel) == self._camera.cell_at(self._pressed_pixel)
        return math.dist(pixel, self._pressed_pixel) >= (_CLICK_PIXELS if is_same_cell else _DRAGGING_PIXELS)

    def _is_double_click(self, pixel: Pixel) -> bool:
        now = time.monotonic()
        is_near = math.dist(pixel, self._clicked_pixel) <= _CLICK_PIXELS
        is_double = is_near and now - self._clicked_at < _DOUBLE_CLICK_SECONDS
        self._clicked_at, self._clicked_pixel = -math.inf if is_double else now, pixel
        return is_double

    def _require_cells_in_sight(self) -> None:
        if self._camera.scale_log2 > 0:
            raise ArgumentError("zoom in to draw: here a cell is smaller than a pixel")

    def _hold_camera(self) -> None:
        """Stop fitting, which would move the picture under the user's hand."""
        self._navigator.keeps_fitting = False

"""What each drag of the left button does, in cells. Every method may read the tree."""

from hashlife._support.errors import LimitError
from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.player._tasks import measured
from hashlife.player.editing._cells import spanning
from hashlife.player.editing._editor import Editor
from hashlife.player.editing._placement import Placement, line_over
from hashlife.player.time._timeline import Timeline
from hashlife.player.view._camera import Cell

_LONGEST_LINE = 2**14  # longer than any screen


class Drag:
    """One drag, from the cell at which it started."""

    holds_run = True
    is_immediate = True
    """Whether it is extended at each move of the pointer, and not just once before each frame."""

    def __init__(self, timeline: Timeline, editor: Editor, start: Cell) -> None:
        self._timeline = timeline
        self._editor = editor
        self._start = start

    @property
    def is_cancelled(self) -> bool:
        return False

    def extend(self, cell: Cell) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Do whatever is left to do when the button is released."""


class Stroke(Drag):
    """A drag of the draw tool or the eraser. It erases if it starts on a cell that it would not change."""

    _state: int | None = None

    def extend(self, cell: Cell) -> None:
        editor = self._editor
        if self._state is None:
            is_erasing = editor.tool == "erase" or self._timeline.pattern.state(*cell) == editor.state
            self._state = 0 if is_erasing else editor.state
        start, self._start = self._start, cell
        # Only a sudden move of the camera makes so long a step.
        editor.paint(cell if _length(start, cell) > _LONGEST_LINE else start, cell, self._state, self)


class Selecting(Drag):
    """A drag of a corner of the selection."""

    holds_run = False

    def extend(self, cell: Cell) -> None:
        self._editor.select(spanning(self._start, cell))


class Resizing(Drag):
    """A drag of the selection's nearest corner, or of an edge if it starts straight out from that."""

    holds_run = False
    _rect: Rect | None = None

    def extend(self, cell: Cell) -> None:
        rect = self._rect = self._rect or self._editor.selection or spanning(self._start, self._start)
        is_inside = self._start in rect
        left, right = _resized(rect.x, rect.width, self._start[0], cell[0], is_inside=is_inside)
        top, bottom = _resized(rect.y, rect.height, self._start[1], cell[1], is_inside=is_inside)
        self._editor.select(spanning((left, top), (right, bottom)))


def _resized(first: int, length: int, start: int, end: int, *, is_inside: bool) -> tuple[int, int]:
    """The two ends of one side of a selection, once it has been dragged from `start` to `end`."""
    last = first + length - 1
    if first <= start <= last and not is_inside:
        return min(first, end), max(last, end)
    return (last if start - first < last - start else first), end


class _Previewed(Drag):
    """A drag that changes nothing until it ends. Whatever takes away its preview, as Esc does, cancels it."""

    is_immediate = False
    _end: Cell | None = None

    @property
    def is_cancelled(self) -> bool:
        return self._end is not None and self._editor.backdrop is None

    def extend(self, cell: Cell) -> None:
        if not self.is_cancelled:
            self._show(cell)

    def finish(self) -> None:
        if self._end and not self.is_cancelled:
            self._editor.show_preview(None)
            self._apply(self._end)

    def _show(self, cell: Cell) -> None:
        raise NotImplementedError

    def _apply(self, cell: Cell) -> None:
        raise NotImplementedError


class Line(_Previewed):
    """A straight line of cells, which the eraser clears."""

    @property
    def _state(self) -> int:
        return 0 if self._editor.tool == "erase" else self._editor.state

    def _show(self, cell: Cell) -> None:
        if _length(self._start, cell) > _LONGEST_LINE:
            raise LimitError(f"a line can be at most {_LONGEST_LINE:,} cells long")
        timeline = self._timeline
        line = timeline.with_room(lambda: line_over(timeline.pattern, self._start, cell, self._state))
        measured(line.cells)
        self._editor.show_preview(line)
        self._end = cell

    def _apply(self, cell: Cell) -> None:
        self._editor.paint(self._start, cell, self._state, self)


class Moving(_Previewed):
    """A drag of the selection and its cells."""

    _taken: tuple[Pattern, Placement] | None = None

    def _show(self, cell: Cell) -> None:
        selector, timeline = self._editor.selector, self._timeline
        if selector.selection is None:
            return
        selector.return_to_part()
        if self._taken is None or self._taken[0] is not timeline.pattern:
            self._taken = timeline.pattern, selector.taken()
        part = self._taken[1]
        self._editor.show_preview(*timeline.with_room(lambda: selector.moved(part, self._move_to(cell))))
        self._end = cell

    def _apply(self, cell: Cell) -> None:
        self._editor.selector.move(self._move_to(cell))

    def _move_to(self, cell: Cell) -> Cell:
        return cell[0] - self._start[0], cell[1] - self._start[1]


def _length(start: Cell, end: Cell) -> int:
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))

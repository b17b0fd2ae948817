"""The selection, and the edits that act on it."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import concise
from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages
from hashlife.player._tasks import measured
from hashlife.player.editing import _cells
from hashlife.player.editing._placement import Placement
from hashlife.player.editing._selection import Selection
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Moment
from hashlife.player.view._camera import Cell


class Selector:
    """One pattern's selection. Each edit records it, so that undo and redo bring it along."""

    def __init__(self, timeline: Timeline, messages: Messages) -> None:
        self.selection: Selection | None = None
        self._timeline = timeline
        self._messages = messages
        self._nudges = object()
        self._last_placement: tuple[Pattern, Selection, Placement | None] | None = None
        # A moment records only the rectangle before its edit. The cells go when the undo step is dropped.
        self._left_with: WeakKeyDictionary[Moment, Selection] = WeakKeyDictionary()

    @property
    def rect(self) -> Rect | None:
        return _cells.clipped(self.selection.rect, self._pattern) if self.selection else None

    @property
    def placement(self) -> Placement | None:
        """The part that was placed, while it is intact. It is one object until the pattern changes."""
        selection, pattern, last = self.selection, self._pattern, self._last_placement
        if last and last[0] is pattern and last[1] is selection:
            return last[2]
        self._last_placement = None
        if selection is None or not selection.is_placed:
            return None
        placement = self.taken() if self._is_intact_in(pattern) else None
        self._last_placement = pattern, selection, placement
        return placement

    @property
    def _pattern(self) -> Pattern:
        return self._timeline.pattern

    @property
    def _selected(self) -> Selection:
        assert self.selection is not None
        return self.selection

    def _is_intact_in(self, pattern: Pattern) -> bool:
        return self._timeline.with_room(lambda: self._selected.is_intact_in(pattern))

    def _restore(self, selection: Selection | None) -> None:
        self.selection, self._nudges, self._last_placement = selection, object(), None

    def follow_undo(self, undone: Moment) -> None:
        if undone.selections:
            self._restore(self._left_with.pop(self._timeline.moment, undone.selections[0]))

    def follow_redo(self, left: Moment) -> None:
        if selections := self._timeline.moment.selections:
            self._note_left(left)
            self._restore(selections[1])

    def _note_left(self, moment: Moment) -> None:
        if self.selection:
            self._left_with[moment] = self.selection

    def select(self, rect: Rect | None) -> None:
        rect = rect and _cells.clipped(rect, self._pattern)
        self._restore(Selection(rect) if rect else None)

    def select_cells(self, cells: Pattern) -> None:
        """Make a part of some of the pattern's cells."""
        pattern, selection = self._pattern, Selection(_cells.box_of(cells))
        self._restore(
            self._timeline.with_room(
                lambda: selection.with_part(Placement(pattern - cells, _cells.freed(cells)), pattern)
            )
        )

    def seen(self) -> Placement:
        """The cells that are seen to be selected, over the rest of the pattern."""
        return self._timeline.with_room(lambda: self._selected.seen_in(self._pattern))

    def taken(self) -> Placement:
        """The cells that a move takes, over what it leaves."""
        return self._timeline.with_room(lambda: self._selected.taken_from(self._pattern))

    def return_to_part(self) -> None:
        """Go on to the generation at which the part was placed, if a reset has gone back past that.

        An edit made any earlier would drop the part, and move whatever was in its place before.
        """
        part, timeline = self._selected.part, self._timeline
        if part is None or part.generation <= self._pattern.generation:
            return
        if any(map(self._is_intact_in, timeline.moment.keyframes)):
            timeline.go_to(part.generation)
            timeline.wait()  # It has nothing to work out.
            self._messages.add(f"Went to generation {concise(part.generation)}, where that was placed")

    def shrink(self) -> None:
        self.return_to_part()
        seen = self.seen()
        if seen.cells.bbox is None:
            raise ArgumentError("there are no live cells in the selection")
        shrunk = attrs.evolve(self._selected, rect=seen.cells.bbox)
        if shrunk.part and shrunk != self.selection:
            shrunk = self._timeline.with_room(lambda: shrunk.with_part(seen, self._pattern))
        self.selection = shrunk

    # Edits

    def edit(
        self, change: Callable[[Pattern], Pattern], after: Selection | None, gesture: object = None
    ) -> None:
        """Change the pattern and the selection together."""
        self._last_placement = None  # It would keep the old pattern in memory.
        left, before = self._timeline.moment, self.selection and Selection(self.selection.rect)
        self._timeline.edit(change, gesture=gesture, selections=(before, after) if before or after else None)
        if self._timeline.moment is not left:
            self._note_left(left)
        self.selection = after

    def delete(self) -> None:
        self.return_to_part()
        selection = self._selected
        self.edit(lambda pattern: selection.seen_in(pattern).base, Selection(selection.rect))

    def delete_outside(self) -> None:
        self.return_to_part()
        rect = self._selected.rect
        self._timeline.edit(lambda pattern: pattern.crop(rect))

    def nudge(self, right: int, down: int) -> None:
        """Move the selection. Nudges in a row are undone together."""
        self.return_to_part()
        if not self.move((right, down), gesture=self._nudges):
            raise ArgumentError("the selection is at the edge of the grid")

    def move(self, move: Cell, *, gesture: object = None) -> bool:
        """Whether the selection could be moved at all. It is moved as far as the grid allows."""
        part, rect = self._timeline.with_room(lambda: self.moved(self.taken(), move))
        if rect == self._selected.rect:
            return False
        self.put(part, rect, gesture=gesture)
        return True

    def moved(self, part: Placement, move: Cell) -> tuple[Placement, Rect]:
        """Where a move would leave the selected cells and their rectangle."""
        rect = self._selected.rect
        right, down = _cells.kept_on_grid(part.cells.bbox or rect, move, self._pattern)
        cells = measured(part.cells.shift(right, down))
        return attrs.evolve(part, cells=cells), _cells.moved(rect, right, down)

    def turn(self, transform: str) -> None:
        self.return_to_part()
        rect, part = self._selected.rect, self.taken()
        target = _cells.room_to_turn(rect, transform, self._pattern)
        cells = self._timeline.with_room(lambda: _cells.turned(part.cells, rect, transform))
        self.put(attrs.evolve(part, cells=cells), target)

    def put(self, part: Placement, rect: Rect, *, source: int | None = None, gesture: object = None) -> None:
        """Show the result of a placement, as an edit, and select its cells in `rect`.

        With a `source` they are a new paste, and otherwise they are what has become of the selection.
        """
        if _cells.clipped(rect, self._pattern) is None:
            raise ArgumentError("that is outside the grid")
        whole = self._timeline.with_room(part.result)
        source = self._selected.source if source is None else source
        selection = Selection(rect, source=source, is_placed=True)
        after = self._timeline.with_room(lambda: selection.with_part(part, whole))
        self.edit(lambda _: whole, after, gesture)

"""The cells about to be pasted: how they are read, and how they follow the pointer."""

import time
from typing import get_args

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.formats._reading import read_text
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages, capitalized
from hashlife.player._tasks import measured
from hashlife.player.editing import _cells, _states
from hashlife.player.editing._placement import Placement
from hashlife.player.editing._rule_places import rule_places
from hashlife.player.editing._selector import Selector
from hashlife.player.protocols._editor import PasteCorner, PasteMode
from hashlife.player.time._timeline import Timeline
from hashlife.player.view._camera import Cell
from hashlife.rules import base_rule, unbounded

_PASTING = "Click or press Enter to paste; Esc cancels."
_REST_SECONDS = 0.4

# Where each orientation takes the cell (1, 2), which tells them all apart.
_ORIENTATIONS = {
    (1, 2): "identity",
    (-2, 1): "rotate90",
    (-1, -2): "rotate180",
    (2, -1): "rotate270",
    (-1, 2): "flip_x",
    (1, -2): "flip_y",
    (2, 1): "transpose",
    (-2, -1): "antitranspose",
}


@attrs.define
class PasteSettings:
    """How pasting is done in every tab of a window."""

    mode: PasteMode = "or"
    corner: PasteCorner = "middle"
    orientations: dict[int, str] = attrs.Factory(dict)
    """How each pattern that was pasted has been turned, by its hash."""

    def next_mode(self) -> None:
        modes = get_args(PasteMode)
        self.mode = modes[(modes.index(self.mode) + 1) % len(modes)]

    def next_corner(self) -> None:
        corners = get_args(PasteCorner)
        self.corner = corners[(corners.index(self.corner) + 1) % len(corners)]

    def note_turn(self, source: int, transform: str) -> None:
        """Remember one more turn of the pattern whose hash is `source`."""
        probe = Pattern([(1, 2)]).transform(self.orientations.get(source, "identity")).transform(transform)
        self.orientations[source] = _ORIENTATIONS[next(probe.cells())]


class Paster:
    """One pattern's paste. It follows the pointer, but once nudged it stays until the pointer moves."""

    def __init__(self, timeline: Timeline, selector: Selector, messages: Messages) -> None:
        self.settings = PasteSettings()
        self.cells: Pattern | None = None
        self._timeline = timeline
        self._selector = selector
        self._messages = messages
        self._source = 0
        self._aim: Cell | None = None
        self._is_nudged = False
        self._moved_at = 0.0
        self._rest: Cell | None = None
        """Where the cells were held when they were last nudged, or stayed still for a moment."""
        self._placement: Placement | None = None

    @property
    def placement(self) -> Placement | None:
        """The paste over the pattern. It is the same object until something about it changes."""
        last, pattern, mode = self._placement, self._timeline.pattern, self.settings.mode
        if self.cells is None:
            return None
        if not (last and last.base is pattern and last.cells is self.cells and last.mode == mode):
            self._placement = Placement(pattern, self.cells, mode)
        return self._placement

    @property
    def _floating(self) -> Pattern:
        assert self.cells is not None
        return self.cells

    def read(self, text: str) -> tuple[Pattern, tuple[str, ...]]:
        """The pattern in a text, and what was left out of it."""
        if not text.strip():
            raise ArgumentError("the clipboard is empty")
        pattern, places = self._timeline.pattern, rule_places(self._timeline.moment)
        rule, engine = unbounded(pattern.rule), pattern.engine
        return self._timeline.with_room(
            lambda: read_text(text, default_rule=rule, marks=True, engine=engine, places=places)
        )

    def start(self, read: Pattern, left_out: tuple[str, ...], name: str) -> None:
        """Take a pattern as the paste, and tell the user what was left out. An error calls it `name`."""
        rule, their_rule = unbounded(self._timeline.pattern.rule), unbounded(read.rule)
        cells, loss = self._timeline.with_room(lambda: _states.converted(read, rule))
        if not cells:
            raise ArgumentError(": ".join([f"{name} has no live cells", *left_out]))
        self._source = hash(cells)
        orientation = self.settings.orientations.get(self._source, "identity")
        self.cells = self._timeline.with_room(lambda: measured(cells.transform(orientation)))
        self._rest, self._moved_at = None, time.monotonic()
        self._messages.say(_PASTING)
        if base_rule(their_rule) != base_rule(rule):
            is_namesake = str(their_rule) == str(rule)
            theirs = f"another rule named {rule}" if is_namesake else f"{their_rule}, not {rule}"
            self._messages.add(f"It was made for {theirs}.")
        self._messages.add(*map(capitalized, left_out), *filter(None, [loss]))

    def cancel(self) -> None:
        self.cells = self._aim = self._placement = None
        self._is_nudged = False
        self._messages.withdraw(_PASTING)

    def finish(self) -> None:
        """Put the cells down where they are shown, and select them."""
        part = self.placement
        if part is None:
            return
        lost = part.cells.population - _cells.placed(part.cells, part.base).population
        if lost == part.cells.population:
            raise ArgumentError("that is outside the grid")
        self._selector.put(part, _cells.box_of(part.cells), source=self._source)
        self.cancel()
        if lost:
            self._messages.add(f"Cells outside the grid were left out: {abbreviated(lost)}")

    def float_to(self, aim: Cell, *, has_pointer_moved: bool) -> None:
        """Move the paste to the cell `aim`, unless it was nudged and the pointer has not moved since."""
        if self.cells is None or aim == self._aim:
            return
        if has_pointer_moved or not self._is_nudged:
            self._note_rest()
            self._hold(self.cells, aim)
            self._is_nudged = False
        self._aim = aim

    def return_to_rest(self) -> None:
        """Take the cells back to where they were aimed, since the pointer has left, perhaps for a button."""
        if self.cells is not None:
            self._note_rest()
            if self._rest:
                self._hold(self.cells, self._rest)
                self._is_nudged = True

    def _note_rest(self) -> None:
        now = time.monotonic()
        if self._is_nudged or now - self._moved_at >= _REST_SECONDS:
            self._rest = self._handle(self._floating)
        self._moved_at = now

    def nudge(self, right: int, down: int) -> None:
        self.show(self._timeline.with_room(lambda: self._floating.shift(right, down)))

    def show(self, cells: Pattern) -> None:
        """Paste these cells instead, and leave them where they are until the pointer moves."""
        self.cells, self._is_nudged = measured(cells), True

    def turn(self, transform: str) -> None:
        cells = self._floating
        self._hold(self._timeline.with_room(lambda: cells.transform(transform)), self._handle(cells))
        self.settings.note_turn(self._source, transform)

    def next_corner(self) -> None:
        self.settings.next_corner()
        if self.cells is not None and self._aim:
            self._hold(self.cells, self._aim)
            self._is_nudged = False

    def _hold(self, cells: Pattern, at: Cell) -> None:
        x, y = self._handle(cells)
        self.cells = self._timeline.with_room(lambda: measured(cells.shift(at[0] - x, at[1] - y)))

    def _handle(self, cells: Pattern) -> Cell:
        """The cell by which the pointer holds these."""
        return _corner(_cells.box_of(cells), self.settings.corner)


def _corner(box: Rect, corner: PasteCorner) -> Cell:
    if corner == "middle":
        return box.x + box.width // 2, box.y + box.height // 2
    return box.x + (box.width - 1) * ("right" in corner), box.y + (box.height - 1) * ("bottom" in corner)

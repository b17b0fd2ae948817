"""The tools, the selection and the paste preview. Every change goes through `Timeline.edit`."""

import attrs

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.analysis._states import may_have_facing_states, restated
from hashlife.formats._reading import read_text
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages, capitalized
from hashlife.player._tasks import measured
from hashlife.player.editing import _cells, _states
from hashlife.player.editing._placement import Placement
from hashlife.player.editing._rule_places import rule_places, typed_rule
from hashlife.player.protocols._editor import Tool
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Moment
from hashlife.player.view._camera import Cell
from hashlife.player.view._extent import border
from hashlife.rules import base_rule, unbounded

_MAX_FILL_SIDE = 4096
_PASTING = "Click or press Enter to paste; Esc cancels."


class Editor:
    """One pattern's tool, selection and paste preview, and the edits that they make."""

    NOT_SHOWN = ("placement",)

    def __init__(self, timeline: Timeline, messages: Messages) -> None:
        self.tool: Tool = "move"
        self.selection: Rect | None = None
        self.floating: Pattern | None = None
        self._timeline = timeline
        self._messages = messages
        self._state = 1
        self._placement: Placement | None = None

    @property
    def state(self) -> int:
        return self._state if self._state < self._pattern.rule.states else 1

    @property
    def floating_rect(self) -> Rect | None:
        return None if self.floating is None else self.floating.bbox

    @property
    def has_unsaved_edits(self) -> bool:
        return self._timeline.moment.unsaved is not None

    @property
    def _pattern(self) -> Pattern:
        return self._timeline.pattern

    @property
    def placement(self) -> Placement | None:
        """The part that is being placed, if any. It is the same object until something about it changes."""
        if self.floating is None:
            return None
        last = self._placement
        if not (last and last.base is self._pattern and last.cells is self.floating):
            self._placement = Placement(self._pattern, self.floating)
        return self._placement

    def take_over(self, other: "Editor") -> None:
        """Take the settings that belong to the window from the tab that is being left."""
        self.tool = other.tool

    def start_afresh(self) -> None:
        self.selection = self.floating = None

    def follow_undo(self, undone: Moment) -> None:
        if undone.selections:
            self.selection = undone.selections[0]
        self._follow_rule(undone)

    def follow_redo(self, left: Moment) -> None:
        if selections := self._timeline.moment.selections:
            self.selection = selections[1]
        self._follow_rule(left)

    def _follow_rule(self, left: Moment) -> None:
        if self._pattern.rule != left.pattern.rule:
            self.floating = None
            self.select(self.selection)

    def cancel_paste(self) -> None:
        self.floating = None

    def replace(self, pattern: Pattern) -> None:
        """Put another pattern in the place of the one on show, as one edit."""
        before = self._timeline.moment
        self._timeline.edit(lambda _: pattern)
        self._follow_rule(before)

    def choose(self, tool: Tool) -> None:
        self.tool, self.floating = tool, None

    def choose_state(self, state: int) -> None:
        self._state = _states.checked(state, self._pattern.rule)
        self._messages.say(f"Drawing {_states.described(state, self._pattern.rule)}")

    def step_state(self, steps: int) -> None:
        """Choose the state so many further on, going round those that are not dead."""
        start = self.state or (steps < 0)
        self.choose_state((start + steps - 1) % (self._pattern.rule.states - 1) + 1)

    def paint(self, start: Cell, end: Cell, state: int, stroke: object) -> None:
        def change(pattern: Pattern) -> Pattern:
            states = dict.fromkeys(_cells.line(start, end), state or 1)
            cells = Pattern(states, unbounded(pattern.rule), engine=pattern.engine)
            return _cells.stamped(pattern, cells) if state else pattern - _cells.placed(cells, pattern)

        self._timeline.edit(change, gesture=stroke)

    def change_rule(self, text: str) -> bool:
        """Whether the cells had to be moved, to be on the grid of the new rule."""
        rule, before = typed_rule(text.strip(), self._timeline.moment), self.selection
        kept, loss = self._timeline.with_room(lambda: _states.converted(self._pattern, unbounded(rule)))
        right, down = _cells.shift_onto(rule.grid, kept.bbox)
        after = before and attrs.evolve(before, x=before.x + right, y=before.y + down)
        after = after and _cells.clipped(after, Pattern(rule=rule, engine=self._pattern.engine))

        def change(pattern: Pattern) -> Pattern:
            return _states.converted(pattern, unbounded(rule)).cells.shift(right, down).replace(rule=rule)

        self._timeline.edit(change, selections=(before, after) if before else None)
        self.selection, self.floating = after, None
        if loss:
            self._messages.add(loss, "Z undoes.")
        if right or down:
            self._messages.add("The pattern was moved to the middle of the grid")
        return bool(right or down)

    # The selection

    def select(self, rect: Rect | None) -> None:
        self.selection = rect and _cells.clipped(rect, self._pattern)

    def select_all(self) -> None:
        self.select(self._pattern.bbox)

    def copy(self) -> str:
        assert self.selection is not None
        return _cells.clipboard_text(_cells.lifted(self._pattern, self.selection))

    def delete(self) -> None:
        if selection := self.selection:
            self._timeline.edit(lambda pattern: _cells.emptied(pattern, selection))

    def fill_randomly(self, view: Rect) -> None:
        """Fill the selection, or else a bounded grid, or else the `view`, in the state for drawing."""
        grid = border(self._pattern)
        whole = grid if grid and grid.width and grid.height else view
        rect = _cells.clipped(self.selection or whole, self._pattern)
        if rect is None:
            raise ArgumentError("select a part of the grid to fill")
        if rect.width * rect.height > _MAX_FILL_SIDE**2:
            raise LimitError(f"select less to fill: at most {_MAX_FILL_SIDE} by {_MAX_FILL_SIDE} cells")

        def change(pattern: Pattern) -> Pattern:
            soup = Pattern.soup(rect.width, rect.height, x=rect.x, y=rect.y, engine=pattern.engine)
            if self.state > 1:
                soup = restated(soup.replace(rule=unbounded(pattern.rule)), bytes([0, self.state]))
            return _cells.stamped(_cells.emptied(pattern, rect), soup)

        self._timeline.edit(change)

    def turn(self, transform: str) -> None:
        """Flip or rotate the paste preview, or else the selection, or else everything."""
        if may_have_facing_states(self._pattern.rule):
            self._messages.add("The cells keep their states, even those that stand for a direction")
        if self.floating is not None:
            self.floating = measured(_cells.turned(self.floating, self._floating_box, transform))
            return
        rect = self.selection or self._pattern.bbox
        if rect is None:
            return
        target = _cells.turned_rect(rect, transform)
        if _cells.clipped(target, self._pattern) != target:
            raise ArgumentError("there is no room to rotate that inside the grid")

        def change(pattern: Pattern) -> Pattern:
            cells = _cells.turned(_cells.lifted(pattern, rect), rect, transform)
            return _cells.stamped(_cells.emptied(pattern, rect), cells)

        self._timeline.edit(change, selections=(rect, target) if self.selection else None)
        self.selection = self.selection and target

    # Pasting

    def start_paste(self, text: str) -> None:
        self.floating = None  # or, if this text is refused, a click would paste the one before
        if not text.strip():
            raise ArgumentError("the clipboard is empty")
        rule, engine = unbounded(self._pattern.rule), self._pattern.engine
        places = rule_places(self._timeline.moment)
        read, left_out = self._timeline.with_room(
            lambda: read_text(text, default_rule=rule, marks=True, engine=engine, places=places)
        )
        self.start_placing(read, left_out, "the pattern on the clipboard")

    def start_placing(self, read: Pattern, left_out: tuple[str, ...], name: str) -> None:
        """Have a pattern follow the pointer, as a paste does. An error calls it `name`."""
        self.floating, rule = None, unbounded(self._pattern.rule)
        their_rule = unbounded(read.rule)
        cells, loss = self._timeline.with_room(lambda: _states.converted(read, rule))
        if not cells:
            raise ArgumentError(": ".join([f"{name} has no live cells", *left_out]))
        self.floating = measured(cells)
        self._messages.say(_PASTING)
        if base_rule(their_rule) != base_rule(rule):
            is_namesake = str(their_rule) == str(rule)
            theirs = f"another rule named {rule}" if is_namesake else f"{their_rule}, not {rule}"
            self._messages.add(f"It was made for {theirs}.")
        self._messages.add(*map(capitalized, left_out), *filter(None, [loss]))

    def float_to(self, middle: Cell) -> None:
        if self.floating is not None:
            box = self._floating_box
            right, down = middle[0] - box.width // 2 - box.x, middle[1] - box.height // 2 - box.y
            if right or down:
                self.floating = measured(self.floating.shift(right, down))

    def finish_paste(self) -> None:
        cells = self.floating
        if cells is None:
            return
        lost = cells.population - _cells.placed(cells, self._pattern).population
        if lost == cells.population:
            raise ArgumentError("that is outside the grid")
        self._timeline.edit(lambda pattern: _cells.pasted(pattern, cells))
        self.floating = None
        self._messages.withdraw(_PASTING)
        if lost:
            self._messages.add(f"Cells outside the grid were left out: {abbreviated(lost)}")

    @property
    def _floating_box(self) -> Rect:
        box = self.floating_rect
        assert box is not None
        return box

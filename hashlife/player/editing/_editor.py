"""The tools, and what is common to the selection and the paste. Every change goes through `Timeline.edit`."""

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.rect import Rect
from hashlife.analysis._states import may_have_facing_states, restated
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages
from hashlife.player.editing import _cells, _states
from hashlife.player.editing._advancing import Advancing
from hashlife.player.editing._paster import Paster
from hashlife.player.editing._placement import Placement, line_over
from hashlife.player.editing._rule_places import typed_rule
from hashlife.player.editing._selection import Selection
from hashlife.player.editing._selector import Selector
from hashlife.player.protocols._editor import PasteCorner, PasteMode, Tool
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Moment
from hashlife.player.view._camera import Cell
from hashlife.player.view._extent import border
from hashlife.rules import unbounded

_MAX_FILL_SIDE = 4096


class Editor:
    """One pattern's tool, selection and paste, and the edits that they make."""

    NOT_SHOWN = ("placement", "selector", "paster", "advancing")

    def __init__(self, timeline: Timeline, messages: Messages) -> None:
        self.tool: Tool = "move"
        self.selector = Selector(timeline, messages)
        self.paster = Paster(timeline, self.selector, messages)
        self.advancing = Advancing(timeline, self.selector, self.paster, messages)
        self._timeline = timeline
        self._messages = messages
        self._state = 1
        self._preview: Placement | None = None
        self._preview_rect: Rect | None = None

    # The public `Editor`

    @property
    def state(self) -> int:
        return self._state if self._state < self._pattern.rule.states else 1

    @property
    def selection(self) -> Rect | None:
        return self._preview_rect or self.selector.rect

    @property
    def floating(self) -> Pattern | None:
        return self._preview.cells if self._preview else self.paster.cells

    @property
    def floating_rect(self) -> Rect | None:
        return None if self.floating is None else self.floating.bbox

    @property
    def backdrop(self) -> Pattern | None:
        return self._preview.base if self._preview else None

    @property
    def paste_mode(self) -> PasteMode:
        return self.paster.settings.mode

    @property
    def paste_corner(self) -> PasteCorner:
        return self.paster.settings.corner

    @property
    def has_unsaved_edits(self) -> bool:
        return self._timeline.moment.unsaved is not None

    # What the rest of the player needs

    @property
    def placement(self) -> Placement | None:
        """What is being dragged or pasted, or else the selected part. It is one object until it changes."""
        if self._preview:
            return self._preview if self._preview_rect else None  # A line is no part.
        return self.paster.placement or self.selector.placement

    @property
    def _pattern(self) -> Pattern:
        return self._timeline.pattern

    def take_over(self, other: "Editor") -> None:
        """Take the settings that belong to the window from the tab that is being left."""
        self.tool, self.paster.settings = other.tool, other.paster.settings

    def start_afresh(self) -> None:
        self.cancel_paste()
        self.select(None)

    def follow_undo(self, undone: Moment) -> None:
        self.selector.follow_undo(undone)
        self._follow(undone)

    def follow_redo(self, left: Moment) -> None:
        self.selector.follow_redo(left)
        self._follow(left)

    def replace(self, pattern: Pattern) -> None:
        """Put another pattern in the place of the one on show, as one edit."""
        before = self._timeline.moment
        self._timeline.edit(lambda _: pattern)
        self._follow(before)

    def _follow(self, left: Moment) -> None:
        """Drop whatever was meant for the moment that has been left."""
        self.advancing.cancel()
        self.show_preview(None)
        if self._pattern.rule != left.pattern.rule:
            self.paster.cancel()
            if self.selector.rect is None:
                self.select(None)

    def interrupt(self) -> bool:
        """Whether there was a drag or an advance under way, which is now cancelled."""
        if self._preview:
            self.show_preview(None)
        elif self.advancing.is_active:
            self.advancing.cancel()
        else:
            return False
        return True

    def show_preview(self, preview: Placement | None, selection: Rect | None = None) -> None:
        """Show what a drag would do if it ended now, and where it would leave the selection."""
        self._preview = preview
        self._preview_rect = selection and _cells.clipped(selection, self._pattern)

    # Tools and states

    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self.cancel_paste()

    def choose_state(self, state: int) -> None:
        self._state = _states.checked(state, self._pattern.rule)
        self._messages.say(f"Drawing {_states.described(state, self._pattern.rule)}")

    def step_state(self, steps: int) -> None:
        """Choose the state so many further on, going round those that are not dead."""
        start = self.state or (steps < 0)
        self.choose_state((start + steps - 1) % (self._pattern.rule.states - 1) + 1)

    def paint(self, start: Cell, end: Cell, state: int, stroke: object) -> None:
        self._timeline.edit(lambda pattern: line_over(pattern, start, end, state).result(), gesture=stroke)

    # The whole pattern

    def change_rule(self, text: str) -> bool:
        """Whether the cells had to be moved onto its grid, once the rule that `text` names is in use."""
        rule, before = typed_rule(text.strip(), self._timeline.moment), self.selector.selection
        kept, loss = self._timeline.with_room(lambda: _states.converted(self._pattern, unbounded(rule)))
        right, down = _cells.shift_onto(rule.grid, kept.bbox)
        empty = Pattern(rule=rule, engine=self._pattern.engine)
        rect = before and _cells.clipped(_cells.moved(before.rect, right, down), empty)
        after = Selection(rect) if rect else None

        def change(pattern: Pattern) -> Pattern:
            return _states.converted(pattern, unbounded(rule)).cells.shift(right, down).replace(rule=rule)

        self.selector.edit(change, after)
        self.cancel_paste()
        self.advancing.cancel()
        if loss:
            self._messages.add(loss, "Z undoes.")
        if right or down:
            self._messages.add("The pattern was moved to the middle of the grid")
        return bool(right or down)

    def fill_randomly(self, view: Rect) -> None:
        """Fill the selection, or else a bounded grid, or else the `view`, in the state for drawing."""
        grid = border(self._pattern)
        whole = grid if grid and grid.width and grid.height else view
        rect = _cells.clipped(self.selector.rect or whole, self._pattern)
        if rect is None:
            raise ArgumentError("select a part of the grid to fill")
        if rect.width * rect.height > _MAX_FILL_SIDE**2:
            raise LimitError(f"select less to fill: at most {_MAX_FILL_SIDE} by {_MAX_FILL_SIDE} cells")

        def change(pattern: Pattern) -> Pattern:
            soup = Pattern.soup(rect.width, rect.height, x=rect.x, y=rect.y, engine=pattern.engine)
            if self.state > 1:
                soup = restated(soup.replace(rule=unbounded(pattern.rule)), bytes([0, self.state]))
            return _cells.stamped(_cells.emptied(pattern, rect), soup)

        self.selector.edit(change, Selection(rect) if self.selector.selection else None)

    # The paste, or else the selection

    def select(self, rect: Rect | None) -> None:
        if self.paster.cells is None:
            self.advancing.cancel()
        self.show_preview(None)
        self.selector.select(rect)

    def select_all(self) -> None:
        self.select(self._pattern.bbox)

    def selected_cells(self) -> Pattern:
        """The pattern with only the selection's own cells, or all of it if nothing is selected."""
        if self.selector.selection is None:
            return self._pattern
        return _cells.placed(self.selector.seen().cells, self._pattern)

    def copy(self) -> str:
        """The selected cells as text. What is pasted next starts out unturned."""
        self.selector.return_to_part()
        text = self._timeline.with_room(lambda: _cells.clipboard_text(self.selector.seen().cells))
        self.paster.settings.orientations.clear()
        return text

    def nudge(self, right: int, down: int) -> None:
        (self.selector if self.paster.cells is None else self.paster).nudge(right, down)

    def turn(self, transform: str) -> None:
        """Flip or rotate the paste, or else the selection, or else everything."""
        if may_have_facing_states(self._pattern.rule):
            self._messages.add("The cells keep their states, even those that stand for a direction")
        if self.paster.cells is not None:
            self.paster.turn(transform)
        elif selection := self.selector.selection:
            self.selector.turn(transform)
            if selection.source is not None:
                self.paster.settings.note_turn(selection.source, transform)
        elif box := self._pattern.bbox:
            _cells.room_to_turn(box, transform, self._pattern)

            def change(pattern: Pattern) -> Pattern:
                cells = _cells.turned(_cells.freed(pattern), box, transform)
                return _cells.stamped(_cells.emptied(pattern, box), cells)

            self._timeline.edit(change)

    def start_paste(self, text: str) -> None:
        self.cancel_paste()  # or, if this text is refused, a click would paste the one before
        self.start_placing(*self.paster.read(text), "the pattern on the clipboard")

    def start_placing(self, read: Pattern, left_out: tuple[str, ...], name: str) -> None:
        """Have a pattern follow the pointer, turned as it was the last time. An error calls it `name`."""
        self.cancel_paste()
        self.advancing.cancel()
        self.paster.start(read, left_out, name)

    def float_to(self, aim: Cell) -> None:
        """Put any paste under a pointer that is at this cell, unless it was nudged with the pointer there."""
        self.paster.float_to(aim, has_pointer_moved=True)

    def cancel_paste(self) -> None:
        """Drop whatever is `floating`."""
        self.show_preview(None)
        if self.paster.cells is not None:
            self.advancing.cancel()
            self.paster.cancel()

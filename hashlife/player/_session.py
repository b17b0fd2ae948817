"""What belongs to the window, and the loop that moves all its parts on. A pattern's own are in `_tab.py`."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.player._messages import Messages, describe_error
from hashlife.player._tab import Tab
from hashlife.player._tabs import Tabs
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.files._loading import Zip
from hashlife.player.files._picker import Picker
from hashlife.player.files._purposes import INSERT, OPEN, OPEN_IN_TAB, Purpose
from hashlife.player.files._saving import Saving
from hashlife.player.files._writes import Writes
from hashlife.player.recovery._offer import Offer
from hashlife.player.view._camera import Cell, Pixel


class Session:
    """One window or terminal, with its tabs. `Player` makes it public, and explains its attributes."""

    NOT_SHOWN = ("pointer", "messages", "box")  # `pointed_cell`, `tab` and the boxes themselves cover these

    def __init__(self, pattern: Pattern) -> None:
        self.prompt_box: PromptBox = PromptBox()
        self.writes: Writes = Writes(on_change=lambda: self.tabs.track_patterns())
        self.offer: Offer = Offer()
        self.saving: Saving = Saving(self.prompt_box, lambda: self.messages, self.writes, self.offer)
        self.tabs: Tabs = Tabs(pattern, self)
        self.picker: Picker | None = None
        self.folder = Path()
        """Where the picker starts browsing."""
        self.jumps: list[str] = []
        """What was typed in the jump box, newest first."""
        self.panels = {"grid", "graph", "minimap"}
        self.theme = Theme.dark()
        self.pointer: Pixel | None = None
        self.clipboard = ""
        self.read_clipboard: Callable[[], str] | None = None
        self.write_clipboard: Callable[[str], None] | None = None
        self.take_screenshot: Callable[[], bytes] | None = None
        self.is_closed = False
        self._purpose = OPEN
        self._postponed: deque[tuple[Tab, Callable[[], object]]] = deque()
        self._is_catching_up = False
        self._warned_at: list[int] | None = None
        """The revisions of the tabs when quitting was last refused."""

    @property
    def tab(self) -> Tab:
        """The tab on show, or the one that an action was postponed in, while that is carried out."""
        return self.tabs.current

    @property
    def messages(self) -> Messages:
        return self.tab.messages

    @property
    def pointed_cell(self) -> Cell | None:
        return self.pointer and self.tab.navigator.camera.cell_at(self.pointer)

    def aim(self, pointer: Pixel | None) -> Cell:
        """The cell under a pointer, or with none the cell in the middle."""
        return self.tab.navigator.camera.cell_at(pointer or self.tab.navigator.middle)

    def copy_text(self, text: str) -> None:
        self.clipboard = text
        if self.write_clipboard:
            self.write_clipboard(text)

    def pasted_text(self) -> str:
        """The text on the system's clipboard, or on the player's own if the frontend cannot reach that."""
        return self.read_clipboard() if self.read_clipboard else self.clipboard

    # The boxes

    @property
    def box(self) -> PromptBox | Picker | None:
        """The box that typing goes to, if one is open."""
        return self.prompt_box if self.prompt_box.prompt else self.picker

    def open_picker(self, folder: Path | None = None, purpose: Purpose = OPEN) -> None:
        self.tab.timeline.stop()
        self.picker, self._purpose = Picker(folder, purpose=purpose.title, verb=purpose.verb), purpose

    def choose_from_zip(self, zip: Zip, purpose: Purpose) -> None:
        self.open_picker(zip.path.parent, purpose)
        assert self.picker is not None
        self.picker.list_zip(*zip)

    def take_choice(self, path: Path) -> None:
        """Close the picker, and do with a file what the picker was opened for."""
        self.close_picker()
        if self._purpose is INSERT:
            self.tab.inserting.insert(str(path))
        elif self._purpose is OPEN_IN_TAB:
            self.tabs.open(path)
        else:
            self.tab.opening.open(str(path))

    def close_picker(self) -> None:
        self.picker = None

    def close_boxes(self) -> None:
        self.close_picker()
        self.prompt_box.close()

    # The loop

    @property
    def is_active(self) -> bool:
        is_previewing = self.picker is not None and self.picker.previews.is_active
        is_writing = self.saving.is_active or self.writes.is_active
        is_working = self.tabs.is_active or is_writing or is_previewing or bool(self._postponed)
        return is_working and not self.is_closed

    def soon(self, action: Callable[[], object], tab: Tab | None = None) -> None:
        """Do something that reads cells: now, or in its turn once the engine has finished collecting.

        It is done to `tab`, or else to the one on show now, whichever is on show by then.
        """
        if self._is_catching_up:  # part of an action whose turn it is
            action()
        else:
            self._postponed.append((tab or self.tab, action))
            self._catch_up()

    def _catch_up(self, *, may_block: bool = False) -> None:
        self._is_catching_up = True
        try:
            while self._postponed and (may_block or not self.tab.is_busy):
                self._carry_out(*self._postponed.popleft())
        finally:
            self._is_catching_up = False
        self.tab.track_pattern()

    def _carry_out(self, tab: Tab, action: Callable[[], object]) -> None:
        prompt = self.prompt_box.prompt
        with self.tabs.acting_in(tab), tab.messages.reporting_errors():
            action()
            tab.track_pattern()
        if not tab.is_shown and self.prompt_box.prompt is not prompt:
            self.prompt_box.close()  # its question is about a tab that the user has left

    def update(self) -> None:
        self._catch_up()
        for update in (self.saving.update, self.writes.update):
            with self.messages.reporting_errors():
                update()
        # Edits that wait their turn were meant for the patterns as they are.
        self.tabs.update(may_replace=not self._postponed)
        tab = self.tab
        updates = [tab.findings.update, tab.gestures.update]
        if not self._postponed and not tab.is_busy:
            updates += [tab.inserting.update, partial(tab.plugin.update, may_ask=not self.picker)]
        for update in (*updates, tab.track_pattern, tab.autosave.update):
            with self.messages.reporting_errors():
                update()
        tab.navigator.glide()
        if self.picker:
            self.picker.previews.update()
        if not tab.is_busy:
            updates = [tab.editor.advancing.update]
            if not self.prompt_box.prompt:  # A paste keeps its aim while the pointer is used in a box.
                updates.append(partial(tab.gestures.follow, self.pointer))
            for update in (*updates, tab.track_pattern, tab.look_ahead.update):
                with self.messages.reporting_errors():
                    update()

    def wait(self) -> None:
        self._catch_up(may_block=True)
        self.writes.wait()
        self.tabs.wait()

    # The end

    def quit(self) -> None:
        """Close, but stay open once if edits would be lost."""
        try:
            self._keep_edits()
        except Exception as error:
            revisions = [tab.timeline.revision for tab in self.tabs.everything]
            if self._warned_at != revisions:
                self._warned_at = revisions
                self.messages.say_error(
                    f"{describe_error(error)}. Save elsewhere, or quit again to go anyway."
                )
                return
        self.close()

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        try:
            self._keep_edits()
        except Exception as error:
            print(f"Not everything could be saved. {describe_error(error)}", file=sys.stderr)
        finally:
            for tab in self.tabs.everything:
                tab.opening.cancel()
                tab.autosave.release()
        self.tabs.join()

    def _keep_edits(self) -> None:
        """Bring every file up to date, or as many as can be before raising why not."""
        self.prompt_box.finish_fields()
        for tab in self.tabs.everything:
            tab.timeline.stop()
        self._catch_up(may_block=True)
        with ExitStack() as stack:  # so that no failure costs another tab its edits
            for tab in self.tabs.everything:
                stack.callback(tab.autosave.flush)
                stack.callback(tab.track_pattern)
            self.writes.wait()

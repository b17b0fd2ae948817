"""What belongs to the window, and the loop that moves all its parts on. A pattern's own are in `_tab.py`."""

import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path

from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.player._messages import Messages, describe_error
from hashlife.player._tab import Tab
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.files._picker import Picker
from hashlife.player.files._saving import Saving
from hashlife.player.files._writes import Writes
from hashlife.player.recovery._offer import Offer
from hashlife.player.view._camera import Camera, Cell, Pixel


class Session:
    """One window or terminal, showing one tab. `Player` is its public face, and explains its attributes."""

    NOT_SHOWN = ("pointer",)  # only `pointed_cell` is

    def __init__(self, pattern: Pattern) -> None:
        self.messages: Messages = Messages()
        self.prompt_box: PromptBox = PromptBox()
        self.writes: Writes = Writes(on_change=lambda: self.tab.track_pattern())
        self.saving: Saving = Saving(self.prompt_box, self.messages, self.writes)
        self.offer: Offer = Offer()
        camera = Camera(width=1280, height=720)  # until the frontend gives its size
        self.tab: Tab = Tab(
            pattern,
            camera,
            self.offer,
            self.writes,
            self.messages,
            soon=self.soon,
            on_open=self.close_picker,
            on_zip=self._choose_from_zip,
        )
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
        self._postponed: deque[Callable[[], object]] = deque()
        self._is_catching_up = False
        self._warned_at_revision: int | None = None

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

    def open_picker(self, folder: Path | None = None) -> None:
        self.tab.timeline.stop()
        self.picker = Picker(folder)

    def _choose_from_zip(self, path: Path, members: tuple[str, ...]) -> None:
        self.tab.timeline.stop()
        self.picker = Picker(path.parent)
        self.picker.list_zip(path, members)

    def close_picker(self) -> None:
        self.picker = None

    # The loop

    @property
    def is_active(self) -> bool:
        is_previewing = self.picker is not None and self.picker.previews.is_active
        is_writing = self.saving.is_active or self.writes.is_active
        is_working = self.tab.is_active or is_writing or is_previewing or bool(self._postponed)
        return is_working and not self.is_closed

    def soon(self, action: Callable[[], object]) -> None:
        """Do something that reads cells: now, or in its turn once the engine has finished collecting."""
        if self._is_catching_up:  # part of an action whose turn it is
            action()
        else:
            self._postponed.append(action)
            self._catch_up()

    def _catch_up(self, *, may_block: bool = False) -> None:
        self._is_catching_up = True
        try:
            while self._postponed and (may_block or not self.tab.is_busy):
                with self.messages.reporting_errors():
                    self._postponed.popleft()()
        finally:
            self._is_catching_up = False
        self.tab.track_pattern()

    def update(self) -> None:
        tab = self.tab
        self._catch_up()
        updates = [tab.timeline.update, self.saving.update, self.writes.update, tab.findings.update]
        updates += [tab.gestures.update, tab.plugin.update]
        if not self._postponed:  # edits that wait their turn were meant for the pattern on show
            updates.append(tab.opening.update)
        for update in (*updates, tab.track_pattern, tab.autosave.update):
            with self.messages.reporting_errors():
                update()
        tab.navigator.glide()
        if self.picker:
            self.picker.previews.update()
        if not tab.is_busy:
            with self.messages.reporting_errors():
                tab.editor.float_to(self.aim(self.pointer))
            with self.messages.reporting_errors():
                tab.look_ahead.update()

    def wait(self) -> None:
        self._catch_up(may_block=True)
        self.writes.wait()
        self.tab.wait()

    # The end

    def quit(self) -> None:
        """Close, but stay open once if edits would be lost."""
        try:
            self._keep_edits()
        except Exception as error:
            if self._warned_at_revision != self.tab.timeline.revision:
                self._warned_at_revision = self.tab.timeline.revision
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
            self.offer.release()
            self.tab.autosave.release()
        self.tab.join()

    def _keep_edits(self) -> None:
        self.tab.timeline.stop()
        self._catch_up(may_block=True)
        try:
            self.writes.wait()
        finally:
            self.tab.track_pattern()
            self.tab.autosave.flush()

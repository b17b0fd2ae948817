"""The row of tabs: which is on show, and what goes on in the others."""

import operator
import os
from collections.abc import Iterator
from contextlib import contextmanager

from hashlife._support.errors import ArgumentError
from hashlife._support.text import printable
from hashlife.pattern import Pattern
from hashlife.player._messages import describe_error
from hashlife.player._tab import Tab, Window
from hashlife.player._tasks import Task, measured
from hashlife.player.protocols._tabs import TabEntry
from hashlife.player.view._camera import Camera

# A collection also costs the other tabs what the engine remembers of them.
_WORTH_COLLECTING_BYTES = 2**25


class Tabs:
    """A window's tabs. Hidden ones that have nothing to do cost a frame nothing."""

    NOT_SHOWN = ("current", "everything", "can_restore")

    def __init__(self, pattern: Pattern, window: Window) -> None:
        self._window = window
        # Made now, since making a pattern waits for the engine, and changing its rule does not.
        self._blank = measured(Pattern(engine=pattern.engine))
        self.current = self._make(pattern, Camera(width=1280, height=720))  # until a frontend gives its size
        """The tab on show, except within `acting_in`."""
        self.current.is_shown = True
        self._row = [self.current]
        self._entries = [_entry_of(self.current)]
        self._index = 0
        self._working: list[Tab] = []
        """The hidden tabs that have work to finish. Closed ones stay until their edits are safe."""
        self._endings: list[Task[None]] = []

    # The public `Tabs`

    @property
    def entries(self) -> tuple[TabEntry, ...]:
        self._entries[self._index] = _entry_of(self._shown)
        return tuple(self._entries)

    @property
    def index(self) -> int:
        return self._index

    def select(self, index: int) -> None:
        self._show(self._at(index))

    def close(self, index: int) -> None:
        tab = self._at(index)
        if tab is self._shown:
            others = self._row[index + 1 :] or self._row[:index][::-1]
            self._show(others[0] if others else self._add(tab))
        self._index -= index < self._index
        del self._row[index], self._entries[index]
        self.wake(tab)
        self._window.soon(lambda: tab.close(self._blank), tab)

    def open(self, path_or_name: str | os.PathLike[str]) -> None:
        self.new()
        with self._shown.messages.reporting_errors():
            self._shown.opening.open(os.fsdecode(path_or_name))

    # The row

    @property
    def everything(self) -> list[Tab]:
        """The tabs in the row, and those that are still closing."""
        return list(dict.fromkeys([*self._row, *self._working]))

    @property
    def _shown(self) -> Tab:
        return self._row[self._index]

    def new(self) -> None:
        """Show a new, empty tab under the rule of the one on show."""
        self._show(self._add(self._shown))

    def move(self, places: int) -> None:
        """Show the tab so many places to the right, going round."""
        self.select((self._index + places) % len(self._row))

    @contextmanager
    def acting_in(self, tab: Tab) -> Iterator[None]:
        """A context in which a tab is `current`, for what was asked of it before it was hidden."""
        self.current = tab
        try:
            yield
        finally:
            self.current = self._shown
            self.wake(tab)

    def _at(self, index: int) -> Tab:
        if not 0 <= operator.index(index) < len(self._row):
            raise ArgumentError(f"a tab's index must be from 0 to {len(self._row) - 1}, not {index}")
        return self._row[index]

    def _make(self, pattern: Pattern, camera: Camera) -> Tab:
        return Tab(pattern, camera, self._window, self._free_hidden_memory)

    def _add(self, like: Tab) -> Tab:
        return self._append(self._make(self._blank.replace(rule=like.pattern.rule), like.navigator.camera))

    def _append(self, tab: Tab) -> Tab:
        self._row.append(tab)
        self._entries.append(_entry_of(tab))
        return tab

    def _show(self, tab: Tab) -> None:
        left = self._shown
        self._window.close_boxes()
        if tab is not left:
            left.hide()
            self.current, self._index = tab, self._row.index(tab)
            self._working = [each for each in self._working if each is not tab]
            self.wake(left)
            tab.show_in_place_of(left)

    def _free_hidden_memory(self) -> bool:
        dropped = [tab.free_own_memory() for tab in self.everything if not tab.is_shown]
        if any(dropped):
            self._shown.messages.add("History in other tabs was dropped to stay under the memory cap")
        return any(dropped)

    # Restoring

    @property
    def can_restore(self) -> bool:
        return bool(self._window.offer.found or self._leaving_edits())

    def restore(self) -> None:
        """Show the next of the unsaved edits that were left behind."""
        self.current.opening.want_restore()
        self._start_restoring(self.current)

    def _leaving_edits(self) -> list[Tab]:
        return [tab for tab in (self._shown, *self._working) if tab.autosave.is_leaving_edits]

    def _start_restoring(self, tab: Tab) -> None:
        """Restore in the tab that asked, or in a new one if that would displace other edits."""
        opening = tab.opening
        # Edits that are only now being left are the newest, so they must be among those to choose from.
        if not opening.restores_wanted or opening.is_loading or self._leaving_edits():
            return
        opening.restores_wanted -= 1
        if not self._window.offer.found:
            return
        file, name = self._window.offer.claim()
        if opening.has_edits_to_keep:
            new = self._add(tab)
            new.opening.restores_wanted, opening.restores_wanted = opening.restores_wanted, 0
            opening = new.opening
            self.wake(new)
            if tab.is_shown:
                self._show(new)
        opening.restore(file, name)

    # The loop

    @property
    def is_active(self) -> bool:
        return bool(self._endings) or any(tab.is_active for tab in (self._shown, *self._working))

    def wake(self, tab: Tab) -> None:
        """Have `update` look at a tab, which may have changed though it is hidden."""
        if not tab.is_shown and tab not in self._working:
            self._working.append(tab)
        if tab in self._row:
            self._entries[self._row.index(tab)] = _entry_of(tab)

    def track_patterns(self) -> None:
        """Bring every tab into line with what the user's files now hold."""
        for tab in self.everything:
            tab.track_pattern()
            self.wake(tab)

    def update(self, *, may_replace: bool) -> None:
        """Move on what goes on in any tab, on show or not. With `may_replace`, loaded patterns arrive."""
        for tab in (self._shown, *self._working):
            with tab.messages.reporting_errors():
                tab.timeline.update()
            if may_replace:
                with tab.messages.reporting_errors():
                    tab.opening.update()
                    self._start_restoring(tab)
        if may_replace:
            self._settle_hidden()
        self._endings = [task for task in self._endings if not task.is_done]

    def _settle_hidden(self) -> None:
        for tab in self._working.copy():
            with tab.messages.reporting_errors():
                tab.track_pattern()
            with self._shown.messages.reporting_errors():  # edits at risk are news in any tab
                self._autosave(tab)
            self.wake(tab)
            if not tab.is_shown and not tab.is_active and tab.autosave.is_settled:
                self._working.remove(tab)
                if tab.is_closed:
                    self._end(tab)

    def _autosave(self, tab: Tab) -> None:
        """Move on a hidden tab's recovery file. A closed tab comes back once if that cannot be written."""
        try:
            tab.autosave.update()
        except Exception as error:
            if not tab.is_closed or tab.was_reopened:
                raise
            tab.reopen()
            self._append(tab)
            self._shown.messages.say_error(
                f"{describe_error(error)}. {_entry_of(tab).name} is back in the last tab: "
                "go there and save it, or close it again to go anyway."
            )

    def _end(self, tab: Tab) -> None:
        engine = tab.pattern.engine
        tab.empty()
        is_idle = not any(other.timeline.is_active for other in self._row)

        def end() -> None:
            tab.join()
            if is_idle and engine.used_bytes >= _WORTH_COLLECTING_BYTES:
                engine.collect()

        self._endings.append(Task("close", end))

    def wait(self) -> None:
        while waiting := [tab for tab in self._row if tab.opening.is_active]:
            waiting[0].opening.wait()
            if waiting[0].opening.restores_wanted:
                for tab in self._leaving_edits():
                    tab.autosave.flush()
                self._start_restoring(waiting[0])
        for tab in (*self._working, self._shown):
            tab.wait()
            self.wake(tab)

    def join(self) -> None:
        """Wait for the other threads to end, once every timeline has been stopped."""
        for tab in self.everything:
            tab.join()
        for task in self._endings:
            task.join()


def _entry_of(tab: Tab) -> TabEntry:
    moment, is_hidden = tab.timeline.moment, not tab.is_shown
    return TabEntry(
        name=printable(moment.name) or "Untitled",
        path=printable(moment.document.path),
        has_unsaved_edits=moment.unsaved is not None,
        is_working=is_hidden and (tab.timeline.is_behind or tab.opening.is_active),
        has_error=is_hidden and tab.messages.is_error,
    )

"""What belongs to one open pattern. What belongs to the window is in `_session.py`."""

from collections.abc import Callable
from typing import Protocol

from hashlife.engine import store_of
from hashlife.pattern import Pattern
from hashlife.player._identify import Findings
from hashlife.player._messages import Messages
from hashlife.player.ahead._look_ahead import LookAhead
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.editing._editor import Editor
from hashlife.player.editing.pointer._gestures import Gestures
from hashlife.player.files._inserting import Inserting
from hashlife.player.files._loading import Zip
from hashlife.player.files._opening import Opening
from hashlife.player.files._purposes import INSERT, OPEN, Purpose
from hashlife.player.files._writes import Writes
from hashlife.player.plugins._running import RunningPlugin
from hashlife.player.recovery._autosave import Autosave
from hashlife.player.recovery._offer import Offer
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Moment
from hashlife.player.view._camera import Camera
from hashlife.player.view._navigator import Navigator


class Window(Protocol):
    """What tabs need of their `Session`."""

    offer: Offer
    prompt_box: PromptBox
    writes: Writes

    def soon(self, action: Callable[[], object], tab: "Tab | None" = None) -> None: ...
    def choose_from_zip(self, zip: Zip, purpose: Purpose) -> None: ...
    def close_picker(self) -> None: ...
    def close_boxes(self) -> None: ...


class Tab:
    """A pattern with its history, view, selection, message and recovery file.

    While it is hidden, only a jump, a file being opened and the recovery file move on. A run waits, and so
    does whatever would need the pointer or a box.

    Tabs share an engine. `free_hidden_memory` frees some in the hidden ones, and says whether there was any.
    """

    def __init__(
        self, pattern: Pattern, camera: Camera, window: Window, free_hidden_memory: Callable[[], bool]
    ) -> None:
        self.is_shown = False
        self.was_reopened = False
        self.messages = messages = Messages()
        self.timeline: Timeline = Timeline(pattern, messages.add, self._free_memory)
        self.navigator: Navigator = Navigator(camera)
        self.editor: Editor = Editor(self.timeline, messages)
        self.gestures: Gestures = Gestures(
            self.timeline, self.editor, self.navigator, lambda action: window.soon(action, self)
        )
        self.findings: Findings = Findings()
        self.look_ahead: LookAhead = LookAhead(self.timeline, self.editor)
        self.plugin: RunningPlugin = RunningPlugin(self.timeline, self.editor, messages)
        self.autosave: Autosave = Autosave(self.timeline.moment, window.offer)
        self.opening: Opening = Opening(
            self.timeline, self.autosave, window.offer, window.writes, messages, self._show, self._choose
        )
        self.inserting: Inserting = Inserting(
            self.timeline,
            self.editor,
            window.writes,
            messages,
            lambda zip: window.choose_from_zip(zip, INSERT),
        )
        self._window = window
        self._free_hidden_memory = free_hidden_memory
        self._unchosen: Zip | None = None
        self._resumes_run = False
        self._blank: Moment | None = None
        """What stands in for the pattern once the tab is closed."""
        self._tracked = pattern
        self.navigator.fit(pattern)

    @property
    def pattern(self) -> Pattern:
        return self.timeline.pattern

    @property
    def name(self) -> str:
        return self.timeline.moment.name

    @property
    def is_busy(self) -> bool:
        """Whether reading cells would block, because the engine is collecting."""
        return store_of(self.pattern.engine).is_collecting

    @property
    def is_closed(self) -> bool:
        return self._blank is not None

    @property
    def is_active(self) -> bool:
        if self.timeline.is_active or self.opening.is_active or self.autosave.is_active:
            return True
        parts = (
            self.inserting,
            self.editor.advancing,
            self.gestures,
            self.findings,
            self.look_ahead,
            self.plugin,
        )
        is_moving = any(part.is_active for part in parts) or self.navigator.is_gliding or self.is_busy
        return self.is_shown and is_moving

    def track_pattern(self) -> None:
        """Bring the camera and the recovery file into line with the pattern."""
        self.autosave.track(self._blank or self.timeline.moment)
        if self._tracked is not self.pattern:
            self._tracked = self.pattern
            self.navigator.keep_up(self.pattern)

    def undo(self) -> None:
        undone = self.timeline.moment
        self.timeline.undo()
        self.editor.follow_undo(undone)
        self._arrive_from(undone)

    def redo(self) -> None:
        left = self.timeline.moment
        self.timeline.redo()
        self.editor.follow_redo(left)
        self._arrive_from(left)

    def _arrive_from(self, left: Moment) -> None:
        if self.timeline.moment.document is not left.document:
            self._start_afresh()

    def wait(self) -> None:
        self.editor.advancing.wait()
        self.timeline.wait()
        if self.is_shown:
            self.inserting.wait()
            self.findings.wait()
            self.plugin.wait()
            self.navigator.finish_glide()
        self.track_pattern()

    # Memory

    def free_own_memory(self) -> bool:
        """Whether anything could be dropped. The look-ahead goes before any history does."""
        return self.look_ahead.free_memory() or self.timeline.drop_history()

    def _free_memory(self) -> bool:
        return self.free_own_memory() or (self.is_shown and self._free_hidden_memory())

    # Leaving and coming back

    def hide(self) -> None:
        with self.messages.reporting_errors():
            self.gestures.release()
        self.is_shown, self._resumes_run = False, self.timeline.is_running
        if self._resumes_run:
            self.timeline.stop()
        self.navigator.finish_glide()
        self.editor.advancing.cancel()
        self.look_ahead.dismiss()
        self.messages.say("")

    def show_in_place_of(self, left: "Tab") -> None:
        self.is_shown = True
        self.editor.take_over(left.editor)
        self.look_ahead.take_over(left.look_ahead)
        own, wanted = self.navigator.camera, left.navigator.camera
        if (own.width, own.height) != (wanted.width, wanted.height):
            self.navigator.resize(self.pattern, wanted.width, wanted.height)
        if self._resumes_run:
            self.timeline.run()
        if self._unchosen:
            self._choose(self._unchosen)

    def close(self, blank: Pattern) -> None:
        """Cancel all work, and start leaving the edits to be offered. They are kept until `empty`."""
        self.track_pattern()
        self._blank, self._resumes_run, self._unchosen = Moment.opening(blank), False, None
        self.timeline.stop()
        self.opening.cancel()
        self._dismiss_work()
        self.track_pattern()
        self.autosave.retry()

    def reopen(self) -> None:
        self._blank, self.was_reopened = None, True
        self.track_pattern()

    def empty(self) -> None:
        """Let go of a closed tab's patterns. Its parts refer to each other, so it may outlast them."""
        assert self._blank is not None
        self.timeline.open(self._blank)
        while self.free_own_memory():
            pass
        self._start_afresh()
        self.track_pattern()

    def join(self) -> None:
        """Wait for the other threads to end, once the timeline has been stopped."""
        self.editor.advancing.close()
        self.findings.close()
        self.plugin.dismiss()
        self.look_ahead.close()
        self.timeline.wait()

    # Another pattern

    def _choose(self, zip: Zip) -> None:
        self._unchosen = None if self.is_shown else zip
        if self.is_shown:
            self._window.choose_from_zip(zip, OPEN)

    def _show(self, moment: Moment) -> None:
        if self.is_shown:
            self._window.prompt_box.finish_fields()  # the notes are those of the pattern being left
        self.track_pattern()  # the edits being left must be on record first
        self.timeline.open(moment)
        self._resumes_run = False
        if self.is_shown:
            self._window.close_picker()
        self._start_afresh()
        self.track_pattern()

    def _start_afresh(self) -> None:
        self._dismiss_work()
        self.editor.start_afresh()
        self.navigator.start_fitting(self.pattern)

    def _dismiss_work(self) -> None:
        self.gestures.cancel()
        self.inserting.cancel()
        self.editor.advancing.cancel()
        self.findings.dismiss()
        self.plugin.dismiss()
        self.look_ahead.dismiss()

"""What belongs to one open pattern. What belongs to the window is in `_session.py`."""

from collections.abc import Callable
from pathlib import Path

from hashlife.engine import store_of
from hashlife.pattern import Pattern
from hashlife.player._identify import Findings
from hashlife.player._messages import Messages
from hashlife.player.ahead._look_ahead import LookAhead
from hashlife.player.editing._editor import Editor
from hashlife.player.editing._gestures import Gestures
from hashlife.player.files._opening import Opening
from hashlife.player.files._writes import Writes
from hashlife.player.plugins._running import RunningPlugin
from hashlife.player.recovery._autosave import Autosave
from hashlife.player.recovery._offer import Offer
from hashlife.player.time._speed import Speed
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Moment
from hashlife.player.view._camera import Camera
from hashlife.player.view._navigator import Navigator


class Tab:
    """A pattern with its history, view, selection and recovery file. It knows nothing of its window."""

    def __init__(
        self,
        pattern: Pattern,
        camera: Camera,
        offer: Offer,
        writes: Writes,
        messages: Messages,
        *,
        soon: Callable[[Callable[[], object]], None],
        on_open: Callable[[], None],
        on_zip: Callable[[Path, tuple[str, ...]], None],
    ) -> None:
        self.timeline: Timeline = Timeline(pattern, messages.add)
        self.navigator: Navigator = Navigator(camera)
        self.editor: Editor = Editor(self.timeline, messages)
        self.gestures: Gestures = Gestures(self.timeline, self.editor, self.navigator, soon)
        self.findings: Findings = Findings()
        self.look_ahead: LookAhead = LookAhead(self.timeline, self.editor, messages)
        self.plugin: RunningPlugin = RunningPlugin(self.timeline, self.editor, messages)
        self.autosave: Autosave = Autosave(self.timeline.moment, offer)
        self.opening: Opening = Opening(
            self.timeline, self.autosave, offer, writes, messages, self._show, on_zip
        )
        self._on_open = on_open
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
    def is_active(self) -> bool:
        parts = (
            self.timeline,
            self.opening,
            self.autosave,
            self.gestures,
            self.findings,
            self.look_ahead,
            self.plugin,
        )
        return any(part.is_active for part in parts) or self.navigator.is_gliding or self.is_busy

    def track_pattern(self) -> None:
        """Bring the camera and the recovery file into line with the pattern."""
        self.autosave.track(self.timeline.moment)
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
        self.opening.wait()
        self.timeline.wait()
        self.findings.wait()
        self.plugin.wait()
        self.look_ahead.wait()
        self.navigator.finish_glide()
        self.track_pattern()

    def join(self) -> None:
        """Wait for the other threads to end, once the timeline has been stopped."""
        self.findings.close()
        self.plugin.close()
        self.look_ahead.close()
        self.timeline.wait()

    def _show(self, moment: Moment) -> None:
        self.track_pattern()  # the edits being left must be on record first
        self.timeline.open(moment)
        self._on_open()
        if moment.pattern:
            self.timeline.stop_at, self.timeline.speed = None, Speed()
        self._start_afresh()
        self.track_pattern()

    def _start_afresh(self) -> None:
        self.gestures.cancel()
        self.findings.dismiss()
        self.plugin.dismiss()
        self.look_ahead.dismiss()
        self.editor.start_afresh()
        self.navigator.start_fitting(self.pattern)

"""What belongs to one open pattern. What belongs to the window is in `_session.py`."""

from collections.abc import Callable

from hashlife.engine import store_of
from hashlife.pattern import Pattern
from hashlife.player._identify import Findings
from hashlife.player.editing._editor import Editor
from hashlife.player.editing._gestures import Gestures
from hashlife.player.files._opening import Opening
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
        *,
        say: Callable[[str], None],
        soon: Callable[[Callable[[], object]], None],
        on_open: Callable[[], None],
    ) -> None:
        self.timeline: Timeline = Timeline(pattern, say)
        self.navigator: Navigator = Navigator(camera)
        self.editor: Editor = Editor(self.timeline, say)
        self.gestures: Gestures = Gestures(self.timeline, self.editor, self.navigator, soon)
        self.findings: Findings = Findings()
        self.autosave: Autosave = Autosave(self.timeline.moment, offer)
        self.opening: Opening = Opening(self.timeline, self.autosave, say, self._show)
        self._on_open = on_open
        self._tracked = pattern
        self.navigator.fit(pattern)

    @property
    def pattern(self) -> Pattern:
        return self.timeline.pattern

    @property
    def is_busy(self) -> bool:
        """Whether reading cells would block, because the engine is collecting."""
        return store_of(self.pattern.engine).is_collecting

    @property
    def is_active(self) -> bool:
        parts = self.timeline, self.opening, self.autosave, self.findings
        return any(part.is_active for part in parts) or self.navigator.is_gliding or self.is_busy

    def track_pattern(self) -> None:
        """Bring the camera and the recovery file into line with the pattern."""
        self.autosave.track(self.timeline.moment)
        if self._tracked is not self.pattern:
            self._tracked = self.pattern
            self.navigator.keep_up(self.pattern)

    def travel(self, step: Callable[[], None]) -> None:
        """Undo or redo, which may lead into another document."""
        document = self.timeline.moment.document
        step()
        if self.timeline.moment.document is not document:
            self._start_afresh()

    def wait(self) -> None:
        self.opening.wait()
        self.timeline.wait()
        self.findings.wait()
        self.navigator.finish_glide()
        self.track_pattern()

    def join(self) -> None:
        """Wait for the other threads to end, once the timeline has been stopped."""
        self.findings.close()
        self.timeline.wait()

    def _show(self, moment: Moment) -> None:
        self.track_pattern()  # the edits being left must be on record first
        self.timeline.open(moment)
        self._on_open()
        if moment.pattern:
            self.timeline.stop_at, self.timeline.speed = None, Speed()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.gestures.release()
        self.findings.dismiss()
        self.editor.selection = self.editor.floating = None
        self.navigator.start_fitting(self.pattern)

"""The parts behind a player, and the commands that take more than one of them."""

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import parse_count
from hashlife.engine import store_of
from hashlife.pattern import Pattern
from hashlife.player._identify import Inquirer
from hashlife.player._prompt import Dialogue
from hashlife.player._tasks import describe_error
from hashlife.player.editing._cells import Cell, spanning
from hashlife.player.editing._editor import Workbench
from hashlife.player.editing._gestures import Gestures
from hashlife.player.files._picker import Browser
from hashlife.player.files._saving import Files
from hashlife.player.time._history import Moment
from hashlife.player.time._speed import Speed
from hashlife.player.time._timeline import TimeMachine
from hashlife.player.view._camera import Camera, Pixel
from hashlife.player.view._navigator import Navigator, Velocity

_MAX_LINE_LENGTH = 2**17


def _as_line(text: str) -> str:
    """Longer than any box takes. The clipboard may hold a pattern of many megabytes."""
    return "".join(filter(str.isprintable, text.strip()[:_MAX_LINE_LENGTH]))


class Session:
    def __init__(self, pattern: Pattern) -> None:
        self.message = ""
        self.has_error = False
        self.time: TimeMachine = TimeMachine(pattern, self.say)
        self.navigator: Navigator = Navigator(Camera(width=1280, height=720))
        self.bench: Workbench = Workbench(self.time, self.say)
        self.gestures = Gestures(self.time, self.bench, self.navigator, self.soon)
        self.dialogue = Dialogue()
        self.files: Files = Files(self.time, self.dialogue, say=self.say, show=self._show)
        self.inquirer = Inquirer()
        self.picker: Browser | None = None
        self.panels = {"grid", "graph", "minimap"}
        self.clipboard = ""
        self.is_closed = False
        self._postponed: deque[Callable[[], object]] = deque()
        self._tracked = pattern
        self._is_catching_up = False
        self._warned_at_revision: int | None = None
        self.navigator.fit(pattern)

    def say(self, message: str) -> None:
        self.message, self.has_error = message, False

    def complain(self, message: str) -> None:
        self.message, self.has_error = message, True

    @contextlib.contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.complain(describe_error(error))

    # Keeping time

    @property
    def is_busy(self) -> bool:
        return store_of(self.time.pattern.engine).is_collecting

    @property
    def is_active(self) -> bool:
        if self.is_closed:
            return False
        is_moving = self.time.is_active or self.navigator.is_gliding or self.is_busy
        is_previewing = self.picker is not None and self.picker.previews.is_active
        is_working = self.files.is_active or self.inquirer.is_active
        return is_moving or is_previewing or is_working or bool(self._postponed)

    def soon(self, action: Callable[[], object]) -> None:
        """Do something that reads the tree: now, or in its turn once the engine has finished collecting."""
        if self._is_catching_up:  # part of an action whose turn it is
            action()
        else:
            self._postponed.append(action)
            self._catch_up()

    def _catch_up(self, *, may_block: bool = False) -> None:
        self._is_catching_up = True
        try:
            while self._postponed and (may_block or not self.is_busy):
                with self.reporting_errors():
                    self._postponed.popleft()()
        finally:
            self._is_catching_up = False
        self.track_pattern()

    def track_pattern(self) -> None:
        """Bring the camera and the recovery file into line with the pattern."""
        self.files.recovery.track(self.time.moment)
        if self._tracked is not self.time.pattern:
            self._tracked = self.time.pattern
            self.navigator.keep_up(self.time.pattern)

    def update(self, pointer: Pixel | None) -> None:
        self._catch_up()
        updates = self.time.update, self.files.update, self.inquirer.update
        for update in (*updates, self.track_pattern, self.files.recovery.update):
            with self.reporting_errors():
                update()
        self.navigator.glide()
        if self.picker:
            self.picker.previews.update()
        if not self.is_busy:
            with self.reporting_errors():
                self.bench.float_to(self.aim(pointer))

    def wait(self) -> None:
        self._catch_up(may_block=True)
        self.files.wait()
        self.time.wait()
        self.inquirer.wait()
        self.navigator.finish_glide()
        self.track_pattern()

    def quit(self) -> None:
        """Stay open, once, if edits would be lost."""
        try:
            self._keep_edits()
        except Exception as error:
            if self._warned_at_revision != self.time.revision:
                self._warned_at_revision = self.time.revision
                self.complain(f"{describe_error(error)}. Save elsewhere, or quit again to go anyway.")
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
            self.files.recovery.release()
        self.inquirer.close()
        self.time.wait()

    def _keep_edits(self) -> None:
        self.time.stop()
        self._catch_up(may_block=True)
        try:
            self.files.wait(for_loading=False)
        finally:
            self.track_pattern()
            self.files.recovery.flush()

    def escape(self) -> None:
        """Put an end to one thing, the most pressing first."""
        if panel := next((panel for panel in ("help", "notes") if panel in self.panels), None):
            self.toggle(panel)
        elif self.inquirer.lines:
            self.inquirer.dismiss()
        elif self.bench.floating is not None:
            self.bench.floating = None
        elif self.time.is_running or self.time.is_behind:
            self.stop()
        elif self.bench.selection:
            self.soon(lambda: self.bench.select(None))
        elif self.files.recovery.offer:
            self.files.recovery.dismiss()

    # Time

    def stop(self) -> None:
        if self.time.is_behind and not self.time.is_running:
            self.say("Jump cancelled")
        self.time.stop()

    def reset(self) -> None:
        self.time.reset()
        if not self.navigator.velocity:
            # The camera may be 2^100 cells from where the pattern started.
            self.navigator.start_fitting(self.time.pattern)

    def travel(self, step: Callable[[], None]) -> None:
        """Undo or redo, which may lead into another pattern."""
        document = self.time.moment.document
        step()
        if self.time.moment.document is not document:
            self._start_afresh()

    def ask_generation(self) -> None:
        hint = "Such as 1000, 1e12 or 2^100. Enter goes, Esc closes."
        self.dialogue.ask("Go to generation", hint, lambda text: self.time.go_to(parse_count(text)))

    # Edits

    def aim(self, pointer: Pixel | None) -> Cell:
        """The cell under the pointer, or else in the middle."""
        return self.navigator.camera.cell_at(pointer or self.navigator.middle)

    def ask_rule(self) -> None:
        def accept(text: str) -> None:
            if self.is_busy:
                self.soon(lambda: self.bench.change_rule(text))
            else:
                self.bench.change_rule(text)  # so that a mistake stays in the box

        hint = f"Now {self.time.pattern.rule}. Such as B36/S23, or B3/S23:T100,100 for a wrapped grid."
        self.dialogue.ask("Rule", hint, accept)

    def copy(self, write: Callable[[str], None] | None, *, cut: bool = False) -> None:
        self.clipboard = self.bench.copy()
        if write:
            write(self.clipboard)
        self.say("Cut" if cut else "Copied")
        if cut:
            self.bench.delete()

    def paste(self, text: str, pointer: Pixel | None) -> None:
        if self.dialogue.prompt:
            self.dialogue.type(_as_line(text))
        elif self.picker:
            self.picker.type(_as_line(text))
        else:
            self.soon(lambda: self._start_paste(text, pointer))

    def _start_paste(self, text: str, pointer: Pixel | None) -> None:
        self.bench.start_paste(text)
        self.bench.float_to(self.aim(pointer))

    def fill_randomly(self) -> None:
        camera = self.navigator.camera
        corners = (camera.width // 4, camera.height // 4), (camera.width * 3 // 4, camera.height * 3 // 4)
        self.bench.fill_randomly(spanning(*map(camera.cell_at, corners)))

    def clear(self) -> None:
        self.files.clear()
        self.bench.choose("draw")
        self.say("Drag to draw cells, then Run. Z undoes.")

    # The view

    def close_up(self, pointer: Pixel | None) -> None:
        if not self.navigator.close_up(self.time.pattern, pointer):
            self.say("No live cells in view")

    def toggle(self, panel: str) -> None:
        self.panels ^= {panel}

    # Questions

    def identify(self) -> None:
        self.panels -= {"help", "notes"}  # they would cover the answer
        self.inquirer.ask(self.time.pattern, self.bench.selection)

    def toggle_following(self) -> None:
        if self.navigator.velocity:
            self.navigator.velocity = None
            self.say("No longer following")
            return
        pattern, selection = self.time.pattern, self.bench.selection
        box = (pattern.crop(selection) if selection else pattern).bbox

        def start(velocity: Velocity | None) -> None:
            if not (velocity and box):
                raise ArgumentError("that is not a spaceship. Select one, with nothing else, to follow it")
            self.bench.select(None)  # it would be left behind
            self.navigator.start_following(velocity, box, pattern.generation)
            self.navigator.keep_up(self.time.pattern)  # a run may have gone on meanwhile
            self.say("Following. J stops.")

        self.inquirer.ask(pattern, selection, start)

    # Other patterns

    def pick(self, folder: Path | None = None) -> None:
        self.time.stop()
        self.picker = Browser(folder)

    def press_in_picker(self, picker: Browser, key: str) -> None:
        if key == "escape":
            self.picker = None
        elif path := picker.press(key):
            self.picker = None
            self.files.open(str(path))
        self.files.folder = picker.folder or self.files.folder

    def _show(self, moment: Moment) -> None:
        self.track_pattern()  # the edits being left must be on record first
        self.time.open(moment)
        self.picker = None
        if moment.pattern:
            self.time.stop_at, self.time.speed = None, Speed()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.gestures.release()
        self.inquirer.dismiss()
        self.bench.selection = self.bench.floating = None
        self.navigator.start_fitting(self.time.pattern)

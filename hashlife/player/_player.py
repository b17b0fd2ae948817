"""The Player: all that a frontend shows, and all that it can ask for. The work is done by its parts."""

import os
from collections.abc import Callable

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife._support.text import printable
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.player import _status
from hashlife.player._prompt import Prompt
from hashlife.player._protocols import Editor, Picker, Timeline
from hashlife.player._session import Session
from hashlife.player.commands._command import COMMANDS, Command, command_for
from hashlife.player.editing import _cells
from hashlife.player.editing._gestures import Button
from hashlife.player.time._speed import WATCHING_LEVEL
from hashlife.player.view._camera import Camera, Pixel

# These leave a prompt or the picker open. Any other command closes them.
_UNOBTRUSIVE = ("paste", "quit", "theme", "dismiss")
_KEYS_WHILE_TYPING = ("ctrl+v", "ctrl+q", "ctrl+e", "ctrl+o", "ctrl+shift+o")


class Player:
    """A pattern being watched and edited. It opens paused, with the whole pattern in view.

    With no `pattern` it opens the picker over an empty plane in `engine`. With `stop_at` it starts running at
    10 generations a second, and stops at exactly that generation.

    A frontend passes on input, then calls `update`, and draws if that returns True. It keeps calling `update`
    while `is_active`, and returns once `is_closed`. Use a player from one thread; it steps, loads and saves
    on others, so only `wait` and `close` block. Whatever goes wrong with input becomes `message`.
    """

    def __init__(
        self, pattern: Pattern | None = None, *, engine: Engine | None = None, stop_at: int | None = None
    ) -> None:
        self.pointer: Pixel | None = None
        """The pixel under the mouse, if there is one."""
        self.theme = Theme.dark()
        self.read_clipboard: Callable[[], str] | None = None
        """Set by a frontend that can reach the system's clipboard. Otherwise the player keeps its own."""
        self.write_clipboard: Callable[[str], None] | None = None
        """Likewise. The text is ASCII."""
        self.take_screenshot: Callable[[], bytes] | None = None
        """Set by a frontend that can give its picture as a PNG file's bytes. `update` calls it."""
        self._session: Session = Session(Pattern(engine=engine) if pattern is None else pattern)
        self._shown: tuple[object, ...] = ()
        if pattern is None:
            self._session.pick()
        if stop_at is not None:
            if stop_at < self.pattern.generation:
                raise ArgumentError("a run cannot stop before the generation that it starts at")
            time = self._session.time
            time.stop_at, time.speed.level = stop_at, WATCHING_LEVEL
            if stop_at > self.pattern.generation:
                time.run()

    # What to show

    @property
    def pattern(self) -> Pattern:
        """The generation to draw. It stays the same until a jump is complete."""
        return self._session.time.pattern

    @property
    def camera(self) -> Camera:
        """The part of the plane in view. It can be set."""
        return self._session.navigator.camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._session.navigator.place(camera)

    @property
    def editor(self) -> Editor:
        """The tool, the selection and the paste preview."""
        return self._session.bench

    @property
    def timeline(self) -> Timeline:
        """The scrub bar and the population graph."""
        return self._session.time

    @property
    def picker(self) -> Picker | None:
        """The list of patterns to choose from, while it is open."""
        return self._session.picker

    @property
    def prompt(self) -> Prompt | None:
        """The question being asked, if any. Keys go to it until Enter or Escape."""
        return self._session.dialogue.prompt

    @property
    def message(self) -> str:
        """A line for the user, or "". It can be set, as information. The next key or click clears it."""
        return self._session.message

    @message.setter
    def message(self, message: str) -> None:
        self._session.say(printable(message))

    @property
    def has_error(self) -> bool:
        """Whether `message` is an error, rather than information."""
        return self._session.has_error

    def show_error(self, message: str) -> None:
        """Set `message`, as an error."""
        self._session.complain(printable(message))

    @property
    def offer(self) -> str:
        """A line that offers to restore unsaved edits, or "". It takes no keys."""
        return self._session.files.recovery.offer

    @property
    def border(self) -> Rect | None:
        """The cells of a bounded grid. A width or height of 0 means that it has no end that way."""
        return _cells.border(self.pattern)

    @property
    def pointed_cell(self) -> tuple[int, int] | None:
        """The cell under `pointer`."""
        return self.pointer and self.camera.cell_at(self.pointer)

    @property
    def speed(self) -> str:
        """The pace of a run, such as "10/s" or "2^5/frame"."""
        return str(self._session.time.speed)

    @property
    def stop_at(self) -> int | None:
        """The generation at which a run stops by itself."""
        return self._session.time.stop_at

    @property
    def is_running(self) -> bool:
        """Whether one step follows another."""
        return self._session.time.is_running

    @property
    def progress(self) -> float | None:
        """The fraction done of a jump that is slow enough to notice, else None."""
        return self._session.time.progress

    @property
    def shows_grid(self) -> bool:
        """Whether to draw lines between cells that are big enough."""
        return "grid" in self._session.panels

    @property
    def shows_help(self) -> bool:
        """Whether to list `COMMANDS`."""
        return "help" in self._session.panels

    @property
    def shows_notes(self) -> bool:
        """Whether to show `notes`."""
        return "notes" in self._session.panels

    @property
    def shows_graph(self) -> bool:
        """Whether to draw `timeline.graph()`."""
        return "graph" in self._session.panels

    @property
    def shows_minimap(self) -> bool:
        """Whether to draw the whole pattern small, with the view marked on it."""
        return "minimap" in self._session.panels

    @property
    def notes(self) -> tuple[str, ...]:
        """The pattern's name, author and comments, as printable lines."""
        return _status.notes(self.pattern)

    @property
    def findings(self) -> tuple[str, ...]:
        """What the identify command has found so far, as printable lines. Escape clears them."""
        return self._session.inquirer.lines

    @property
    def title(self) -> str:
        """The pattern's name, a star if it has unsaved edits, and its generation."""
        return _status.title(self.pattern, is_unsaved=self.editor.has_unsaved_edits)

    def status(self, *, max_digits: int = 30) -> dict[str, str]:
        """The status line, as labels and their values. Numbers of more than `max_digits` are abbreviated."""
        navigator = self._session.navigator
        fitting = " (follow)" if navigator.velocity else " (fit)" if navigator.keeps_fitting else ""
        status = {
            "Generation": abbreviated(self.pattern.generation, max_digits=max_digits),
            "Population": abbreviated(self.pattern.population, max_digits=max_digits),
            "Speed": self.speed,
            "Scale": _status.scale(self.camera) + fitting,
            "Rule": str(self.pattern.rule),
            "Memory": _status.memory(self.pattern.engine),
        }
        if cell := self.pointed_cell:
            status["Cell"] = ", ".join(abbreviated(number, max_digits=max_digits) for number in cell)
        return status

    # Input

    def press(self, key: str) -> None:
        """Act on a key: a character as typed ("g", "+"), or a name ("enter", "space", "left", "ctrl+r")."""
        key = "space" if key == " " else key
        session = self._session
        session.say("")
        is_for_box = key not in _KEYS_WHILE_TYPING
        with session.reporting_errors():
            if self.prompt and is_for_box:
                session.dialogue.press(key)
            elif session.picker and is_for_box:
                session.press_in_picker(session.picker, key)
            elif key == "escape":
                session.escape()
            elif key == "enter" and self.editor.floating is not None:
                session.gestures.paste_at(session.aim(self.pointer))
            elif command := command_for(key, self):
                self.perform(command.name)
            session.track_pattern()

    def perform(self, name: str) -> None:
        """Carry out the command of that name, if it is available."""
        command = next((command for command in COMMANDS if command.name == name), None)
        if command is None:
            raise ArgumentError(f"there is no command named {name!r}")
        session = self._session
        session.say("")
        if name not in _UNOBTRUSIVE and command.is_available(self):
            session.picker = session.dialogue.prompt = None
        if command._reads_tree:
            session.soon(lambda: self._carry_out(command))
        else:
            self._carry_out(command)

    def _carry_out(self, command: Command) -> None:
        if command.is_available(self):
            with self._session.reporting_errors():
                command._action(self)
                self._session.track_pattern()
            if self.prompt or self.picker:
                self._session.panels.discard("help")

    def pointer_down(self, pixel: Pixel, *, button: Button = "left") -> None:
        """A button was pressed on the picture. The left one uses the tool; the others drag the view."""
        self.pointer, self.message = pixel, ""
        with self._session.reporting_errors():
            if self._session.gestures.press(pixel, button):
                self.perform("close_up")

    def pointer_move(self, pixel: Pixel) -> None:
        """The pointer has moved, with or without a button down."""
        self.pointer = pixel
        with self._session.reporting_errors():
            self._session.gestures.move(pixel)

    def pointer_up(self, pixel: Pixel) -> None:
        """The button was released."""
        self.pointer_move(pixel)
        self._session.gestures.release()

    def paste(self, text: str) -> None:
        """Take pasted text: into the prompt or the picker if one is open, or else as cells to place."""
        with self._session.reporting_errors():
            self._session.paste(text, self.pointer)

    def open(self, path_or_name: str | os.PathLike[str]) -> None:
        """Start loading a file or a bundled pattern. Unsaved edits are kept for recovery."""
        with self._session.reporting_errors():
            self._session.files.open(os.fsdecode(path_or_name))

    def open_text(self, text: str) -> None:
        """As `open`, for a pattern's text."""
        with self._session.reporting_errors():
            self._session.files.open_text(text)

    def go_to(self, generation: int) -> None:
        """Stop running and set out for a generation. One before `timeline.first` raises `ArgumentError`.

        Calls in a row, as in scrubbing, are undone together.
        """
        self._session.time.go_to(generation, gesture="scrub")

    def pan(self, right: float, down: float) -> None:
        """Drag the picture by so many pixels."""
        self._session.navigator.pan(right, down)

    def zoom(self, octaves: float, *, at: Pixel | None = None) -> None:
        """Glide to a view 2^`octaves` times as big, around the pixel `at` or the middle.

        From afar, zooming in homes on a live cell nearby, and calls in quick succession gather speed.
        """
        with self._session.reporting_errors():
            self._session.navigator.zoom(self.pattern, octaves, at)

    def resize(self, width: int, height: int) -> None:
        """Say how many pixels the picture has."""
        self._session.navigator.resize(self.pattern, width, height)

    # The frontend's loop

    @property
    def is_active(self) -> bool:
        """Whether anything will change without further input."""
        return self._session.is_active

    @property
    def is_busy(self) -> bool:
        """Whether reading cells would block, because the engine is collecting. Redraw the last picture."""
        return self._session.is_busy

    @property
    def is_closed(self) -> bool:
        """Whether the user has quit."""
        return self._session.is_closed

    def update(self) -> bool:
        """Move on with all that is under way. True if anything to show has changed since the last call."""
        session, editor = self._session, self.editor
        if not self.is_closed:
            session.update(self.pointer)
        picker = session.picker
        shown = (
            (session.time.revision, session.time.goal, self.speed, self.is_running, self.progress),
            (self.camera, session.navigator.keeps_fitting, self.theme, self.pointed_cell, self.is_busy),
            (self.message, self.has_error, self.prompt, self.offer, frozenset(session.panels)),
            (self.findings, session.navigator.velocity),
            (editor.tool, editor.state, editor.selection, editor.has_unsaved_edits, session.bench.revision),
            picker and (picker, picker.title, picker.filter, picker.index, picker.error),
            picker and picker.previews.revision,
        )
        has_changed, self._shown = shown != self._shown, shown
        return has_changed

    def wait(self) -> None:
        """Block until all that was asked for is done, and a run has reached `stop_at`. Raises any failure."""
        self._session.wait()

    def close(self) -> None:
        """Cancel any jump, and leave unsaved edits in a recovery file."""
        self._session.close()

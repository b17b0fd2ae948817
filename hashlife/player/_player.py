"""The Player: all that a frontend shows, and all that it can ask for."""

import contextlib
from collections.abc import Callable, Iterator

import attrs

from hashlife._errors import ArgumentError, HashlifeError
from hashlife._limits import MAX_GENERATIONS_LOG2
from hashlife._numbers import abbreviated, parse_count
from hashlife._text import printable
from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.player._camera import Camera, Pixel
from hashlife.player._commands import COMMANDS
from hashlife.player._navigator import Navigator
from hashlife.player._prompt import Prompt, edited
from hashlife.player._timeline import Timeline

_NUDGES_PER_VIEW = 12


class Player:
    """A pattern being watched. It opens paused, with the whole pattern in view.

    A frontend passes on input (`press`, `perform`, `pan`, `zoom`, `resize`), then calls `update`, and draws
    if that returns True. It keeps calling `update` while `is_active`, and returns once `is_closed`. Use a
    player from one thread; it steps on another, so only `wait` and `close` block.
    """

    def __init__(self, pattern: Pattern) -> None:
        self.pointer: Pixel | None = None
        """The pixel under the mouse, kept up to date by a frontend that has one."""
        self.theme = Theme()
        self._timeline: Timeline = Timeline(pattern)
        self._navigator: Navigator = Navigator(Camera(width=1280, height=720))
        self._navigator.fit(pattern)
        self._message = ""
        self._question: tuple[Prompt, Callable[[str], None]] | None = None
        self._shows_grid = True
        self._shows_help = False
        self._is_closed = False
        self._followed = pattern
        self._shown: tuple[object, ...] = ()

    # What to show

    @property
    def pattern(self) -> Pattern:
        """The generation to draw. It stays the same until a jump is complete."""
        return self._timeline.pattern

    @property
    def camera(self) -> Camera:
        """The part of the plane in view. It can be set."""
        return self._navigator.camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._navigator.place(camera)

    @property
    def step_log2(self) -> int:
        """A step is 2 to this power generations."""
        return self._timeline.step_log2

    @property
    def is_running(self) -> bool:
        """Whether one step follows another until the user stops."""
        return self._timeline.is_running

    @property
    def progress(self) -> float | None:
        """The fraction done of a jump that is slow enough to notice, else None."""
        return self._timeline.progress

    @property
    def message(self) -> str:
        """A line for the user, such as an error, or "". The next key or command clears it."""
        return self._message

    @property
    def prompt(self) -> Prompt | None:
        """The question being asked, if any. Keys go to it until Enter or Escape."""
        return self._question[0] if self._question else None

    @property
    def shows_grid(self) -> bool:
        """Whether to draw lines between cells that are big enough."""
        return self._shows_grid

    @property
    def shows_help(self) -> bool:
        """Whether to list `COMMANDS`."""
        return self._shows_help

    @property
    def title(self) -> str:
        """The pattern's name and its generation."""
        name = printable(self.pattern.name) or "Untitled"
        return f"{name} - generation {abbreviated(self.pattern.generation)}"

    def status(self, *, max_digits: int = 30) -> dict[str, str]:
        """The status line, as labels and their values. Numbers of more than `max_digits` are abbreviated."""
        fitting = " (fit)" if self._navigator.keeps_fitting else ""
        return {
            "Generation": abbreviated(self.pattern.generation, max_digits=max_digits),
            "Population": abbreviated(self.pattern.population, max_digits=max_digits),
            "Step": f"2^{self.step_log2}" if self.step_log2 else "1",
            "Scale": _describe_scale(self.camera) + fitting,
            "Rule": str(self.pattern.rule),
        }

    # Input

    def press(self, key: str) -> None:
        """Act on a key: a character as typed ("g", "+"), or a name ("enter", "space", "left", "ctrl+r")."""
        key = "space" if key == " " else key
        self._message = ""
        if self._question and not key.startswith("ctrl+"):
            self._answer(key, *self._question)
        elif self._shows_help and key == "escape":
            self._shows_help = False
        else:
            # A capital that is no command's key acts as its small letter, for the sake of Caps Lock.
            bound = [command for command in COMMANDS if key in command.keys]
            bound = bound or [command for command in COMMANDS if key.lower() in command.keys]
            if available := [command for command in bound if command.is_available(self)]:
                self.perform(available[0].name)

    def perform(self, name: str) -> None:
        """Carry out the command of that name, if it is available. Whatever goes wrong becomes `message`."""
        command = next((command for command in COMMANDS if command.name == name), None)
        if command is None:
            raise ArgumentError(f"there is no command named {name!r}")
        self._message = ""
        if command.is_available(self):
            with self._reporting_errors():
                command._action(self)
                self._follow()

    def go_to(self, generation: int) -> None:
        """Stop running and set out for a generation. One before the first raises `ArgumentError`."""
        self._timeline.go_to(generation)

    def pan(self, right: float, down: float) -> None:
        """Drag the picture by so many pixels."""
        self._navigator.pan(right, down)

    def zoom(self, octaves: float, *, at: Pixel | None = None) -> None:
        """Glide to a view 2^`octaves` times as big, around the pixel `at` or the middle.

        From afar, zooming in homes on a live cell nearby, and calls in quick succession gather speed.
        """
        with self._reporting_errors():
            self._navigator.zoom(self.pattern, octaves, at)

    def resize(self, width: int, height: int) -> None:
        """Say how many pixels the picture has."""
        self._navigator.resize(self.pattern, width, height)

    # The frontend's loop

    @property
    def is_active(self) -> bool:
        """Whether anything will change without further input."""
        return self._timeline.is_active or self._navigator.is_gliding

    @property
    def is_closed(self) -> bool:
        """Whether the user has quit."""
        return self._is_closed

    def update(self) -> bool:
        """Move on with stepping and zooming. True if anything to show has changed since the last call."""
        with self._reporting_errors():
            self._timeline.update()
            self._follow()
        self._navigator.glide()
        shown = (
            *(id(self.pattern), self.pattern.generation, self.step_log2, self.is_running, self.progress),
            *(self.camera, self._navigator.keeps_fitting, self.theme),
            *(self.message, self.prompt, self.shows_grid, self.shows_help),
        )
        has_changed, self._shown = shown != self._shown, shown
        return has_changed

    def wait(self) -> None:
        """Block until the steps and zooms asked for so far are done. A failed step raises its error."""
        self._timeline.wait()
        self._navigator.finish_glide()
        self._follow()

    def close(self) -> None:
        """Cancel any jump, and wait for its thread to end."""
        self._is_closed = True
        self._timeline.stop()
        self._timeline.wait()

    # What the commands do

    def _stop(self) -> None:
        if self._timeline.is_behind and not self.is_running:
            self._message = "Jump cancelled"
        self._timeline.stop()

    def _reset(self) -> None:
        self._timeline.reset()
        # The camera may be 2^100 cells from where the pattern started.
        self._navigator.keeps_fitting = True
        self._navigator.fit(self.pattern)

    def _change_step(self, change: int) -> None:
        self._timeline.step_log2 = min(self.step_log2 + change, MAX_GENERATIONS_LOG2)

    def _ask_generation(self) -> None:
        prompt = Prompt(label="Go to generation", hint="Such as 1000, 1e12 or 2^100. Enter goes, Esc closes.")
        self._question = prompt, lambda text: self.go_to(parse_count(text))
        self._shows_help = False

    def _answer(self, key: str, prompt: Prompt, accept: Callable[[str], None]) -> None:
        if key == "escape" or (key == "enter" and not prompt.text.strip()):
            self._question = None
        elif key == "enter":
            try:
                accept(prompt.text)
                self._question = None
            except HashlifeError as error:
                self._question = attrs.evolve(prompt, error=_describe_error(error)), accept
        else:
            self._question = edited(prompt, key), accept

    def _close_up(self) -> None:
        if not self._navigator.close_up(self.pattern, self.pointer):
            self._message = "No live cells in view"

    def _nudge(self, right: int, down: int) -> None:
        pixels = max(1, min(self.camera.width, self.camera.height) // _NUDGES_PER_VIEW)
        self.pan(right * pixels, down * pixels)

    def _toggle_grid(self) -> None:
        self._shows_grid = not self._shows_grid

    def _toggle_help(self) -> None:
        self._shows_help = not self._shows_help

    def _follow(self) -> None:
        if self._followed is not self.pattern:
            self._followed = self.pattern
            self._navigator.follow(self.pattern)

    @contextlib.contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._message = _describe_error(error)


def _describe_error(error: Exception) -> str:
    text = printable(str(error) if isinstance(error, HashlifeError) else f"{type(error).__name__}: {error}")
    return text[:1].upper() + text[1:]


def _describe_scale(camera: Camera) -> str:
    """Cells to pixels, as on a map."""
    if camera.scale_log2 >= 10:
        return f"2^{round(camera.scale_log2, 1):g}:1"
    cells = float(camera.cells_per_pixel)
    return f"{round(cells, 1):g}:1" if cells >= 1 else f"1:{round(1 / cells, 1):g}"

"""The Player: all that a frontend shows, and all that it can ask for. The work is done by its parts."""

import operator
import os
from collections.abc import Callable

from hashlife._support.errors import ArgumentError
from hashlife._support.rect import Rect
from hashlife._support.text import printable
from hashlife.engine import Engine
from hashlife.formats._reading import Reading
from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.player import _status
from hashlife.player._changes import snapshot
from hashlife.player._session import Session
from hashlife.player.boxes._prompt import Prompt
from hashlife.player.commands import _dispatch, _key_presses
from hashlife.player.commands._command import Command
from hashlife.player.commands._edit import paste
from hashlife.player.commands._states import choose_state
from hashlife.player.commands._table import all_commands
from hashlife.player.editing._states import state_names
from hashlife.player.editing.pointer._gestures import Button
from hashlife.player.protocols._editor import Editor
from hashlife.player.protocols._look_ahead import LookAhead
from hashlife.player.protocols._picker import Picker
from hashlife.player.protocols._tabs import Tabs
from hashlife.player.protocols._timeline import Timeline
from hashlife.player.view._camera import Camera, Pixel
from hashlife.player.view._extent import border


class Player:
    """A pattern being watched and edited. It opens paused, with the whole pattern in view.

    With no `pattern` it opens the picker, which is the list of patterns to choose from, over an empty plane
    in `engine`. With `stop_at` it starts running at 10 generations a second, and stops at exactly that
    generation. A `stop_at` that is before the pattern's generation raises `ArgumentError`.

    A frontend passes on input, then calls `update`, and draws if that returns True. It keeps calling `update`
    while `is_active`, and returns once `is_closed`. Use a player from one thread; it steps, loads and saves
    on others, so only `wait` and `close` block. Whatever goes wrong with the user's input becomes `message`.

    A pixel is a pair (x, y), counted from the top left of the picture, which is the part of the window or
    terminal that shows cells.
    """

    def __init__(
        self, pattern: Pattern | None = None, *, engine: Engine | None = None, stop_at: int | None = None
    ) -> None:
        self._session: Session = Session(Pattern(engine=engine) if pattern is None else pattern)
        self._shown: object = None
        if pattern is None:
            self._session.open_picker()
        if stop_at is not None:
            if stop_at < self.pattern.generation:
                raise ArgumentError("a run cannot stop before the generation that it starts at")
            self._session.tab.timeline.run_until(stop_at)

    # What a frontend sets

    @property
    def pointer(self) -> Pixel | None:
        """The pixel under the mouse, or None. Set it to None when the mouse leaves the picture."""
        return self._session.pointer

    @pointer.setter
    def pointer(self, pointer: Pixel | None) -> None:
        self._session.pointer = pointer

    @property
    def theme(self) -> Theme:
        """The colours to draw in. It can be set."""
        return self._session.theme

    @theme.setter
    def theme(self, theme: Theme) -> None:
        self._session.theme = theme

    @property
    def read_clipboard(self) -> Callable[[], str] | None:
        """A function that gives the text on the system's clipboard, if the frontend has set one.

        While it is None, the player pastes from a clipboard of its own.
        """
        return self._session.read_clipboard

    @read_clipboard.setter
    def read_clipboard(self, read_clipboard: Callable[[], str] | None) -> None:
        self._session.read_clipboard = read_clipboard

    @property
    def write_clipboard(self) -> Callable[[str], None] | None:
        """A function that puts text on the system's clipboard, if the frontend has set one."""
        return self._session.write_clipboard

    @write_clipboard.setter
    def write_clipboard(self, write_clipboard: Callable[[str], None] | None) -> None:
        self._session.write_clipboard = write_clipboard

    @property
    def take_screenshot(self) -> Callable[[], bytes] | None:
        """A function that gives the window as a PNG file's bytes, if the frontend has set one.

        The command "screenshot" is available only then. The function is called from within `update`.
        """
        return self._session.take_screenshot

    @take_screenshot.setter
    def take_screenshot(self, take_screenshot: Callable[[], bytes] | None) -> None:
        self._session.take_screenshot = take_screenshot

    # What to show

    @property
    def pattern(self) -> Pattern:
        """The pattern to draw, at the generation on show. During a jump it is the one that was left."""
        return self._session.tab.pattern

    @property
    def camera(self) -> Camera:
        """The part of the plane in view. It can be set."""
        return self._session.tab.navigator.camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._session.tab.navigator.place(camera)

    @property
    def editor(self) -> Editor:
        """The tool, the selection, and the cells that are about to be pasted."""
        return self._session.tab.editor

    @property
    def timeline(self) -> Timeline:
        """The generations that can be reached, their populations, and the pace of a run."""
        return self._session.tab.timeline

    @property
    def look_ahead(self) -> LookAhead:
        """What the pattern will become, to draw faintly behind it."""
        return self._session.tab.look_ahead

    @property
    def tabs(self) -> Tabs:
        """The open patterns. All else here is about the one on show, so ask again after any input."""
        return self._session.tabs

    @property
    def commands(self) -> tuple[Command, ...]:
        """`COMMANDS`, and then the commands that plugins add.

        Plugins are looked for on the disk each time, so do not ask at every frame. No plugin's code runs
        until its command is performed.
        """
        return all_commands()

    @property
    def picker(self) -> Picker | None:
        """The list of patterns to choose from, or None while it is closed."""
        return self._session.picker

    @property
    def prompt(self) -> Prompt | None:
        """The question being asked, or None. Keys go to it until it is answered or Escape closes it."""
        return self._session.prompt_box.prompt

    @property
    def message(self) -> str:
        """A printable line for the user, or "". It can be set. The next key or click clears it."""
        return self._session.messages.text

    @message.setter
    def message(self, message: str) -> None:
        self._session.messages.say(printable(message))

    @property
    def has_error(self) -> bool:
        """Whether `message` is an error, rather than information."""
        return self._session.messages.is_error

    def show_error(self, message: str) -> None:
        """Set `message`, and mark it as an error."""
        self._session.messages.say_error(printable(message))

    @property
    def offer(self) -> str:
        """A line that offers to restore unsaved edits, or "". Keys work as usual while it shows."""
        text = self._session.offer.text
        # In a box, Escape is the box's.
        return f"{text} Esc hides this." if text and not self._session.box else text

    @property
    def border(self) -> Rect | None:
        """The rectangle of the rule's bounded grid, or None on the open plane.

        A width or height of 0 means that the grid has no end that way.
        """
        return border(self.pattern)

    @property
    def pointed_cell(self) -> tuple[int, int] | None:
        """The (x, y) of the cell under `pointer`, or None if there is no pointer."""
        return self._session.pointed_cell

    @property
    def speed(self) -> str:
        """The pace of a run in words, such as "10/s", "2^5/frame", "2^5, 200/s" or "flat out"."""
        return str(self._session.tab.timeline.speed)

    @property
    def stop_at(self) -> int | None:
        """The generation at which a run stops by itself, or None if there is no such generation."""
        return self._session.tab.timeline.stop_at

    @property
    def is_running(self) -> bool:
        """Whether the pattern is running, which is to take one step after another until it is stopped."""
        return self._session.tab.timeline.is_running

    @property
    def progress(self) -> float | None:
        """The fraction done of a jump or a step that is slow enough to notice, or else None."""
        return self._session.tab.timeline.progress

    @property
    def shows_grid(self) -> bool:
        """Whether to draw lines between cells that are big enough."""
        return "grid" in self._session.panels

    @property
    def shows_help(self) -> bool:
        """Whether to show the help, which lists `COMMANDS` and their keys."""
        return "help" in self._session.panels

    @property
    def shows_hint(self) -> bool:
        """Whether to state Life's rule, for someone who has never used the viewer."""
        return "hint" in self._session.panels

    @property
    def shows_notes(self) -> bool:
        """Whether to show `notes`."""
        return "notes" in self._session.panels

    @property
    def shows_graph(self) -> bool:
        """Whether to draw a graph of the population, from `timeline.graph()`."""
        return "graph" in self._session.panels

    @property
    def shows_minimap(self) -> bool:
        """Whether to draw the whole pattern small, with the view marked on it."""
        return "minimap" in self._session.panels

    @property
    def shows_palette(self) -> bool:
        """Whether to list `state_names`, in their colours, with `editor.state` marked."""
        return "palette" in self._session.panels

    @property
    def state_names(self) -> tuple[str, ...]:
        """A printable name for each of the rule's states. One that has no name has its number."""
        return state_names(self.pattern.rule)

    @property
    def notes(self) -> tuple[str, ...]:
        """The pattern's name, author and comments, as printable lines."""
        return _status.notes(self.pattern)

    @property
    def findings(self) -> tuple[str, ...]:
        """What the command "identify" has found so far, as printable lines. Escape clears them."""
        return self._session.tab.findings.lines

    @property
    def title(self) -> str:
        """The name of the pattern or of its file, a star if it has unsaved edits, and its generation."""
        return _status.title(self._session)

    def status(self, *, max_digits: int = 30) -> dict[str, str]:
        """The status line, as labels and their values.

        The labels are "Generation", "Population", "Speed", "Scale", "Rule" and "Memory", and "Cell" while
        there is a `pointer`. Numbers of more than `max_digits` digits are abbreviated, unless the command
        "exact_numbers" is on.
        """
        return _status.status(self._session, max_digits)

    # Input

    def press(self, key: str) -> None:
        """Act on a key. It goes to the prompt or the picker if one is open, and otherwise to its command.

        A key is the character that it types, such as "g", "+" or "F" for Shift+F, or else a name after any
        modifiers, such as "enter", "shift+tab" or "ctrl+shift+left". A key that means nothing only clears
        `message`.
        """
        _key_presses.press(self._session, "space" if key == " " else key)

    def perform(self, name: str) -> None:
        """Carry out the command with this `Command.name`, unless it is not available just now.

        A name that no command has raises `ArgumentError`.
        """
        _dispatch.perform(self._session, name)

    def pointer_down(self, pixel: Pixel, *, button: Button = "left", shift: bool = False) -> None:
        """Act on the press of a mouse button: "left", "middle" or "right".

        The left one uses the tool, and the others drag the view. With `shift`, the select tool resizes the
        selection, and the tools that draw or erase make a straight line.
        """
        self.pointer, self.message = pixel, ""
        with self._session.messages.reporting_errors():
            if self._session.tab.gestures.press(pixel, button, shift=shift):
                self.perform("close_up")

    def pointer_move(self, pixel: Pixel) -> None:
        """Act on a move of the mouse to this pixel, with or without a button down."""
        self.pointer = pixel
        with self._session.messages.reporting_errors():
            self._session.tab.gestures.move(pixel)

    def pointer_up(self, pixel: Pixel) -> None:
        """Act on the release of the mouse button at this pixel."""
        self.pointer_move(pixel)
        with self._session.messages.reporting_errors():
            self._session.tab.gestures.release()

    def choose_state(self, state: int) -> None:
        """Choose the state that drawing gives to cells, and the draw tool unless the line tool is in use."""
        with self._session.messages.reporting_errors():
            choose_state(self._session, operator.index(state))

    def paste(self, text: str) -> None:
        """Take pasted text: into the prompt or the picker if one is open, or else as cells to place."""
        with self._session.messages.reporting_errors():
            paste(self._session, text)

    def select_text(self, anchor: int, cursor: int, *, whole_words: bool = False) -> None:
        """Select the text between two places in the prompt or the picker, whichever is being typed in.

        A place is the number of characters before it. To move the cursor and select nothing, give the same
        place twice. With `whole_words`, the selection grows to the ends of the words that it touches.
        """
        if box := self._session.box:
            box.select_text(anchor, cursor, whole_words=whole_words)

    def select_in_prompt(self, index: int) -> None:
        """Go to one of `prompt.fields`, or else mark one of `prompt.choices` for Enter to take."""
        self._session.prompt_box.select(index)

    def open(self, path_or_name: str | os.PathLike[str]) -> None:
        """Start loading a file, a bundled pattern or an apgcode, to take the place of the pattern on show.

        It arrives in a later `update`, or in `wait`. Unsaved edits to the pattern that it replaces are kept
        in a recovery file.
        """
        with self._session.messages.reporting_errors():
            self._session.tab.opening.open(os.fsdecode(path_or_name))

    def open_text(self, text: str) -> None:
        """As `open`, for the text of a pattern, such as its RLE."""
        with self._session.messages.reporting_errors():
            self._session.tab.opening.open_text(text)

    def go_to(self, generation: int) -> None:
        """Stop running, and start a jump to a generation. It arrives in a later `update`, or in `wait`.

        A generation before `timeline.first` raises `ArgumentError`. Calls in a row, such as a drag along the
        timeline makes, are undone together.
        """
        self._session.tab.timeline.go_to(generation, gesture="scrub")

    def pan(self, right: float, down: float) -> None:
        """Move the cells on show by so many pixels, as a drag of the picture does."""
        self._session.tab.navigator.pan(right, down)

    def zoom(self, octaves: float, *, at: Pixel | None = None, sharp: bool = False) -> None:
        """Start a smooth zoom that makes everything 2^`octaves` times as big. A negative number zooms out.

        It is centred on the pixel `at`, or else on the middle of the picture. From afar, zooming in aims at a
        live cell nearby, and calls in quick succession gather speed. With `sharp`, it ends on the nearest
        scale at which all cells are drawn the same size, as the keys for zooming do.
        """
        with self._session.messages.reporting_errors():
            self._session.tab.navigator.zoom(self.pattern, octaves, at, sharp=sharp)

    def resize(self, width: int, height: int) -> None:
        """Tell the player the size of the picture, in pixels. Until then it assumes 1280 by 720."""
        self._session.tab.navigator.resize(self.pattern, width, height)

    # The frontend's loop

    @property
    def is_active(self) -> bool:
        """Whether anything will change without further input, so that `update` must be called again soon."""
        return self._session.is_active

    @property
    def is_busy(self) -> bool:
        """Whether reading cells would block, because the engine is freeing memory.

        While it is, draw the last picture again rather than call `camera.capture`.
        """
        return self._session.tab.is_busy

    @property
    def is_gliding(self) -> bool:
        """Whether a zoom is on its way from one scale to another."""
        return self._session.tab.navigator.is_gliding

    @property
    def is_closed(self) -> bool:
        """Whether the user has quit, or `close` has been called."""
        return self._session.is_closed

    def update(self) -> bool:
        """Whether anything on show has changed since the last call, so that the frontend must draw again.

        It first takes in what other threads have finished, and moves on any run, jump or zoom.
        """
        if not self.is_closed:
            self._session.update()
        shown = snapshot(self._session)
        has_changed, self._shown = shown != self._shown, shown
        return has_changed

    def wait(self) -> None:
        """Block until all that was asked for is done, and a run has reached `stop_at`, if there is one.

        If some of that work fails, its error is raised here, and does not become `message`.
        """
        self._session.wait()

    def close(self) -> None:
        """Cancel all work, and leave each tab's unsaved edits in a recovery file.

        Saves that are under way are finished first. Calling it again does nothing.
        """
        self._session.close()


def player_of(reading: Reading, source: str) -> Player:
    """A player as it is once `open(source)` is done, for a source that has been read already."""
    player = Player(reading.pattern)
    player._session.tab.opening.begin_with(reading, source)  # noqa: SLF001
    return player

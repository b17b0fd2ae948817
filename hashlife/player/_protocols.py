"""The editor, the timeline and the picker, as far as a frontend may rely on them.

The classes that do the work have the same names, in `editing/`, `time/` and `files/`.
"""

from typing import Literal, Protocol

import attrs

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern

Tool = Literal["move", "draw", "erase", "select"]


class Editor(Protocol):
    """What is being edited, and with which tool."""

    @property
    def tool(self) -> Tool:
        """What a drag with the left button does."""

    @property
    def state(self) -> int:
        """The state that the draw tool gives to cells."""

    @property
    def selection(self) -> Rect | None:
        """The selected cells."""

    @property
    def floating(self) -> Pattern | None:
        """The cells about to be pasted, where they would land."""

    @property
    def floating_rect(self) -> Rect | None:
        """The outline of `floating`."""

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether the last edit is in no file that the user chose."""


class Timeline(Protocol):
    """The generations to scrub through. To scrub, pass `generation_at(position)` to `Player.go_to`."""

    @property
    def first(self) -> int:
        """The earliest generation that can be reached."""

    @property
    def last(self) -> int:
        """The furthest generation reached, but at least `Player.stop_at`, or else 100 after the first."""

    @property
    def position(self) -> float:
        """Where the generation shown or sought lies, from 0 to 1 on a logarithmic scale."""

    @property
    def populations(self) -> tuple[tuple[int, int], ...]:
        """The latest (generation, population) pairs seen, in order, ending with the generation shown."""

    def generation_at(self, position: float) -> int:
        """The inverse of `position`."""

    def graph(self) -> list[float]:
        """The `populations` as fractions of the largest."""


@attrs.frozen(kw_only=True)
class PickerEntry:
    """A row of the picker. `title` and `author` are printable; `source` is a bundled name or a path."""

    title: str
    author: str = ""
    kind: Literal["pattern", "folder"]
    source: str


class Picker(Protocol):
    """A list of the bundled patterns, or of a folder. Keys reach it through `Player.press`."""

    @property
    def title(self) -> str:
        """What is listed."""

    @property
    def shows_bundled(self) -> bool:
        """Whether the list is of the bundled patterns, rather than of a folder."""

    @property
    def filter(self) -> str:
        """The text typed so far."""

    @property
    def hint(self) -> str:
        """The keys, in one line."""

    @property
    def error(self) -> str:
        """Why a folder could not be listed, or ""."""

    @property
    def entries(self) -> tuple[PickerEntry, ...]:
        """The rows that match `filter`."""

    @property
    def index(self) -> int:
        """The row that Enter opens."""

    def select(self, index: int) -> None:
        """Choose a row, or the nearest there is."""

    def move(self, rows: int) -> None:
        """Choose a row so many further down."""

    def preview(self, entry: PickerEntry) -> Pattern | None:
        """The entry's pattern, once it has loaded. Never blocks. Folders and huge or bad files have none."""

    def description(self, entry: PickerEntry) -> str:
        """One line about the entry, or why it has no preview."""

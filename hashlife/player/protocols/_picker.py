"""What a frontend may see of the picker."""

from typing import Literal, Protocol

import attrs

from hashlife.pattern import Pattern


@attrs.frozen(kw_only=True)
class PickerEntry:
    """A row of the picker."""

    title: str
    """The printable name to list it by."""
    author: str = ""
    """The printable name of a bundled pattern's author, or ""."""
    kind: Literal["pattern", "folder"]
    """Whether choosing it opens a pattern or lists a folder."""
    source: str
    """The name of a bundled pattern, or else a path."""


class Picker(Protocol):
    """The list from which the user chooses a pattern: the bundled ones, or those in a folder or a zip.

    `Player.picker` gives it while it is open. Keys reach it through `Player.press`.
    """

    @property
    def title(self) -> str:
        """A printable heading that says what is listed."""

    @property
    def shows_bundled(self) -> bool:
        """Whether the list is of the bundled patterns, rather than of a folder."""

    @property
    def filter(self) -> str:
        """The text typed so far, which narrows the list."""

    @property
    def cursor(self) -> int:
        """How many characters of `filter` come before the cursor."""
        return len(self.filter)

    @property
    def anchor(self) -> int:
        """The other end of the selection in `filter`. With nothing selected, it equals `cursor`."""
        return self.cursor

    @property
    def hint(self) -> str:
        """One line on what the keys do."""

    @property
    def error(self) -> str:
        """Why a folder could not be listed or some text was refused, or ""."""

    @property
    def entries(self) -> tuple[PickerEntry, ...]:
        """The rows that match `filter`."""

    @property
    def index(self) -> int:
        """Which of the `entries` is marked, for Enter to open."""

    def select(self, index: int) -> None:
        """Mark the row with this index, or the nearest that there is."""

    def move(self, rows: int) -> None:
        """Mark the row that is so many further down, or up if `rows` is negative."""

    def preview(self, entry: PickerEntry) -> Pattern | None:
        """The entry's pattern, or None if it has not loaded yet. Asking starts the loading, and never blocks.

        A folder has none, and nor has a file that is very large or cannot be read.
        """

    def description(self, entry: PickerEntry) -> str:
        """One line about the entry, or why it has no preview."""

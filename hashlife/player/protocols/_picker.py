"""What a frontend may see of the picker."""

from typing import Literal, Protocol

import attrs

from hashlife.pattern import Pattern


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
    def cursor(self) -> int:
        """How many characters of `filter` come before the cursor."""
        return len(self.filter)

    @property
    def anchor(self) -> int:
        """The other end of the selection in `filter`. With nothing selected, it equals `cursor`."""
        return self.cursor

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

"""What a frontend may see of the tabs."""

import os
from typing import Protocol

import attrs


@attrs.frozen(kw_only=True)
class TabEntry:
    """What to show of one tab in the row of tabs."""

    name: str
    """The printable name of its pattern or file, or "Untitled"."""
    path: str = ""
    """The printable path of its file, or "" if it has none."""
    has_unsaved_edits: bool = False
    """Whether its last edit has yet to be saved."""
    is_working: bool = False
    """Whether it is jumping or loading while another tab is on show."""
    has_error: bool = False
    """Whether something failed in it while another tab was on show. Selecting it sets `Player.message`."""


class Tabs(Protocol):
    """The open patterns, of which there is always at least one. `Player.tabs` gives them.

    The rest of `Player` is about the one on show.
    """

    @property
    def entries(self) -> tuple[TabEntry, ...]:
        """The tabs, from left to right."""

    @property
    def index(self) -> int:
        """Which of the `entries` is on show."""

    def select(self, index: int) -> None:
        """Show a tab, and close any prompt or picker. If there is no such tab, raise `ArgumentError`."""

    def close(self, index: int) -> None:
        """Close a tab, and keep its unsaved edits in a recovery file.

        Closing the only tab leaves an empty one. If there is no such tab, raise `ArgumentError`.
        """

    def open(self, path_or_name: str | os.PathLike[str]) -> None:
        """As `Player.open`, in a new tab."""

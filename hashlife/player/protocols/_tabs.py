"""What a frontend may see of the tabs."""

import os
from typing import Protocol

import attrs


@attrs.frozen(kw_only=True)
class TabEntry:
    """One tab. `name` and `path` are printable, and `path` is "" if the pattern has no file."""

    name: str
    path: str = ""
    has_unsaved_edits: bool = False
    is_working: bool = False
    """Whether it is jumping or loading while another tab is on show."""
    has_error: bool = False
    """Whether something failed in it while another tab was on show. Selecting it sets `Player.message`."""


class Tabs(Protocol):
    """The open patterns, of which there is always one or more. The rest of `Player` is about one of them."""

    @property
    def entries(self) -> tuple[TabEntry, ...]:
        """The tabs, from left to right."""

    @property
    def index(self) -> int:
        """The tab on show."""

    def select(self, index: int) -> None:
        """Show a tab, and close any prompt or picker. If there is no such tab, raise `ArgumentError`."""

    def close(self, index: int) -> None:
        """Close a tab, and keep its unsaved edits for recovery. Closing the last leaves an empty one."""

    def open(self, path_or_name: str | os.PathLike[str]) -> None:
        """As `Player.open`, in a new tab."""

"""What the picker can be opened for."""

from typing import NamedTuple


class Purpose(NamedTuple):
    """The start of the picker's title, and what its hint says that Enter does."""

    title: str
    verb: str


OPEN = Purpose("", "opens")
OPEN_IN_TAB = Purpose("Open in a new tab", "opens")
INSERT = Purpose("Insert a part", "inserts")

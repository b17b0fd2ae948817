"""Rows of marks, a line to a row, which plaintext and bare pictures both are. They are read by way of RLE."""

import re
from collections.abc import Callable

from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._gathering import read_as_rle
from hashlife.formats.assembling._placing import centred_on_grid
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.assembling._states import choose_states
from hashlife.formats.scanning._lines import Line, line_at, lines_with, skip_blanks
from hashlife.formats.scanning._remarks import describe_labelled

LIVE_MARKS = b"Oo*X"
ROW = rb"(?m)^(?P<margin>[ \t]*+)(?P<marks>[^\s!][^\n]*+)"

# Chats and web pages put a blank for each line end. Some group has two marks, or they would be spaced cells.
_JOINED_ROWS = rb"(?P<margin>[ \t]*+)(?=.*?\S\S)(?P<rows>[.,Oo*X#]++(?>[ \t]++[.,Oo*X#]++)++)"


def comment_lines(text: bytes) -> list[Line]:
    return [line for line in lines_with(text, b"!") if line.starts_with(b"!")]


def read_rows(
    text: bytes,
    passed: list[Line],
    to_rle: Callable[[bytes], bytes],
    engine: Engine,
    choice: RuleChoice,
    *,
    x: int = 0,
) -> Contents:
    """The contents of a text whose lines are rows, other than the `passed` ones.

    Of those, a "!" comment takes no row and any other takes an empty one. The RLE keeps to the text line for
    line, so that errors name the right one.
    """
    start = line_at(text, skip_blanks(text)).start
    pieces = [b"\n" * text.count(b"\n", 0, start)]
    left_out = []
    for line in [*passed, None]:
        rows = text[start : line.start if line else None]
        if b"." in rows or b"," in rows:
            rows = parted(rows)
        if _may_be_joined(rows):
            place = line_at(text, skip_blanks(text, start))
            left_out.append(f"{place}: this was read as one row; if its blanks are line ends, put them back")
        pieces.append(to_rle(rows))
        if line:
            pieces.append(b"\n" if line.starts_with(b"!") else b"$\n")
            start = line.end + 1

    states = choose_states(None, choice)
    tree = read_as_rle(b"".join(pieces), engine, states, title="plaintext", x=x)
    comments = (line.content.decode().partition("!")[2] for line in passed if line.starts_with(b"!"))
    description = describe_labelled(words.removeprefix(" ") for words in comments)
    return Contents(
        centred_on_grid(tree, states.rule), states.rule, description, left_out=tuple(left_out[:1])
    )


def parted(rows: bytes) -> bytes:
    """The rows on lines of their own, if they are all on one line with blanks between them."""
    start = line_at(rows, skip_blanks(rows)).start
    joined = re.compile(_JOINED_ROWS).match(rows, start)
    if joined is None or skip_blanks(rows, joined.end()) < len(rows):
        return rows
    apart = re.sub(rb"[ \t]++", b"\n" + joined["margin"], joined["rows"])
    return rows[: joined.start("rows")] + apart + rows[joined.end() :]


def _may_be_joined(rows: bytes) -> bool:
    """Whether rows that were not parted could yet be joined ones.

    "OO OO" is a block, or a row with a dead cell in it. Joined rows may also have been wrapped again, which
    leaves fewer of them on the last line than on the first.
    """
    first = line_at(rows, skip_blanks(rows))
    if not first.match(rb"[ \t]*+\S\S++(?> \S++)++[ \t]*+$"):
        return False
    groups = first.content.split()
    if skip_blanks(rows, first.end) == len(rows):
        return len(set(map(len, groups))) == 1
    return b"." in first.content and len(rows.rstrip().rpartition(b"\n")[2].split()) < len(groups)

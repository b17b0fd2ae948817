"""The bare pictures that books and lexicons print. Unlike in plaintext, a blank is a dead cell."""

import re
from itertools import chain

from hashlife._support.errors import FormatError
from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._rows import LIVE_MARKS, ROW, comment_lines, read_rows
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.scanning._lines import line_at

_MARKS_TO_RLE = bytes.maketrans(LIVE_MARKS + b"#., \t", b"ooooobbbb")
_ROWS_AND_COMMENTS = rb"(?>[ \t]*+(?:![^\n]*+|[Oo*X#.,$ \t]*+)(?:\n++|\Z))*+"
_SPACED_ROWS = rb"\s*+(?>[Oo*X#.](?> [Oo*X#.])++[ \t]*+(?:\n\s*+|\Z))++"


def fits(text: bytes) -> bool:
    """Whether the whole text is a picture."""
    if _end_of_rows(text) < len(text) or re.search(rb"[Oo*X#.]", text) is None:
        return False
    # On a single line a "$" is more likely the end of a row, as in a macrocell leaf, than ten dead cells.
    return b"$" not in text or b"\n" in text.strip()


def read(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    if b"." in text and re.fullmatch(_SPACED_ROWS, text):
        raise FormatError(
            "the picture has a blank after every cell: remove them, or they count as dead cells"
        )
    text = _with_first_row_indented(text)
    margins = re.finditer(rb"(?m)^[ \t]*+(?=[^\s!])", text)
    indentation = min((margin.end() - margin.start() for margin in margins), default=0)
    return read_rows(text, comment_lines(text), _to_rle, engine, choice, x=-indentation)


def read_checked(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    """As `read`, for a text that is not known to fit."""
    if (end := _end_of_rows(text)) < len(text):
        line = line_at(text, end)
        raise FormatError(f"{line}: expected a row of '.' and 'O', or only words, not {line.excerpt}")
    return read(text, engine, choice)


def _end_of_rows(text: bytes) -> int:
    rows = re.match(_ROWS_AND_COMMENTS, text)
    assert rows is not None
    return rows.end()


def _with_first_row_indented(text: bytes) -> bytes:
    """The text, with a lost margin put back.

    A selection that starts at the first cell of an indented rectangle leaves out that row's margin.
    """
    rows = re.finditer(ROW, text)
    first, second = next(rows, None), next(rows, None)
    if first is None or second is None or first["margin"] or not second["margin"] or b"." not in text:
        return text
    shape = second["margin"], len(first["marks"].rstrip())
    if any((row["margin"], len(row["marks"].rstrip())) != shape for row in chain([second], rows)):
        return text
    return text[: first.start()] + second["margin"] + text[first.start() :]


def _to_rle(rows: bytes) -> bytes:
    return rows.translate(_MARKS_TO_RLE).replace(b"$", b"10b").replace(b"\n", b"$\n")

"""Plaintext (.cells): "!" comments, and rows of "." and "O".

Golly skips any mark that it does not know, which loses a cell or moves the rest of its row. So most of this
module is about refusing a line that could be meant as a row and cannot be read as one.
"""

import re

from hashlife._bridge import tree_of
from hashlife._support.errors import FormatError, LimitError
from hashlife._support.limits import MAX_EXPANDED_CELLS
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife._support.text import quoted
from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._rows import LIVE_MARKS, ROW, comment_lines, read_rows
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.codecs._rle_header import labelled_rule
from hashlife.formats.scanning._lines import WORD, Line, line_at, within_comment_limit
from hashlife.formats.scanning._remarks import join_lines, labelled_lines
from hashlife.pattern import Pattern
from hashlife.rules import Rule

_USUAL_BYTES = LIVE_MARKS + b". \t\n"
_SKIPPED_BYTES = bytes(byte for byte in range(256) if byte not in LIVE_MARKS + b".0123456789\n")
_MARKS_TO_RLE = bytes.maketrans(LIVE_MARKS + b".", b"oooob")
_STATES_TO_MARKS = bytes.maketrans(b"\0\1", b".O")
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}".encode()  # what word processors make of three dead cells

_NOT_A_COMMENT = rb"(?m)^[ \t]*+(?!!)"
_NOTE = _NOT_A_COMMENT + rb"[^\n]*?" + WORD
_LIVE_ROW = rb"(?m)^[ \t.\d]*+[Oo*X][ \t.\dOo*X]*+$"
_DOTTED_ROW = rb"(?m)^[ \t\dOo*X]*+\."
_ROW_WITHOUT_DOTS = rb"(?m)^(?P<margin>[ \t]*+)[Oo*X]++(?P<after_gap>[ \t]++[Oo*X][ \tOo*X]*+)?[ \t]*+$"
_ROW_THEN_WORDS = rb"[ \t]*+(?=\.*+[Oo*X])(?!\*++\s)[.Oo*X]{2,}+[ \t!#]"  # "** Note" is only emphasis
_ROW_WITH_UNKNOWN_MARK = (  # such as "-O-", ".#" or ".0"
    _NOT_A_COMMENT
    + rb"(?![^\n]*?%s)(?=[^\n]*?[.Oo*X])" % WORD  # no words, but a cell,
    + rb"(?>[.Oo*X \t]|[1-9]\d*+)*+[^\n]"  # and something that is neither a cell nor a count
)


def read(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    if not text.isascii():
        text = re.sub(ROW, lambda row: row[0].replace(_ELLIPSIS, b"..."), text)
    passed = comment_lines(text)
    if _count_unusual(text) > sum(_count_unusual(line.content) for line in passed):  # seldom, and slow
        passed = sorted(passed + _notes(text), key=lambda line: line.start)
        if row := re.search(_ROW_WITH_UNKNOWN_MARK, text):
            raise _not_a_row(line_at(text, row.start()))
    _refuse_blanks_for_cells(text)
    contents = read_rows(text, passed, _to_rle, engine, choice)
    if not contents.tree and (unread := re.search(_NOT_A_COMMENT + rb"[. \t]*+[^.\s]", text)):
        raise _not_a_row(line_at(text, unread.start()))
    return contents._replace(rule_in_words=labelled_rule(text))


def check(rule: Rule, generation: int) -> None:
    if rule != Rule.conways_life():
        raise FormatError(
            f"plaintext cannot hold the rule {quoted(str(rule))}, only B3/S23: "
            "use RLE (.rle) or macrocell (.mc)"
        )


def write(pattern: Pattern) -> bytes:
    from hashlife.core.rasters.raster import raster

    box = pattern.bbox or Rect(0, 0, 0, 0)
    if box.width * box.height > MAX_EXPANDED_CELLS:
        raise LimitError(
            f"plaintext can hold a box of at most {MAX_EXPANDED_CELLS:,} cells, not {abbreviated(box.width)} "
            f"by {abbreviated(box.height)}; use macrocell (.mc)"
        )
    # Without a "!" line first, Golly would take the file for another format.
    lines = labelled_lines(pattern) or ["Name:"]
    text = bytearray(join_lines(f"! {line}" if line.startswith(" ") else f"!{line}" for line in lines))
    if box.width:
        marks = raster(tree_of(pattern), box.x, box.y, box.width, box.height, 0).translate(_STATES_TO_MARKS)
        for start in range(0, len(marks), box.width):
            text += marks[start : start + box.width] + b"\n"
    return bytes(text)


def _count_unusual(text: bytes) -> int:
    return len(text.translate(None, _USUAL_BYTES))


def _notes(text: bytes) -> list[Line]:
    """The lines of words that lack their "!". They may stand above and below the rows, and hold no cells."""
    notes = [line_at(text, note.start()) for note in within_comment_limit(re.finditer(_NOTE, text))]
    rows = re.compile(_LIVE_ROW)
    if notes and (first_row := rows.search(text)):
        note = next((note for note in notes if note.start > first_row.start()), None)
        if note and rows.search(text, note.end):
            raise FormatError(f"{note}: expected a row of '.' and 'O', or a '!' first, not {note.excerpt}")
    for note in notes:
        if note.match(_ROW_THEN_WORDS):
            raise _not_a_row(note)
    return notes


def _refuse_blanks_for_cells(text: bytes) -> None:
    """Raise if blanks, which are skipped, may be meant as the dead cells because no row has a dot."""
    if re.search(_DOTTED_ROW, text):
        return
    margin = None
    for row in re.finditer(_ROW_WITHOUT_DOTS, text):
        margin = row["margin"] if margin is None else margin
        if row["after_gap"] or row["margin"] != margin:
            raise FormatError(f"{line_at(text, row.start())}: expected '.' for a dead cell, not a blank")


def _not_a_row(line: Line) -> FormatError:
    return FormatError(f"{line}: expected a row of '.' and 'O', not {line.excerpt}")


def _to_rle(rows: bytes) -> bytes:
    # A dead cell ends each row, to take up any count that would otherwise repeat the "$".
    return rows.translate(_MARKS_TO_RLE, _SKIPPED_BYTES).replace(b"\n", b"b$\n")

"""Plaintext (.cells), and the bare pictures that books and lexicons print. Both are read by way of RLE."""

import re
from collections.abc import Callable
from itertools import chain, islice

from hashlife._bridge import pattern_from_tree, tree_of
from hashlife._support.errors import FormatError, LimitError
from hashlife._support.limits import MAX_EXPANDED_CELLS
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife._support.text import quoted
from hashlife.engine import Engine
from hashlife.formats.assembling._gathering import read_as_rle
from hashlife.formats.assembling._placing import centred_on_grid
from hashlife.formats.assembling._states import RuleChoice, choose_states
from hashlife.formats.scanning._lines import (
    WORD,
    Line,
    line_at,
    lines_with,
    skip_blanks,
    within_comment_limit,
)
from hashlife.formats.scanning._remarks import describe_labelled, join_lines, labelled_lines
from hashlife.pattern import Pattern
from hashlife.rules import Rule

_LIVE = b"Oo*X"
_PLAINTEXT_MARKS = _LIVE + b".0123456789\n"
_PLAINTEXT_TO_RLE = bytes.maketrans(_LIVE + b".", b"oooob")
_PLAINTEXT_SKIPPED = bytes(byte for byte in range(256) if byte not in _PLAINTEXT_MARKS)
_PICTURE_TO_RLE = bytes.maketrans(_LIVE + b"#., \t", b"ooooobbbb")
_STATES_TO_MARKS = bytes.maketrans(b"\0\1", b".O")

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}".encode()  # what word processors make of three dead cells

_ROW = rb"(?m)^([ \t]*+)([^\s!][^\n]*+)"
# A line with cells in it and no words, which also has a mark that may be meant as a cell: "-O-", ".#", ".0".
_ROW_WITH_STRAY = (
    rb"(?m)^[ \t]*+(?!!)(?![^\n]*?" + WORD + rb")(?=[^\n]*?[.Oo*X])(?>[.Oo*X \t]|[1-9]\d*+)*+[^\n]"
)
_ROW_WITH_WORDS = rb"[ \t]*+(?=\.*+[Oo*X])(?!\*++\s)[.Oo*X]{2,}+[ \t!#]"  # "** Note" is only emphasis
_ROW_WITHOUT_DOTS = rb"(?m)^([ \t]*+)[Oo*X]++([ \t]++[Oo*X][ \tOo*X]*+)?[ \t]*+$"

_PICTURE = rb"(?>[ \t]*+(?:![^\n]*+|[Oo*X#.,$ \t]*+)(?:\n++|\Z))++\Z"
_SPACED_PICTURE = rb"\s*+(?>[Oo*X#.](?> [Oo*X#.])++[ \t]*+(?:\n\s*+|\Z))++\Z"


def is_picture(text: bytes) -> bool:
    if re.match(_PICTURE, text) is None or re.search(rb"[Oo*X#.]", text) is None:
        return False
    # On a single line a "$" is more likely the end of a row, as in a macrocell leaf, than ten dead cells.
    return b"$" not in text or b"\n" in text.strip()


def read(text: bytes, engine: Engine, rule: RuleChoice) -> Pattern:
    if not text.isascii():
        text = re.sub(_ROW, lambda row: row[0].replace(_ELLIPSIS, b"..."), text)
    comments = _comments(text)
    notes = _stray_notes(text, comments)
    _refuse_unknown_marks(text, comments, notes)
    _refuse_blanks_for_cells(text)
    body = _as_rle(text, sorted(comments + notes, key=lambda line: line.start), _plaintext_rows)
    pattern = _pattern(body, comments, engine, rule, x=0)
    if not pattern.population and (stray := re.search(rb"(?m)^[ \t]*+(?!!)[. \t]*+[^.\s]", text)):
        line = line_at(text, stray.start())
        raise FormatError(f"{line}: expected a row of '.' and 'O', not {line.excerpt}")
    return pattern


def read_picture(text: bytes, engine: Engine, rule: RuleChoice) -> Pattern:
    if b"." in text and re.match(_SPACED_PICTURE, text):
        raise FormatError(
            "the picture has a blank after every cell: remove them, or they count as dead cells"
        )
    text = _with_first_row_indented(text)
    comments = _comments(text)
    margins = re.finditer(rb"(?m)^[ \t]*+(?=[^\s!])", text)
    indentation = min((margin.end() - margin.start() for margin in margins), default=0)
    return _pattern(_as_rle(text, comments, _picture_rows), comments, engine, rule, x=-indentation)


def check(rule: Rule, generation: int) -> None:
    if rule != Rule.conways_life():
        raise FormatError(
            f"plaintext cannot hold the rule {quoted(str(rule))}, only B3/S23: "
            "use RLE (.rle) or macrocell (.mc)"
        )


def write(pattern: Pattern) -> bytes:
    from hashlife.core.tree.raster import raster

    box = pattern.bbox or Rect(0, 0, 0, 0)
    if box.width * box.height > MAX_EXPANDED_CELLS:
        raise LimitError(
            f"plaintext can hold a box of at most {MAX_EXPANDED_CELLS:,} cells, not {abbreviated(box.width)} "
            f"by {abbreviated(box.height)}; macrocell (.mc) has no limit"
        )
    # Without a "!" line first, Golly would take the file for another format.
    lines = labelled_lines(pattern) or ["Name:"]
    text = bytearray(join_lines(f"! {line}" if line.startswith(" ") else f"!{line}" for line in lines))
    if box.width:
        marks = raster(tree_of(pattern), box.x, box.y, box.width, box.height, 0).translate(_STATES_TO_MARKS)
        for start in range(0, len(marks), box.width):
            text += marks[start : start + box.width] + b"\n"
    return bytes(text)


def _pattern(body: bytes, comments: list[Line], engine: Engine, rule: RuleChoice, *, x: int) -> Pattern:
    states = choose_states(None, rule)
    tree = centred_on_grid(read_as_rle(body, engine, states, title="plaintext", x=x), states.rule)
    words = (line.content.decode().partition("!")[2].removeprefix(" ") for line in comments)
    return pattern_from_tree(tree, states.rule, engine, **describe_labelled(words))


def _comments(text: bytes) -> list[Line]:
    return [line for line in lines_with(text, b"!") if line.starts_with(b"!")]


def _stray_notes(text: bytes, comments: list[Line]) -> list[Line]:
    """Lines of words that lack their "!". They are allowed above and below the picture, and hold no cells."""
    if _count_strays(text) == sum(_count_strays(line.content) for line in comments):
        return []  # nearly every file is spared the slower search
    matches = re.finditer(rb"(?m)^[ \t]*+(?!!)[^\n]*?" + WORD, text)
    notes = [line_at(text, match.start()) for match in within_comment_limit(matches)]
    rows = re.compile(rb"(?m)^[ \t.\d]*+[Oo*X][ \t.\dOo*X]*+$")
    if notes and (first_row := rows.search(text)):
        inside = next((note for note in notes if note.start > first_row.start()), None)
        if inside and rows.search(text, inside.end):
            raise FormatError(
                f"{inside}: expected a row of '.' and 'O', or a '!' first, not {inside.excerpt}"
            )
    return notes


def _refuse_unknown_marks(text: bytes, comments: list[Line], notes: list[Line]) -> None:
    """Raise for a mark that may be meant as a cell.

    Golly skips a mark that it does not know, which loses a cell or moves the rest of the row.
    """
    unclear = [note for note in notes if re.match(_ROW_WITH_WORDS, note.content)]
    usual = _LIVE + b". \t\n"
    if len(text.translate(None, usual)) > sum(len(line.content.translate(None, usual)) for line in comments):
        unclear += [line_at(text, row.start()) for row in islice(re.finditer(_ROW_WITH_STRAY, text), 1)]
    if unclear:
        raise FormatError(f"{unclear[0]}: expected a row of '.' and 'O', not {unclear[0].excerpt}")


def _refuse_blanks_for_cells(text: bytes) -> None:
    """Raise for a blank that may be meant as a cell.

    Blanks are skipped, but where no row has a dot they may be meant as the dead cells.
    """
    if re.search(rb"(?m)^[ \t\dOo*X]*+\.", text):
        return
    margin = None
    for row in re.finditer(_ROW_WITHOUT_DOTS, text):
        margin = row[1] if margin is None else margin
        if row[2] or row[1] != margin:
            raise FormatError(f"{line_at(text, row.start())}: expected '.' for a dead cell, not a blank")


def _with_first_row_indented(text: bytes) -> bytes:
    """The text, with a lost margin put back.

    A selection that starts at the first cell of an indented rectangle leaves out that row's margin.
    """
    rows = re.finditer(_ROW, text)
    first, second = next(rows, None), next(rows, None)
    if first is None or second is None or first[1] or not second[1] or b"." not in text:
        return text
    shape = second[1], len(first[2].rstrip())
    if any((row[1], len(row[2].rstrip())) != shape for row in chain([second], rows)):
        return text
    return text[: first.start()] + second[1] + text[first.start() :]


def _count_strays(text: bytes) -> int:
    return len(text.translate(None, _PLAINTEXT_MARKS + b" \t"))


def _as_rle(text: bytes, passed: list[Line], translate: Callable[[bytes], bytes]) -> bytes:
    """The rows as RLE, line for line so that errors name the right one.

    The `passed` lines hold no cells; those that are comments take no row.
    """
    start = line_at(text, skip_blanks(text)).start
    pieces = [b"\n" * text.count(b"\n", 0, start)]
    for line in passed:
        pieces += [translate(text[start : line.start]), b"\n" if line.starts_with(b"!") else b"$\n"]
        start = line.end + 1
    return b"".join([*pieces, translate(text[start:])])


def _plaintext_rows(rows: bytes) -> bytes:
    # A dead cell ends each row, to take up any count that would otherwise repeat the "$".
    return rows.translate(_PLAINTEXT_TO_RLE, _PLAINTEXT_SKIPPED).replace(b"\n", b"b$\n")


def _picture_rows(rows: bytes) -> bytes:
    return rows.translate(_PICTURE_TO_RLE).replace(b"$", b"10b").replace(b"\n", b"$\n")

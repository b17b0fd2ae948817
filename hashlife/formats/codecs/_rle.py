"""Run-length encoding. The loops over cells are compiled; here is everything round them."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile

from hashlife._bridge import pattern_from_tree, tree_of
from hashlife._support.errors import FormatError, RuleError
from hashlife._support.numbers import from_decimal, to_decimal
from hashlife._support.rect import Rect
from hashlife._support.text import quoted
from hashlife.core.codecs.errors import RefusedStateError
from hashlife.core.codecs.rle_reader import read_rle
from hashlife.core.tree.tree import Tree
from hashlife.engine import Engine, store_of
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._placing import start_on_grid
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.assembling._states import NamedRule, States, choose_states
from hashlife.formats.codecs._rle_header import Header, labelled_rule, leading_rule, read_header
from hashlife.formats.scanning._lines import line_at, lines_with, located, skip_blanks
from hashlife.formats.scanning._remarks import (
    Remark,
    check_generation,
    describe,
    description_lines,
    find_remarks,
    join_lines,
    parse_generation,
)
from hashlife.pattern import Pattern
from hashlife.rules import Rule, name_in_files

_TOKENS = rb"[\s0-9.$bo-zA-X]*"
_SAMPLE_BYTES = 4096
_LITERAL = r"(?>[0-9]{0,3}+[bo$]){1,1024}+!"  # too small to reach any limit
_PICTURE_ROWS = rb"\s*+[.Oo]++(?>\s++[.Oo]++)++\s*+"
_PICTURE_TOP = rb"\s*+(?:(?=[\sOoX]*+\.)[.OoX]++\s++[.OoX]|(?>[ \t]*+[OoX]++[ \t]*+\n){2})"
_TITLE_ABOVE_BODY = rb"\s*+(?:p\d++|[A-X]{3,}+)[ \t]*+\n\s*+[\db$]*+o[\dbo$]*+\s*+(?:\n|\Z)"  # "p30", "LWSS"

_OFFSET = r"\s*+[-+]?\d++(?:[\s,]++[-+]?\d.*+)?\s*+"  # old programs put one after "#R"; Golly ignores it too
_UNKEPT_TAGS = ("r", "R", "P")

# Read as states, the letters B and O of an upper-cased body are 2 and 15.
_UPPER_CASE_STATES = {0: 0, 2: 0, 15: 1}


def is_bare_body(text: bytes) -> bool:
    """Whether a text with no header is RLE. Its start is enough to go by: the reader checks the rest."""
    if b"$" not in text and b"!" not in text:
        return False
    body, bang, notes = _without_remarks(text, 0)
    if not (bang or b"$" in body) or not re.fullmatch(_TOKENS, body[:_SAMPLE_BYTES]):
        return False
    if re.match(_PICTURE_TOP, body) and not re.search(rb"[0-9$]", body):
        return False  # the rows of a picture, above a line with a "!"
    if re.match(_TITLE_ABOVE_BODY, body):
        return False
    # "oops! I forgot the file" also starts with tokens.
    return not notes.strip() or re.search(rb"[0-9$]", body) is not None


def read_literal(text: str, engine: Engine) -> Pattern | None:
    """The Life pattern of a short body with nothing round it, such as "bo$2bo$3o!". None for any other text.

    Scripts are full of these, and guessing the format would cost several times as much as the reading.
    """
    if not re.fullmatch(_LITERAL, text):
        return None
    tree, _ = read_rle(store_of(engine), text.encode(), 0, 0, 0, {0: 0, 1: 1})
    return pattern_from_tree(tree, Rule.conways_life(), engine)


def read(
    text: bytes, engine: Engine, choice: RuleChoice, *, bare_body_start: int = 0, tree: Tree | None = None
) -> Contents:
    """The contents of one pattern. If it has no header, its body begins at `bare_body_start`.

    A `tree` from `read_long_body` stands for the body, which the text then need not hold in full.
    """
    header = read_header(text) or Header(None, bare_body_start)
    body_end = _find_bang(text, header.body_start)
    if header.height > 1 and _is_picture(text, header.body_start, body_end):
        line = line_at(text, skip_blanks(text, header.body_start))
        raise FormatError(f"{line}: expected '$' between rows; if this is a picture, remove the RLE header")
    remarks = list(find_remarks(text, 0, body_end))
    placing = _placing_remarks(remarks)
    position, generation = _read_placing(placing)

    states, left_out = _states(header, remarks, choice)
    x, y = position or start_on_grid(states.rule, header.width, header.height)
    if tree is None:
        tree = _read_body(text, header.body_start, engine, x, y, states)

    # Any one of these is common in a whole file, but together they mean a download or a paste cut short.
    rows = tree.bounds[1] + tree.bounds[3] - y if tree.bounds else 0
    if body_end == len(text) and rows < header.height:
        line = line_at(text, len(text.rstrip()) - 1)
        sign = f"it stops in row {to_decimal(max(rows, 1))} of {to_decimal(header.height)}, with no '!'"
        if not text.endswith(b"\n"):
            raise FormatError(f"{line}: the pattern is cut short: {sign}")
        left_out.append(f"{line}: the pattern may be cut short: {sign}")

    prose = (remark for remark in remarks[len(placing) :] if remark.tag not in _UNKEPT_TAGS)
    mentioned = None if header.rule or any(map(_rule_in, remarks)) else labelled_rule(text)
    return Contents(tree, states.rule, describe(prose), generation, tuple(left_out), mentioned)


def read_long_body(
    top: bytes, more: Callable[[], Iterable[bytes]], engine: Engine, choice: RuleChoice
) -> Tree | None:
    """The tree of a body that begins in `top` and goes on in `more`, which is as for `read_rle`.

    It is None unless `top` has a header and a whole row, and stops in the body. Errors have no true line.
    """
    header = read_header(top)
    if header is None or top.find(b"$", header.body_start) < 0:
        return None
    if _find_bang(top, header.body_start) < len(top) or line_at(top, len(top)).is_remark:
        return None
    remarks = list(find_remarks(top))
    position, _ = _read_placing(_placing_remarks(remarks))
    states, _ = _states(header, remarks, choice)
    x, y = position or start_on_grid(states.rule, header.width, header.height)
    tree: Tree = read_rle(store_of(engine), top, header.body_start, x, y, states.stored, more)[0]
    return tree


def check(rule: Rule, generation: int) -> None:
    check_generation(generation)


def write(pattern: Pattern) -> bytes:
    from hashlife.core.codecs.rle_writer import write_rle

    body = write_rle(tree_of(pattern), pattern.rule.states > 2)
    box = pattern.bbox or Rect(0, 0, 0, 0)
    lines = []
    if box.x or box.y or pattern.generation or pattern.rule.grid:  # on a grid, no position means centred
        generation = f" Gen={to_decimal(pattern.generation)}" if pattern.generation else ""
        lines.append(f"#CXRLE Pos={to_decimal(box.x)},{to_decimal(box.y)}{generation}")
    lines += description_lines(pattern)
    size = f"x = {to_decimal(box.width)}, y = {to_decimal(box.height)}"
    lines.append(f"{size}, rule = {name_in_files(pattern.rule)}")
    return join_lines(lines) + body


def embed(rule_text: str) -> bytes:
    """A rule file as it follows the "!", where Golly and LifeViewer look for one."""
    return f"\n{rule_text}".encode()


def _read_body(text: bytes, start: int, engine: Engine, x: int, y: int, states: States) -> Tree:
    tree: Tree
    try:
        tree, _ = read_rle(store_of(engine), text, start, x, y, states.stored)
    except RefusedStateError as refusal:
        if not _was_upper_cased(text, start, states):
            raise states.explain(refusal) from None
        tree, _ = read_rle(store_of(engine), text, start, x, y, _UPPER_CASE_STATES)
    return tree


def _is_picture(text: bytes, start: int, end: int) -> bool:
    """Whether a body is the rows of a picture, on lines of their own or joined by blanks."""
    rows = re.compile(_PICTURE_ROWS).fullmatch(text, start, end)
    return rows is not None and (b"." in rows[0] or b"O" in rows[0] or b"\n" in rows[0].strip())


def _states(header: Header, remarks: list[Remark], choice: RuleChoice) -> tuple[States, list[str]]:
    """The states of the header's rule, or else of the first in a remark; and what was left out."""
    left_out = []
    for remark in () if header.rule else remarks:
        if named := _rule_in(remark):
            try:
                return choose_states(named, choice), []
            except RuleError:
                if remark.tag == "r" or re.search(r"[/,]", named.spelling):  # it is surely meant as a rule
                    raise
                left_out.append(
                    f"{named.line}: {quoted(named.spelling)} is not a known rule, so it was left out"
                )
    return choose_states(header.rule, choice), left_out[:1]


def _rule_in(remark: Remark) -> NamedRule | None:
    """The rule on a line such as "#r 23/36", "#R B36/S23" or "#Rule: HighLife"."""
    line, tag, words = remark
    if label := line.match(rb"(?i)[ \t]*+#rule\b[ \t=:]*+"):
        words = line.text[label.end() : line.end].decode()
    elif tag.lower() != "r" or (tag == "R" and re.fullmatch(_OFFSET, words)):
        return None
    return leading_rule(words, line) if words.strip() else None


def _placing_remarks(remarks: list[Remark]) -> list[Remark]:
    """The "#CXRLE" lines at the top, which give the position and the generation."""
    return list(takewhile(lambda remark: remark.line.starts_with(b"#CXRLE"), remarks))


def _read_placing(remarks: list[Remark]) -> tuple[tuple[int, int] | None, int]:
    """The position, if any, and the generation that "#CXRLE" lines give."""
    position, generation = None, 0
    for line, _, words in remarks:
        for key, value in re.findall(r"(?i)\b(pos|gen)\s*=\s*((?>,\s*(?=[-\d])|\s+(?=,)|\S)*+)", words):
            if key.lower() == "gen":
                generation = parse_generation(value.rstrip(","), line)
                continue
            with located(line):
                pair = re.fullmatch(r"(-?[0-9]+)\s*,\s*(-?[0-9]+),?", value)
                if pair is None:
                    raise FormatError(f"expected a position like 'Pos=-20,7', not {quoted(value)}")
                position = from_decimal(pair[1]), from_decimal(pair[2])
    return position, generation


def _find_bang(text: bytes, start: int) -> int:
    """Where the body that begins at `start` ends."""
    for line in lines_with(text, b"!", start):
        if not line.is_remark:
            return text.index(b"!", max(start, line.start))
    return len(text)


def _without_remarks(text: bytes, start: int) -> tuple[bytes, bytes, bytes]:
    """The body's tokens, its "!" if it has one, and what follows."""
    end = _find_bang(text, start)
    pieces = []
    for line, _, _ in find_remarks(text, start, end):
        pieces.append(text[start : line.start])
        start = line.end
    return b"".join([*pieces, text[start:end]]), text[end : end + 1], text[end + 1 :]


def _was_upper_cased(text: bytes, start: int, states: States) -> bool:
    """Whether a body is of two states, and has O for a live cell and B or "." for a dead one."""
    if len(states.stored) != 2:
        return False
    symbols = set(_without_remarks(text, start)[0].translate(None, b"0123456789$ \t\n"))
    return symbols <= set(b"BO") or symbols <= set(b".O")  # beside ".", a B is surely state 2

"""Life 1.05 (blocks of rows) and Life 1.06 (a cell to a line). As in Golly, one file may have both."""

import re
from itertools import islice

from hashlife._support.errors import FormatError
from hashlife._support.numbers import from_decimal, to_decimal
from hashlife._support.rect import Rect
from hashlife._support.text import quoted
from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._gathering import Gatherer, read_as_rle
from hashlife.formats.assembling._rows import parted
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.assembling._states import NamedRule, choose_states
from hashlife.formats.scanning._decoding import check_length
from hashlife.formats.scanning._lines import WORD, Line, check_comment_count, line_at, located, skip_blanks
from hashlife.formats.scanning._remarks import describe_labelled, join_lines, labelled_lines, parse_remark
from hashlife.pattern import Pattern
from hashlife.rules import Rule, name_in_files, phase_at, text_to_embed

_PAIR = rb"([-+]?\d++)[ \t]++([-+]?\d++)[ \t]*+"
# Runs of ordinary lines are taken many at a time.
_CELL_LINES = rb"(?>[ \t]*+-?\d{1,18}+[ \t]++-?\d{1,18}+[ \t]*+\n){1,4096}+"
_ROW_LINES = rb"(?>[.*][^\n]*+\n?)++"
_ROWS_TO_RLE = bytes(byte if byte == ord("\n") else b"bo"[byte == ord("*")] for byte in range(256))
_SMALL_BLOCK_BYTES = 512  # below this, listing a block's cells is quicker than making it a tree
_SORTED_CELLS = 2**16


def is_untitled(text: bytes) -> bool:
    """Whether the first line gives a block's place or a cell."""
    return re.compile(rb"#P[ \t\n]|" + _PAIR + rb"(?:\n|\Z)").match(text, skip_blanks(text)) is not None


def is_untitled_below_words(text: bytes) -> bool:
    """Whether any row has a block's place above it, or the first line below the comments is a cell."""
    if re.search(rb"(?m)^#P[ \t]++" + _PAIR + rb"\n[.*]", text):
        return True
    remarks = re.match(rb"(?>\s*+#(?!P\s)[^\n]*+)++", text)
    return remarks is not None and is_untitled(text[remarks.end() :])


def read(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    reader = _Reader(text, engine)
    reader.read()
    tree = reader.gatherer.finish()
    if not tree and (row := re.search(rb"(?m)^[ \t]*+\.++[^.\s]", text)):
        line = line_at(text, row.start())
        raise FormatError(f"{line}: expected '*' for a live cell, not {line.excerpt}")
    return Contents(tree, choose_states(reader.rule, choice).rule, describe_labelled(reader.comments))


def check(rule: Rule, generation: int) -> None:
    if rule.states > 2:
        raise FormatError(
            f"Life 1.06 cannot hold the {rule.states} states of {quoted(str(rule))}: "
            "use RLE (.rle) or macrocell (.mc)"
        )
    if text_to_embed(rule):
        raise FormatError(
            f"Life 1.06 cannot hold the file of the rule {quoted(str(rule))}: "
            "use RLE (.rle) or macrocell (.mc)"
        )
    if phase_at(rule, generation):
        raise FormatError(
            f"Life 1.06 cannot hold the generation, and under {quoted(str(rule))} an odd one would be "
            "read back as another pattern: use RLE (.rle)"
        )


def write(pattern: Pattern) -> bytes:
    """The text as Life 1.06.

    The rule and the description go on the "#" lines of 1.05, and only if there are any.
    """
    box = pattern.bbox or Rect(0, 0, 0, 0)
    widest = (max(len(to_decimal(end)) for end in ends) for ends in _extremes(box))
    check_length(pattern.population * (sum(widest) + 2), advice="macrocell (.mc) is far shorter")
    lines = ["#Life 1.06", *(f"#D {line}" if line else "#D" for line in labelled_lines(pattern))]
    if pattern.rule != Rule.conways_life():
        lines.append(f"#R {name_in_files(pattern.rule)}")
    pieces = [join_lines(lines)]
    cells = ((y, x) for x, y in pattern.cells())
    while batch := sorted(islice(cells, _SORTED_CELLS)):
        pieces.append(join_lines(f"{to_decimal(x)} {to_decimal(y)}" for y, x in batch))
    return b"".join(pieces)


def _extremes(box: Rect) -> list[tuple[int, int]]:
    return [(box.x, box.x + box.width - 1), (box.y, box.y + box.height - 1)]


class _Reader:
    """One pass over a text, which leaves its cells in `gatherer` and finds its `rule` and `comments`."""

    def __init__(self, text: bytes, engine: Engine) -> None:
        self._text, self._engine = text, engine
        self._x = self._y = 0  # where the next row starts
        self._two_states = choose_states(None, RuleChoice())
        self.gatherer = Gatherer(engine)
        self.rule: NamedRule | None = None
        self.comments: list[str] = []

    def read(self) -> None:
        text, position = self._text, 0
        cell_lines, row_lines = re.compile(_CELL_LINES).match, re.compile(_ROW_LINES).match
        while (position := skip_blanks(text, position)) < len(text):
            if run := cell_lines(text, position):
                numbers = list(map(int, run[0].split()))
                self.gatherer.add_cells(zip(numbers[::2], numbers[1::2], strict=True))
                position = run.end()
            elif run := row_lines(text, position):
                self._add_rows(parted(run[0]))
                position = run.end()
            else:
                line = line_at(text, position)
                with located(line):
                    self._read_line(line)
                position = line.end

    def _add_rows(self, rows: bytes) -> None:
        left, top = self._x, self._y
        self._y += rows.count(b"\n")
        if len(rows) > _SMALL_BLOCK_BYTES:
            body = rows.translate(_ROWS_TO_RLE).replace(b"\n", b"$")
            tree = read_as_rle(body, self._engine, self._two_states, title="Life 1.05", x=left, y=top)
            self.gatherer.add_tree(tree)
            return
        marks = enumerate(rows.decode().split("\n"), top)
        self.gatherer.add_cells((x, y) for y, row in marks for x, mark in enumerate(row, left) if mark == "*")

    def _read_line(self, line: Line) -> None:
        content = line.content.strip()
        if place := re.fullmatch(rb"#[Pp](?:[ \t]*+([-+]?\d++)[ \t,]++([-+]?\d++)(?:\s.*+)?)?", content):
            if place[1]:
                self._x, self._y = _numbers(place)
        elif line.is_remark:
            self._read_remark(line)
        elif cell := re.fullmatch(_PAIR + rb"(?:#.*+)?", content):
            self.gatherer.add_cells([_numbers(cell)])
        elif re.match(rb"[-+\d]", content):
            raise FormatError(f"expected two integers, x and y, not {line.excerpt}")
        elif re.search(WORD, content) and b"$" not in content:
            self._add_comment(content.decode())
        else:
            raise FormatError(f"expected a row of '.' and '*', or two integers, not {line.excerpt}")

    def _read_remark(self, line: Line) -> None:
        _, tag, words = parse_remark(line)
        if tag.upper() == "P":
            raise FormatError(f"expected a place like '#P -3 7', not {line.excerpt}")
        if tag.upper() == "R":
            self.rule = NamedRule(words.strip(), line)
        elif tag.upper() == "N":
            self.rule = NamedRule("B3/S23", line)
            if words.strip():
                self._add_comment(words)
        elif tag == "O":
            self._add_comment(f"Author: {words}")
        elif tag or not re.match(r"(?i)life\s*(?:1\.0|\Z)", words):
            self._add_comment(words if tag.upper() in "CD" else f"{tag} {words}")

    def _add_comment(self, words: str) -> None:
        self.comments.append(words)
        check_comment_count(len(self.comments))


def _numbers(pair: re.Match[bytes]) -> tuple[int, int]:
    return from_decimal(pair[1].decode()), from_decimal(pair[2].decode())

"""Catagolue's names for objects, such as xq4_153: columns of five cells, in strips."""

import re
from collections.abc import Iterator

from hashlife._support.errors import FormatError
from hashlife.engine import Engine
from hashlife.formats.cells._gathering import Gatherer
from hashlife.formats.cells._placing import centred_on_grid
from hashlife.formats.text._lines import line_at, skip_blanks
from hashlife.pattern import Pattern
from hashlife.rules import Rule

_WORD = rb"(?i)\s*+(?:x[spq]\d++_|yl\d++_|zz_|ov_)\w*+\s*+\Z"
_STRIP_HEIGHT = 5
_GAPS = {b"w": 2, b"x": 3}
_SHORTEST_Y_GAP = 4


def fits(text: bytes) -> bool:
    return re.match(_WORD, text) is not None


def read(text: bytes, engine: Engine, rule: Rule | None) -> Pattern:
    prefix, _, columns = text.strip().lower().partition(b"_")
    word = line_at(text, skip_blanks(text)).excerpt
    if not prefix.startswith(b"x") or not columns:
        raise FormatError(f"the apgcode {word} holds no cells: expected one like 'xq4_153'")
    if b"_" in columns:
        raise FormatError(f"the apgcode {word} has several layers of states, which is not supported")
    gatherer = Gatherer(engine)
    gatherer.add_cells(_cells(columns))
    rule = rule or Rule.conways_life()
    return Pattern._from_tree(centred_on_grid(gatherer.finish(), rule), rule, engine)


def _cells(columns: bytes) -> Iterator[tuple[int, int]]:
    x = top = 0
    for match in re.finditer(rb"y.|.", columns):
        token = match[0]
        if token == b"z":
            x, top = 0, top + _STRIP_HEIGHT
        elif token in _GAPS:
            x += _GAPS[token]
        elif token == b"y":
            raise FormatError("the apgcode is cut short: expected a digit or a letter after its last 'y'")
        elif token.startswith(b"y"):
            x += _SHORTEST_Y_GAP + int(token[1:], 36)
        else:
            column = int(token, 32)
            yield from ((x, top + row) for row in range(_STRIP_HEIGHT) if column >> row & 1)
            x += 1

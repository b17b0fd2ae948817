"""From an apgcode to its pattern."""

import re
from collections.abc import Iterator

from hashlife._support.errors import FormatError
from hashlife.core.codecs.apgcode_alphabet import DIGITS, SHORT_GAPS, SHORTEST_Y_GAP, STRIP_HEIGHT
from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._placing import centred_on_grid
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.scanning._lines import line_at, skip_blanks
from hashlife.formats.scanning._remarks import describe

CODE = rb"(?i:x[spq]\d++_|yl\d++_|zz_|ov_)\w*+"


def fits(text: bytes) -> bool:
    """Whether the whole text is one apgcode."""
    return b"_" in text and re.fullmatch(rb"\s*+%s\s*+" % CODE, text) is not None


def read(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    from hashlife.formats.assembling._gathering import Gatherer

    prefix, _, columns = text.strip().lower().partition(b"_")
    word = line_at(text, skip_blanks(text)).excerpt
    if not prefix.startswith(b"x") or not columns:
        raise FormatError(f"the apgcode {word} holds no cells: expected one like 'xq4_153'")
    if b"_" in columns:
        raise FormatError(f"the apgcode {word} has several layers of states, which is not supported")
    gatherer = Gatherer(engine)
    gatherer.add_cells(cells_of_layer(columns))
    rule = choice.when_unnamed
    return Contents(centred_on_grid(gatherer.finish(), rule), rule, describe(()))


def cells_of_layer(columns: bytes) -> Iterator[tuple[int, int]]:
    """The cells that a code spells after its prefix. With many states, it has a layer for each bit."""
    x = top = 0
    for match in re.finditer(r"y.|.", columns.decode()):
        token = match[0]
        if token == "z":
            x, top = 0, top + STRIP_HEIGHT
        elif token in SHORT_GAPS:
            x += SHORT_GAPS.index(token)
        elif token == "y":
            raise FormatError("the apgcode is cut short: expected a digit or a letter after its last 'y'")
        elif token.startswith("y"):
            x += SHORTEST_Y_GAP + DIGITS.index(token[1])
        else:
            column = DIGITS.index(token)
            yield from ((x, top + row) for row in range(STRIP_HEIGHT) if column >> row & 1)
            x += 1

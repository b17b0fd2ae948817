"""Where one pattern is in a passage."""

from collections.abc import Callable
from typing import NamedTuple

from hashlife._support.errors import FormatError
from hashlife.engine import Engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.scanning._lines import line_at, skip_blanks

Read = Callable[[bytes, Engine, RuleChoice], Contents]


class Span(NamedTuple):
    """The pattern that `read` finds in text[start:end]. Below any comments, it begins at `place`."""

    start: int
    end: int
    place: int
    read: Read

    def moved(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset, self.place + offset, self.read)


def refuse(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    """The reader for a span that is in no format. It always raises."""
    start = skip_blanks(text)
    if start == len(text):
        raise FormatError("the code block or quotation is empty")
    raise FormatError(
        "no pattern found: expected RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell or an apgcode, "
        f"but the text starts {line_at(text, start).excerpt}"
    )

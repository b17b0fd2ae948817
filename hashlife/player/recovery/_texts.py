"""A keyframe as text and back, however large. A pattern file's limit on length must not cost any edits."""

import re
from contextlib import suppress

from hashlife._bridge import packed, with_tree
from hashlife._support.errors import LimitError
from hashlife._support.rect import Rect
from hashlife.engine import Engine, store_of
from hashlife.formats._registry import decode_pattern, encode_pattern
from hashlife.pattern import Pattern

_MACROCELL_HEADER = r"\[M2\].*\n(?:#.*\n)*"


def text_of(pattern: Pattern) -> str:
    """The pattern as macrocell, or as RLE if only that is short enough, or else as macrocell all the same."""
    for format in ("mc", "rle"):
        with suppress(LimitError):
            return encode_pattern(pattern, format, stands_alone=True).decode()
    return (
        encode_pattern(pattern.crop(Rect(0, 0, 0, 0)), "mc", stands_alone=True) + packed(pattern)
    ).decode()


def pattern_of(text: str, engine: Engine) -> Pattern:
    """The inverse of `text_of`."""
    from hashlife.core.codecs.macrocell_reader import read_macrocell

    try:
        return decode_pattern(text.encode(errors="replace"), engine=engine)
    except LimitError:
        if not (header := re.match(_MACROCELL_HEADER, text)):
            raise
    empty = decode_pattern(header[0].encode(errors="replace"), engine=engine)
    states = {state: state for state in range(empty.rule.states)}
    return with_tree(empty, read_macrocell(store_of(engine), text.encode(), states))

"""A pattern in another format, with as much of it as that can hold."""

from typing import NamedTuple

from hashlife._support.errors import FormatError
from hashlife._support.progress import Progress
from hashlife.analysis._states import has_boundary
from hashlife.formats._registry import encode_pattern, left_out_by
from hashlife.pattern import Pattern
from hashlife.rules import Rule, has_marks

APGCODE = "apgcode"
LIST_FORMATS = ("rle", APGCODE)
"""The formats in which a file may hold several patterns."""

_FORMATS_WITH_MARKS = ("rle", "mc")


class Converted(NamedTuple):
    pattern: Pattern
    """What was written, which may have lost its marks."""
    data: bytes
    left_out: list[str]


def converted(pattern: Pattern, format: str, progress: Progress = None) -> Converted:
    """The pattern in a format, and a message for each thing left out. Raises if its future would change."""
    left_out = []
    if has_marks(pattern.rule) and format not in _FORMATS_WITH_MARKS:
        if has_boundary(pattern):
            raise FormatError(
                "only RLE (.rle) and macrocell (.mc) can hold boundary cells (state 6), which kill their "
                "neighbours"
            )
        left_out.append(f"only RLE and macrocell can hold the marks of {pattern.rule}, so they were left out")
        pattern = pattern.without_marks()
    if format != APGCODE:
        return Converted(pattern, encode_pattern(pattern, format), [*left_out, *left_out_by(format, pattern)])
    data = f"{_apgcode(pattern, progress)}\n".encode()
    if pattern.rule != Rule.conways_life():
        left_out.append(f"an apgcode cannot hold the rule, so read it with --rule {pattern.rule}")
    if pattern.name or pattern.author or pattern.comments:
        left_out.append("an apgcode cannot hold a name, an author or comments, so they were left out")
    return Converted(pattern, data, left_out)


def _apgcode(pattern: Pattern, progress: Progress) -> str:
    from hashlife.analysis.identify._identification import RECURRING_KINDS
    from hashlife.analysis.identify._identify import identify

    if pattern.rule.states > 2 or pattern.rule.grid is not None:
        raise FormatError(f"an apgcode needs two states and the unbounded plane, not the rule {pattern.rule}")
    found = identify(pattern, progress=progress)
    if found.apgcode is not None:
        return found.apgcode
    if found.kind in RECURRING_KINDS:
        raise FormatError(f"this {found.kind} has no apgcode: it is too large, or its rule has none")
    raise FormatError(
        f"only a still life, an oscillator or a spaceship has an apgcode, and the kind of this pattern is "
        f"'{found.kind}'"
    )

"""Taking a pattern out of what forums, chats and e-mail put round it. Line numbers stay as they were."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hashlife._support.errors import FormatError
from hashlife.formats._rle_header import find_header
from hashlife.formats.scanning._lines import Line, lines_with, skip_blanks


class _Wrapper(NamedTuple):
    first_byte: bytes
    opening: bytes
    closing: bytes


_FORUM_LABEL = rb"(?im)^[ \t]*+Code: Select all"  # what is copied along with a phpBB code box
_QUOTING = rb"(?m)^(?>[ \t]*+>)++ ?"
_INLINE_CODE = rb"(\s*+)`([^`]++)`\s*+"

_WRAPPERS = (
    _Wrapper(b"[", rb"(?i)\[code(?:=[^\]]{0,80})?\]", rb"(?i)\[/code\]"),
    # A word alone after a fence names a language. Anything else there is already the pattern.
    _Wrapper(b"`", rb"```++(?:[ \t]*+(?![OoX]+[ \t]*$)[A-Za-z][A-Za-z\d+-]*+[ \t]*+$)?", rb"```"),
    _Wrapper(b"~", rb"(?m)^[ \t>]*~~~++[ \t]*+[\w+-]*+[ \t]*+$", rb"(?m)^[ \t>]*~~~"),
    _Wrapper(b":", _FORUM_LABEL, _FORUM_LABEL),
)


def unwrap(text: bytes) -> bytes:
    """The inside of the first code block, if there is one, with any quoting removed."""
    text = _unquote(_first_block(_unquote(text)))  # quoting may be round the block or inside it
    text = _unquote_header(text)
    if inline := re.fullmatch(_INLINE_CODE, text):
        text = inline[1] + inline[2]
    if skip_blanks(text) == len(text):
        raise FormatError("the code block or quotation is empty")
    return text


def _first_block(text: bytes) -> bytes:
    openings = [
        (opening, wrapper)
        for wrapper in _WRAPPERS
        if (opening := next(_tags(text, wrapper.first_byte, wrapper.opening, comments=(b"#", b"!")), None))
    ]
    if not openings:
        return text
    opening, wrapper = min(openings, key=lambda found: found[0].start())
    if find_header(text[: opening.start()]):  # the block is among the notes that follow a pattern
        return text
    start = opening.end()
    closing = next(_tags(text, wrapper.first_byte, wrapper.closing, start, comments=(b"#",)), None)
    return b"\n" * text.count(b"\n", 0, start) + text[start : closing.start() if closing else None]


def _tags(
    text: bytes, first_byte: bytes, tag: bytes, start: int = 0, *, comments: tuple[bytes, ...]
) -> Iterator[re.Match[bytes]]:
    """Where a tag occurs, other than in a pattern's own comments."""
    for line in lines_with(text, first_byte, start):
        if any(map(line.starts_with, comments)) and not _is_row_of_hashes(line):
            continue
        if match := re.compile(tag).search(text, max(start, line.start), line.end):
            yield match


def _is_row_of_hashes(line: Line) -> bool:
    """Whether a line only looks like a comment, as a picture's last row does in "###[/code]"."""
    return (
        re.compile(rb"(?i)[ \t]*+#[#.]++(?:\[/code\]|```)").match(line.text, line.start, line.end) is not None
    )


def _unquote(text: bytes) -> bytes:
    if text.startswith(b">", skip_blanks(text)) and not re.search(rb"(?m)^[ \t]*[^>\s]", text):
        return re.sub(_QUOTING, b"", text)
    return text


def _unquote_header(text: bytes) -> bytes:
    """The text unquoted, if it is a reply (as below "Ann wrote:") whose only RLE header is quoted."""
    if b">" not in text or find_header(text):
        return text
    unquoted = re.sub(_QUOTING, b"", text)
    return unquoted if find_header(unquoted) else text

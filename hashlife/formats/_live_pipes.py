"""Cutting what a search program prints into pieces as it comes, so that its patterns need not wait."""

import io
import os
import re
import select
import stat
import sys
from collections.abc import Iterator
from time import monotonic
from typing import BinaryIO, Literal

from hashlife.formats._sources import Piece
from hashlife.formats.apgcodes._reading import CODE
from hashlife.formats.codecs._rle_header import has_header
from hashlife.formats.guessing._passages import find_passages
from hashlife.formats.scanning._decoding import GZIP_MAGIC, ZIP_MAGIC, check_length, with_lf_line_ends

_PAUSE_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 1  # for a pause
_PIECE_BYTES = 2**20
_UNSURE_BYTES = 64

_END_OF_RLE = rb"(?m)^(?![ \t]*+#)(?:[^!\n]*[ \t:])?[\d$.bo-zA-X]*+!.*+\n"
_LINE_WITH_CODE = rb"(?m)^(?![ \t]*+#).*?%s.*+\n" % CODE
# In these, a "!" ends nothing, or a pattern depends on what is far above it.
_OTHER_FILE = rb"\0|\x1a|@RULE|\[[Mm]2\]|#(?i:MCell|Life)|!Name:"


def can_be_followed(stream: BinaryIO) -> bool:
    """Whether more may come later, and the system can tell when. Windows cannot, for a pipe."""
    try:
        return sys.platform != "win32" and not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except io.UnsupportedOperation:
        return False


def pieces_of(stream: BinaryIO) -> Iterator[Piece | None]:
    """The text of a pipe in pieces, and None in place of each long wait.

    A piece ends with an RLE or an apgcode. From wherever the text is more than those and words, the rest is
    one piece.
    """
    cutter = _Cutter()
    while True:
        data, writer = _arrivals(stream.fileno())
        cutter.add(data)
        if writer == "finished":
            yield cutter.rest()
            return
        piece = cutter.piece(is_paused=writer == "paused") if writer == "paused" or b"\n" in data else None
        if piece or len(data) < _PIECE_BYTES:
            yield piece


def _arrivals(descriptor: int) -> tuple[bytearray, Literal["busy", "paused", "finished"]]:
    """The bytes that come in a short while, and what the writer is doing at the end of it."""
    data, deadline = bytearray(), monotonic() + _LONGEST_WAIT_SECONDS
    while len(data) < _PIECE_BYTES and monotonic() < deadline:
        if not select.select([descriptor], [], [], _PAUSE_SECONDS if data else 0)[0]:
            return data, "paused"
        if not (chunk := os.read(descriptor, _PIECE_BYTES)):
            return data, "finished"
        data += chunk
    return data, "busy"


class _Cutter:
    """The text that has come so far, starting with the last pattern that was given out in a piece."""

    def __init__(self) -> None:
        self._text = bytearray()
        self._lines_above = self._lines_given = 0
        self._searched = 0  # no further pattern ends before this
        self._can_cut = True

    def add(self, data: bytes | bytearray) -> None:
        self._text += data
        check_length(len(self._text))

    def rest(self) -> Piece:
        return Piece(bytes(self._text), self._lines_above, self._lines_given, not self._lines_given)

    def piece(self, *, is_paused: bool) -> Piece | None:
        """The text as far as the last pattern that is known to be whole, if that is a further one."""
        searched = self._searched
        sure = len(self._text) if is_paused else -_UNSURE_BYTES  # an embedded rule may be on its way
        self._searched = max(self._text.rfind(b"\n", searched, sure) + 1, searched)
        if not self._can_cut or all(self._text.find(mark, searched, self._searched) < 0 for mark in b"!_"):
            return None
        text = bytes(self._text)
        self._can_cut = _is_search_output(text)
        *_, start, end = 0, 0, *_ends_of_patterns(text[: self._searched])
        if not self._can_cut or end <= searched:
            return None
        piece = Piece(text[:end], self._lines_above, self._lines_given, is_all=False)
        self._lines_given = self._lines_above + _line_count(text[:end])
        self._lines_above += _line_count(text[:start])
        self._searched -= start
        del self._text[:start]
        return piece


def _is_search_output(text: bytes) -> bool:
    """Whether the text is only RLEs, apgcodes and words, with no markup."""
    if text.lstrip().startswith((b"!", GZIP_MAGIC, *ZIP_MAGIC)) or re.search(_OTHER_FILE, text):
        return False
    return next(find_passages(text)) == (text, 0, "whole text")


def _ends_of_patterns(text: bytes) -> list[int]:
    """Where each line that finishes a pattern ends. Beside a header, a code may be a name or a note."""
    kinds = [_END_OF_RLE] if b"!" in text else []
    if b"_" in text and not has_header(text):
        kinds.append(_LINE_WITH_CODE)
    return sorted({line.end() for kind in kinds for line in re.finditer(kind, text)})


def _line_count(text: bytes) -> int:
    return with_lf_line_ends(text).count(b"\n")

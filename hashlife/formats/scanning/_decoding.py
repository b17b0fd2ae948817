"""From the bytes of a file to its text: UTF-8, with "\\n" line ends."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from hashlife._support.errors import FormatError, LimitError
from hashlife._support.limits import MAX_FILE_BYTES
from hashlife._support.text import INVISIBLE

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
_END_OF_DOS_FILE = b"\x1a"
_TERMINAL_COLOUR = rb"\x1b\[[0-9;]*+m"
_WEB_PAGE = rb"(?i)\s*<(?:!doctype|!--|\?xml|(?:html|head|body|meta|title|div|script)\b)"

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}

_CHUNK_BYTES = 2**20
_UNMEASURED_BYTES = 2**25  # gzip that unpacks to more is measured before it is kept, so a bomb costs little


def to_text(data: bytes) -> bytes:
    """The text of a file, unpacked and decoded. A FormatError says why it holds none."""
    check_length(len(data))
    if data.startswith(GZIP_MAGIC):
        data = decompress(data)
    if data.startswith(ZIP_MAGIC):
        raise FormatError("this is a zip archive inside another archive: unpack the outer one")
    text = data if data.isascii() else _without_typography(_decode(data)).encode()
    if b"\0" in text:
        raise FormatError("this is binary data, not a pattern")
    if b"<" in text and re.match(_WEB_PAGE, text):
        raise FormatError("this is a web page (HTML), not a pattern: save the pattern's own file instead")
    text = text.partition(_END_OF_DOS_FILE)[0]
    if b"\x1b" in text:
        text = re.sub(_TERMINAL_COLOUR, b"", text)
    if not text or text.isspace():
        raise FormatError("the input is empty")
    return with_lf_line_ends(text)


def with_lf_line_ends(text: bytes) -> bytes:
    if b"\r" in text:  # CR CR LF is a CRLF that was converted twice, and not an empty row
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text


def check_length(byte_count: int, *, advice: str = "") -> None:
    """Raise LimitError, with any advice, if a pattern file of this length is too long."""
    if byte_count > MAX_FILE_BYTES:
        cause = f"the text is longer than the limit of {MAX_FILE_BYTES >> 20} MiB for a pattern file"
        raise LimitError(f"{cause}; {advice}" if advice else cause)


def compress(data: bytes) -> bytes:
    import gzip

    return gzip.compress(data, compresslevel=6, mtime=0)  # no time stamp: equal patterns give equal files


def _decode(data: bytes) -> str:
    """The text in the encoding that its byte order mark names, or else in UTF-8, or else in Latin-1.

    Windows PowerShell redirects output as UTF-16, and old files have Latin-1 in their names and comments.
    """
    for marks, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _without_typography(text: str) -> str:
    for character in INVISIBLE:
        text = text.replace(character, "")
    return text.replace("\N{NO-BREAK SPACE}", " ")


def decompress(data: bytes, count: Callable[[int], None] = lambda _: None) -> bytes:
    """What gzip data holds. `count` is told the length of each piece, and may raise."""
    with unpacking(io.BytesIO(data)) as stream:
        chunks = []
        while chunk := stream.read(_CHUNK_BYTES):
            count(len(chunk))
            check_length(stream.tell())
            if stream.tell() <= _UNMEASURED_BYTES:
                chunks.append(chunk)
        if stream.tell() > _UNMEASURED_BYTES:
            stream.seek(sum(map(len, chunks)))
            chunks.append(stream.read())
        return b"".join(chunks)


@contextmanager
def unpacking(packed: BinaryIO) -> Iterator[BinaryIO]:
    """A stream of what gzip data holds. Within the context, damage to the data is a FormatError."""
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as stream:
            yield cast("BinaryIO", stream)
    except EOFError:
        raise FormatError("the gzip data is cut short; was the download interrupted?") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged: {error}") from None

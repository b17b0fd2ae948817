import codecs
import gzip
import tracemalloc

import pytest
from zip_archives import zipped

from hashlife import FormatError, LimitError, loads
from hashlife.formats.scanning import _decoding

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
RLE = "#N Café\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n"
MACROCELL = "[M2]\n#N Café\n#R B36/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"
ENCODINGS = [
    (b"", "utf-8"),
    (b"", "latin-1"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
]


@pytest.mark.parametrize("text", [RLE, MACROCELL], ids=["rle", "mc"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_any_encoding_and_line_end(text, line_end, mark, encoding, pack):
    pattern = loads(pack(mark + text.replace("\n", line_end).encode(encoding)))
    assert (set(pattern.cells()), pattern.name, str(pattern.rule)) == (GLIDER, "Café", "B36/S23")


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff" + RLE,
        RLE.replace(" ", "\xa0"),
        RLE.replace("!\n", "\x1a9o"),
        bytearray(RLE.encode()),
        gzip.compress(RLE[:30].encode()) + gzip.compress(RLE[30:].encode()),
    ],
    ids=["mark in a str", "no-break spaces", "Ctrl-Z", "bytearray", "two gzip members"],
)
def test_other_spellings_of_the_text(data):
    assert set(loads(data).cells()) == GLIDER


PACKED = gzip.compress(RLE.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n\t", "empty"),
        (codecs.BOM_UTF8, "empty"),
        (gzip.compress(b""), "empty"),
        (RLE.encode("utf-16-le"), "binary"),
        (f"\n<HTML><pre>\n{RLE}</pre>", "web page"),
        (gzip.compress(zipped({"glider.rle": RLE})), "unpack"),
        (PACKED[:-1], "gzip data is cut short"),
        (PACKED[:-8] + bytes(8), "gzip data is damaged"),
        (PACKED[:10] + b"\xff" * 20, "gzip data is damaged"),
    ],
    ids=range(9),
)
def test_what_holds_no_text_is_refused(data, cause):
    with pytest.raises(FormatError, match=cause):
        loads(data)


def test_long_gzip_is_read_whole(monkeypatch):
    monkeypatch.setattr(_decoding, "_CHUNK_BYTES", 64)
    monkeypatch.setattr(_decoding, "_UNMEASURED_BYTES", 200)
    pattern = loads(gzip.compress(b"ob" * 1000 + b"!"))
    assert set(pattern.cells()) == {(x, 0) for x in range(0, 2000, 2)}


def test_a_gzip_bomb_is_refused_in_little_memory():
    bomb = gzip.compress(b"b" * 2**24) * 100
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="512 MiB"):
            loads(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2**26
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("character", list("\u00ad\u200b\u2060\ufeff"))
def test_invisible_characters_are_dropped(character):
    assert set(loads(f"\n{character}x = 3, y = 3\nbo$2{character}bo$3o!").cells()) == GLIDER

"""Pictures and tables go to a file object just as they go to a path."""

import errno
import io
import tempfile
from xml.etree import ElementTree

import pytest
from PIL import Image

import hashlife
from hashlife import ArgumentError, FileError, FormatError, render

GLIDER = hashlife.load("glider")
SERIES = hashlife.series(GLIDER, 4)


def draw(file, **options):
    render(GLIDER.replace(name="planeur é"), file, size=32, **options)


WRITERS = [(draw, "png"), (draw, "svg"), (draw, "gif"), (SERIES.save, "csv"), (SERIES.save, "json")]


@pytest.mark.parametrize(("write", "format"), WRITERS)
def test_a_file_object_gets_what_a_path_does_and_stays_open(write, format, tmp_path):
    path, stream = tmp_path / f"a.{format}", io.BytesIO()
    write(path)
    stream.write(b"before")
    write(stream, format=format.upper())
    assert stream.getvalue() == b"before" + path.read_bytes()

    write(tmp_path / "no-suffix", format=format)
    with (tmp_path / f"named.{format}").open("wb") as file:
        write(file)
    assert {each.read_bytes() for each in tmp_path.iterdir()} == {path.read_bytes()}

    if format in ("svg", "csv", "json"):
        with tempfile.SpooledTemporaryFile(mode="w+", encoding="utf-8") as text:
            write(text, format=format)
            text.seek(0)
            assert text.read() == path.read_text("utf-8")


def test_a_plot_goes_to_a_file_object():
    pytest.importorskip("matplotlib")
    SERIES.plot(stream := io.BytesIO(), format="png")
    assert Image.open(stream).format == "PNG"


def test_a_file_that_cannot_take_the_picture_is_refused_before_the_work(tmp_path):
    closed = io.BytesIO()
    closed.close()
    (tmp_path / "a.png").write_bytes(b"old")
    with (tmp_path / "a.png").open("rb") as for_reading:
        for file, format, error, words in [
            (io.BytesIO(), None, ArgumentError, "needs a format: give format='png' or 'svg' or 'gif'"),
            (io.BytesIO(), "jpeg", FormatError, "'jpeg': choose 'png'"),
            (io.StringIO(), "png", ArgumentError, "a PNG is not text"),
            (closed, "png", FileError, "closed"),
            (for_reading, None, FileError, "a.png: it is not open for writing"),
            (tmp_path / "no" / "a", "png", FileError, "its folder does not exist"),
            (None, "png", TypeError, "a path or a file object"),
        ]:
            with pytest.raises(error, match=words):
                draw(file, format=format, progress=pytest.fail)


def test_a_write_that_fails_names_the_cause():
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(FileError, match="cannot write the file object: No space left"):
        draw(Full(), format="png")


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_svg_keeps_its_name_in_a_text_file_of_any_encoding(tmp_path, encoding):
    with (tmp_path / "a.svg").open("w", encoding=encoding) as file:
        render(GLIDER.replace(name="é☃"), file)
    assert ElementTree.parse(tmp_path / "a.svg").findtext("{*}title") == "é☃"

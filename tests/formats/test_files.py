import gzip
import os
import stat
from pathlib import Path

import pytest

from hashlife import ArgumentError, FileError, LimitError, Pattern, load, save

BLINKER = Pattern([(0, 0), (1, 0), (2, 0)])
BLINKER_RLE = b"x = 3, y = 1, rule = B3/S23\n3o!\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [("gosper", 30, 41), ("glider", 4, 5), ("R-pentomino", 1103, 116), ("patterns/acorn.rle", 5206, 633)],
)
def test_bundled_patterns(name, generations, population):
    assert load(name).advance(generations).population == population


def test_the_bundled_gun_is_in_the_usual_phase():
    assert load("gosper") == load(Path(__file__).parents[1] / "cases" / "plain.rle")


@pytest.mark.parametrize("path", ["glider", "patterns/glider.rle"])
def test_a_file_comes_before_a_bundled_pattern(path):
    Path("patterns").mkdir()
    Path(path).write_bytes(BLINKER_RLE)
    assert load(path) == BLINKER


@pytest.mark.parametrize(
    "path", ["mine/gosper.rle", "./gosper", "gosper.rle", "patterns/gosper", "__init__.py"]
)
def test_a_missing_path_does_not_fall_back(path):
    with pytest.raises(FileError, match=path) as raised:
        load(path)
    assert isinstance(raised.value, FileNotFoundError)


def test_a_missing_name_points_to_the_bundled_ones():
    with pytest.raises(FileError, match="did you mean gosper"):
        load("gospr")
    with pytest.raises(FileError, match="hashlife patterns"):
        load("zzz")


@pytest.mark.parametrize("path", [".", "a\0b", "x" * 5000], ids=["folder", "NUL", "long"])
def test_an_unreadable_path(path):
    with pytest.raises(FileError, match="cannot read"):
        load(path)


@pytest.mark.parametrize(
    ("path", "format", "unpack", "start"),
    [
        ("a.rle", None, bytes, b"x ="),
        ("a.MC", None, bytes, b"[M2]"),
        ("a.rle.gz", None, gzip.decompress, b"x ="),
        ("a.mc.GZ", None, gzip.decompress, b"[M2]"),
        ("a.txt", "rle", bytes, b"x ="),
        ("a.rle.gz", "mc", gzip.decompress, b"[M2]"),
    ],
)
def test_the_suffix_chooses_the_format(path, format, unpack, start):
    save(BLINKER, Path(path), format=format)
    assert unpack(Path(path).read_bytes()).startswith(start)
    assert (load(path), names()) == (BLINKER, [path])


@pytest.mark.parametrize(
    ("path", "error", "cause"),
    [
        ("a.txt", ArgumentError, r"\.rle, \.mc, \.cells, \.lif or \.life"),
        ("no/a.rle", FileError, "no/a.rle: its folder does not exist"),
    ],
)
def test_a_bad_destination(path, error, cause):
    with pytest.raises(error, match=cause):
        save(BLINKER, path)
    assert names() == []


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize(
    ("fault", "error"), [(OSError(28, "No space left"), FileError), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_failed_save_leaves_the_old_file_and_nothing_else(monkeypatch, call, fault, error):
    def fail(*_):
        raise fault

    Path("a.rle").write_text("old")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(error):
        save(BLINKER, "a.rle")
    assert (names(), Path("a.rle").read_text()) == (["a.rle"], "old")


def test_a_refused_save_leaves_the_old_file():
    Path("a.rle").write_text("old")
    with pytest.raises(LimitError, match=r"a\.rle"):
        save(load("gosper").advance(2**100), "a.rle")
    assert (names(), Path("a.rle").read_text()) == (["a.rle"], "old")


def test_a_read_only_file_is_not_replaced(monkeypatch):
    Path("a.rle").write_text("old")
    Path("a.rle").chmod(0o444)
    if os.access("a.rle", os.W_OK):  # root may write anything: give the answer that others get
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(FileError, match="read-only"):
        save(BLINKER, "a.rle")
    assert Path("a.rle").read_text() == "old"


@posix
def test_permissions_are_the_old_ones_or_those_of_any_new_file():
    Path("old.rle").touch()
    Path("old.rle").chmod(0o640)
    Path("plain").touch()
    save(BLINKER, "old.rle")
    save(BLINKER, "new.rle")
    assert stat.S_IMODE(Path("old.rle").stat().st_mode) == 0o640
    assert Path("new.rle").stat().st_mode == Path("plain").stat().st_mode


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_symbolic_link_is_followed(exists):
    if exists:
        Path("real").write_text("old")
    Path("link.rle").symlink_to("real")
    save(BLINKER, "link.rle")
    assert Path("link.rle").is_symlink()
    assert Path("real").read_bytes() == BLINKER_RLE


@posix
def test_a_pipe_is_written_and_not_replaced():
    os.mkfifo("pipe.rle")
    with os.fdopen(os.open("pipe.rle", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(BLINKER, "pipe.rle")
        assert reader.read() == BLINKER_RLE
    assert Path("pipe.rle").is_fifo()


def test_a_file_beyond_the_limit_is_refused():
    with Path("huge.rle").open("wb") as sparse:
        sparse.truncate(2**29 + 1)
    with pytest.raises(LimitError, match=r"huge\.rle.*512 MiB"):
        load("huge.rle")

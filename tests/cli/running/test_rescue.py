"""A result that cannot be saved as asked is kept some other way."""

import pickle
import tempfile
from pathlib import Path

import pytest

from hashlife import FileError, load
from hashlife._support.atomic import write_atomically

ACORN = b"bo$3bo$2o2b3o!"  # it leaves 633 cells at generation 5,206


@pytest.fixture
def disk(cli, monkeypatch, tmp_path):
    """`disk(takes)` makes a write fail unless `takes(path, data)`."""
    for name in "out", "temporary":
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))

    def install(takes):
        def write(path, data):
            if not takes(Path(path), data):
                raise FileError("no space left")
            write_atomically(path, data)

        monkeypatch.setattr("hashlife.formats._api.write_atomically", write)
        monkeypatch.setattr("hashlife.runs._saving.write_atomically", write)

    return install


@pytest.mark.parametrize("compression", ["", ".gz"])
def test_what_macrocell_cannot_hold_is_kept_as_rle(cli, noise, compression):
    result = cli(f"run noise.rle -g 1 -o out.mc{compression} --json")
    assert (result.status, result.json["population"]) == (1, 64 * 64)
    assert result.err.endswith(f"kept as RLE in out.rle{compression}\n")
    assert load(f"out.rle{compression}") == noise


def test_what_no_format_can_hold_is_pickled(cli, limit_files):
    limit_files(500)
    assert "kept as a Python pickle in ash.pickle" in cli("run - -g 5206 -o ash.rle", ACORN).err
    assert pickle.loads(Path("ash.pickle").read_bytes()).population == 633


def test_running_out_of_memory_in_a_save(cli, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("hashlife.formats._api.encode_pattern", fail)
    result = cli("run - -g 5206 -o ash.rle", ACORN)
    assert result.err == "hashlife: out of memory; the result is kept as macrocell in ash.mc\n"
    assert load("ash.mc").population == 633


@pytest.mark.parametrize(
    ("takes", "place"),
    [
        (lambda path, data: len(data) < 2000, "out/ash.mc.gz"),
        (lambda path, data: path.parent.name != "out", "ash.mc.gz"),
        (lambda path, data: "temporary" in path.parts, "temporary/*/ash.mc.gz"),
    ],
    ids=["compressed", "working folder", "temporary folder"],
)
def test_a_full_disk(cli, disk, takes, place):
    disk(takes)
    result = cli("run - -g 5206 -o out/ash.lif", ACORN)
    (kept,) = Path().glob(place)
    assert (result.status, load(kept).population) == (1, 633)
    assert result.err.endswith(f"{kept}\n")


def test_with_no_room_anywhere_the_figures_are_still_printed(cli, disk):
    disk(lambda *_: False)
    result = cli("run - -g 5206 -o out/ash.rle --json", ACORN)
    assert (result.status, result.json["population"], list(Path("temporary").iterdir())) == (1, 633, [])
    assert "nor could the result be kept" in result.err


def test_a_result_that_cannot_be_printed_as_rle(cli):
    result = cli("run gosper -g 2^100 -o -")
    assert (result.status, result.out, load("result.mc").bbox.width) == (1, "", 2**98 + 18)

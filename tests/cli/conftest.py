import io
import json
import sys
from typing import NamedTuple

import pytest

from hashlife._support.numbers import from_decimal
from hashlife.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_int=from_decimal)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run `hashlife` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(line, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        return Result(stopped.value.code or 0, *capsys.readouterr())

    return call


@pytest.fixture
def limit_files(monkeypatch):
    """`limit_files(n)` lowers the longest pattern file to n bytes."""
    return lambda count: monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", count)


@pytest.fixture
def noise(cli, limit_files):
    """The next generation of noise.rle, whose many states fit a file as RLE but not as macrocell."""
    import numpy as np

    from hashlife import Pattern, save

    states = np.random.default_rng(1).integers(100, 250, (64, 64), dtype=np.uint8)
    save(Pattern.from_array(states, "/2/256"), "noise.rle")
    limit_files(12_000)
    return Pattern.from_array(states + 1, "/2/256")  # every cell is dying, so each ages by one


@pytest.fixture(params=["population", "position", "cells"])
def faulty_oracle(request, monkeypatch):
    """Make the dense stepper give a glider that is wrong in one respect only."""
    from hashlife.dense import DenseLife

    advance = DenseLife.advance

    def spoilt(self, generations):
        advance(self, generations)
        if self.generation != 4:
            return
        box = self.bbox
        glider = self.array[box.y - self.y :, box.x - self.x :][: box.height, : box.width]
        if request.param == "population":
            glider[0, 0] ^= 1
        elif request.param == "position":
            self._x += 1
        else:
            glider[:] = glider[::-1].copy()

    monkeypatch.setattr(DenseLife, "advance", spoilt)

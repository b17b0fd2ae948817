"""Golly reads what we write, and we read what it writes."""

import random
import subprocess

import pytest

from hashlife import Pattern, load, save


@pytest.fixture
def golly(need_program):
    program = need_program("bgolly")

    def advance(source, generations, output):
        command = [program, "-a", "HashLife", "-m", str(generations), "-o", output, source]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        return load(output)

    return advance


def soup(rule):
    chance = random.Random(1)
    cells = [(x, y) for x in range(-90, 40) for y in range(-7, 50) if chance.random() < 0.4]
    comments = ["Costs $5! x = 1, y = 1", "", "naïve"]
    return Pattern(cells, rule, generation=1000, name="Soup", author="Chance", comments=comments)


@pytest.mark.parametrize("suffix", ["rle", "mc", "rle.gz", "mc.gz"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S"])
def test_golly_runs_our_file_to_the_same_cells(golly, tmp_path, suffix, rule):
    ours = soup(rule)
    save(ours, tmp_path / f"ours.{suffix}")
    theirs = golly(tmp_path / f"ours.{suffix}", 1020, tmp_path / "theirs.mc")  # it runs up to generation 1020
    assert theirs.generation == 1020
    assert theirs == ours.advance(20)


def test_we_read_the_rle_of_golly(golly, tmp_path):
    ours = soup("B36/S23")
    save(ours, tmp_path / "ours.mc")
    theirs = golly(tmp_path / "ours.mc", 1020, tmp_path / "theirs.rle")
    expected = ours.advance(20)
    box = expected.bbox  # bgolly writes no position
    assert {(x + box.x, y + box.y) for x, y in theirs.cells()} == set(expected.cells())
    assert theirs.rule == ours.rule

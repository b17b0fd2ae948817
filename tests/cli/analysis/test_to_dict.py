"""A result's `to_dict` is what its command prints."""

import json

from click.testing import CliRunner

import hashlife
from hashlife.cli._commands import load_command

GLIDER = hashlife.load("glider")


def printed(name, line):
    result = CliRunner().invoke(load_command(name), [*line.split(), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def test_a_series_and_its_samples():
    result = hashlife.series(hashlife.load("diehard"), 130, samples=3)
    assert result.to_dict() == printed("series", "diehard -g 130 --samples 3")
    assert result.samples[-1].to_dict() == {"generation": 130, "population": 0, "bbox": None}


def test_a_match():
    (match,) = hashlife.find(GLIDER, GLIDER)
    assert [match.to_dict()] == printed("find", "glider glider")["matches"]


def test_a_search_which_shares_nothing_with_its_dict():
    result = hashlife.search(3, symmetry="C1", workers=1)
    result.to_dict()["objects"].clear()
    assert result.to_dict() == printed("search", "--soups 3 --workers 1 --symmetry C1")

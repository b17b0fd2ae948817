"""The commands that take patterns apart and rewrite them."""

import pytest

import hashlife
from hashlife import Pattern

BLOCK = hashlife.loads("2o$2o!")
ROW = BLOCK | BLOCK.shift(5, 0) | BLOCK.shift(10**6, 3)


@pytest.fixture(autouse=True)
def _files(cli):
    hashlife.save(ROW, "row.rle")
    hashlife.save(BLOCK.shift(5, 0), "beside.rle")


def test_components(cli):
    parts = [BLOCK, BLOCK.shift(5, 0), BLOCK.shift(10**6, 3)]
    assert list(hashlife.loads_all(cli("components row.rle").out)) == parts
    listed = cli("components row.rle --distance 4 --json").json
    assert (listed["count"], [each["population"] for each in listed["components"]]) == (2, [8, 4])
    assert hashlife.loads(listed["components"][1]["pattern"]) == parts[2]


def test_canonical(cli):
    later = hashlife.dumps(hashlife.load("glider").advance(7).transform("rotate90"), "rle").encode()
    assert cli("canonical - --any-phase", later).out == cli("canonical glider --any-phase").out
    assert cli("canonical glider --json").json["bbox"] == {"x": 0, "y": 0, "width": 3, "height": 3}
    assert "has not recurred" in cli("canonical acorn --any-phase --max-generations 9").err


def test_subset(cli):
    assert (cli("subset beside.rle row.rle").out, cli("subset row.rle beside.rle").out) == ("yes\n", "no\n")
    assert cli("subset beside.rle row.rle --json").json == {"subset": True, "equal": False}
    assert cli("subset - -").status == 2


def test_coordinates(cli):
    assert cli("coordinates beside.rle").out == "x,y\n5,0\n6,0\n5,1\n6,1\n"
    assert cli("coordinates - --states --json", b"x=2,y=1,rule=/2/3\nAB!").json == {
        "count": 2,
        "cells": [[0, 0, 1], [1, 0, 2]],
    }


def test_shifts_can_be_convolved(cli):
    assert cli("find xs4_33 row.rle --dead beside.rle --json").json["count"] == 2
    assert cli("find xs4_33 row.rle --dead beside.rle --shifts shifts.mc --json").json["count"] == 2
    assert hashlife.loads(cli("convolve xs4_33 shifts.mc").out) == ROW - BLOCK
    assert cli("convolve xs4_33 xs4_33 --exclusive --json").json["population"] == 4
    assert cli("find xs4_33 row.rle --shifts - --any-phase").status == 2


def test_substitute(cli):
    assert hashlife.loads(cli("substitute row.rle xs4_33 beside.rle").out) == ROW.shift(5, 0)
    assert hashlife.loads(cli("substitute row.rle xs4_33").out) == Pattern()
    cleared = cli("substitute acorn glider -g 5206 --any-orientation --any-phase -o ash.rle --json").json
    assert cleared["population"] == hashlife.load("ash.rle").population == 633 - 13 * 5

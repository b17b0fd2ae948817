"""The commands gliders, salvo, rewind, envelope and first-contact."""

import pytest

import hashlife


def test_gliders_and_salvo_are_inverses(cli):
    listed = "direction,lane,timing\nNW,-3,-100\nSE,0,0\nSE,0,30\n"
    assert cli("salvo - -g 400 -o salvo.rle", listed.encode()).status == 0
    assert cli("gliders salvo.rle -g 7").out == listed
    assert cli("gliders salvo.rle --json").json["gliders"][0] == {
        "direction": "NW",
        "lane": -3,
        "timing": -100,
    }
    assert hashlife.loads(cli("salvo se,0,0").out) == hashlife.loads("bo$2bo$3o!")


def test_rewind(cli):
    glider = hashlife.load("glider")
    result = cli("rewind glider -g 4e30 --json").json
    assert hashlife.loads(result["pattern"]) == glider.shift(-(10**30), -(10**30))
    assert (result["generation"], result["generations"]) == (0, 4 * 10**30)


def test_envelope(cli):
    assert cli("envelope blinker -g 1e9 --json").json["population"] == 5


def test_first_contact(cli):
    assert cli("first-contact block block --shift 2,0 -g 9").out == "first contact in generation 1\n"
    assert cli("first-contact block block --shift -9,0 -g 1e3").out == "no contact up to generation 1,000\n"
    assert cli("first-contact block block --shift 2,0 -g 9 --json").json == {
        "first_contact": 1,
        "generations": 9,
    }


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("gliders gosper -g 300 --max-gliders 2", 1, "max_gliders is 2"),
        ("salvo SE,0", 1, "DIRECTION,LANE,TIMING"),
        ("rewind r-pentomino -g 1", 1, "not part of any"),
        ("envelope glider", 2, "--generations"),
        ("first-contact block block -g 1 --shift 3", 2, "DX,DY"),
        ("first-contact - - -g 1", 2, "only one"),
    ],
)
def test_refusals(cli, line, status, cause):
    result = cli(line)
    assert (result.status, result.out) == (status, "")
    assert cause in result.err

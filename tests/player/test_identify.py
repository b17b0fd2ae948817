"""Identifying and following. The expected figures are the published ones."""

import threading

import pytest
from player.driving import available, cells, drag, go_to, look_at, press, settle

import hashlife
from hashlife import Pattern


def on_screen(player):
    return {player.camera.pixel_of(cell) for cell in cells(player)}


def findings(player):
    press(player, "w")
    settle(player)
    return "\n".join(player.findings)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("glider", ["Kind: spaceship", "Name: glider", "Period: 4", "Speed: c/4 diagonal, south-east"]),
        ("pulsar", ["Kind: oscillator", "Period: 3"]),
        ("gosper", ["Kind: gun", "Period: 30", "Emits: 1 × glider going south-east"]),
        ("diehard", ["Kind: dies", "after 130 generations with nothing left"]),
        ("r-pentomino", ["after 1,103 generations", "8 × block", "6 × glider", "4 × beehive"]),
    ],
)
def test_identifying(start, name, facts):
    player = start(hashlife.load(name))
    found = findings(player)
    assert [fact for fact in facts if fact not in found] == []
    assert (player.pattern.generation, player.message) == (0, "")
    press(player, "escape")
    assert player.findings == ()


def test_a_pattern_too_large_to_count_says_so(start):
    three_cells = hashlife.loads("2o$o!")
    for power in range(3, 20):
        three_cells |= three_cells.shift(2**power, 0)
    assert "Too many cells for a census" in findings(start(three_cells))


def test_a_lifespan_counts_from_the_generation_shown(start):
    found = findings(start(hashlife.load("diehard").advance(30)))
    assert "at generation 30" in found
    assert "after 100 generations" in found


@pytest.mark.parametrize("ending", ["escape", "ctrl+n", "ctrl+q"])
def test_identifying_leaves_the_frontend_free_and_can_be_cancelled(start, monkeypatch, ending):
    has_ended = threading.Event()

    def never_done(pattern, *, progress, cancel):
        if cancel.wait(30):
            has_ended.set()
        raise hashlife.Cancelled("cancelled")

    monkeypatch.setattr("hashlife.analysis.identify._identify.identify", never_done)
    player = start(hashlife.load("glider"))
    press(player, "w")
    assert "Esc cancels" in player.findings[-1]
    press(player, ending)
    assert has_ended.wait(30)
    assert (player.findings, player.has_error) == ((), False)


@pytest.mark.parametrize("name", ["glider", "lwss"])
def test_a_followed_ship_stays_at_the_same_pixels(start, name):
    player = start(hashlife.load(name))
    press(player, "j")
    settle(player)
    press(player, "left ]")
    settle(player)
    before = on_screen(player)
    for generation in ("8", "2^100", "4"):
        go_to(player, generation)
        settle(player)
        assert on_screen(player) == before
    press(player, "ctrl+r")
    assert on_screen(player) == before
    press(player, "j")
    go_to(player, "4")
    settle(player)
    assert on_screen(player) != before


def test_a_ship_among_other_cells_is_followed_once_selected(start):
    glider = hashlife.load("glider")
    player = start(glider | hashlife.load("block").shift(-20, 10))
    press(player, "j")
    settle(player)
    assert player.has_error
    assert "not a spaceship" in player.message
    look_at(player, 0, 0)
    drag(player, "select", (-5, -5), (5, 5))
    press(player, "j")
    go_to(player, "400")
    settle(player)
    assert (player.camera.x, player.camera.y) == (glider.bbox.x + 101.5, glider.bbox.y + 101.5)
    player.open("block")
    settle(player)
    assert "follow" not in player.status()["Scale"]


def test_there_must_be_something_to_ask_about(start):
    assert not {"identify", "follow"} & available(start(Pattern()))
    assert "follow" not in available(start(Pattern([(0, 0)], "B3/S23:T10,10")))


def test_a_bounded_grid_is_identified_with_a_census(start):
    player = start(Pattern([(0, 0), (1, 0), (0, 1)], "B3/S23:T10,10"))  # becomes a block
    assert findings(player).endswith("Period from then on: 1\nSettles after 1 generation into:\n1 × block")
    assert not player.has_error


def test_a_huge_generation_is_written_as_in_the_status_line(start):
    player = start(hashlife.load("block").replace(generation=2**200 + 1))
    player.press("w")
    player.wait()
    assert player.findings[0] == "The pattern at generation 2^200 + 1"

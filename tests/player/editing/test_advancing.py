"""Advancing and rewinding the selection, the paste, or what is outside them."""

import pytest
from life_facts import GLIDER, live_cells
from player.driving import answer, cells, drag, look_at, moved, press, settle

import hashlife
from hashlife import Pattern, Rect

SHIP = set(live_cells(GLIDER))
ACROSS, UPRIGHT = {(20, 1), (21, 1), (22, 1)}, {(21, 0), (21, 1), (21, 2)}


@pytest.fixture
def player(start):
    player = start(Pattern(SHIP | ACROSS, name="Two", generation=10**50))
    look_at(player, 0, 0)
    drag(player, "select", (0, 0), (2, 2))
    return player


@pytest.fixture
def busy(start):
    """A player that is advancing a selection, and will be for ever."""
    player = start(Pattern.soup(32, 32, "B34/S234", seed=1))
    press(player, "a")
    answer(player, "ctrl+g", "2^40")
    return player


def done(player, keys):
    press(player, keys)
    player.wait()


@pytest.mark.parametrize(("key", "step"), [("ctrl+space", 1), ("ctrl+backspace", -1)])
def test_the_selection_alone_moves_through_time(player, key, step):
    done(player, f"{key} " * 4)
    assert (cells(player), player.editor.selection) == (
        moved(SHIP, step, step) | ACROSS,
        Rect(step, step, 3, 3),
    )
    assert (player.pattern.generation, player.pattern.name) == (10**50, "Two")
    press(player, "z z z z")
    assert (cells(player), player.editor.selection) == (SHIP | ACROSS, Rect(0, 0, 3, 3))


@pytest.mark.parametrize("key", ["shift+space", "shift+backspace"])
def test_the_outside_alone_moves_through_time(player, key):
    done(player, key)
    assert (cells(player), player.pattern.generation, player.pattern.name) == (SHIP | UPRIGHT, 10**50, "Two")


@pytest.mark.parametrize(("text", "cells_on"), [("2^202", 2**200), ("-400", -100), ("+8", 2)])
def test_a_count_is_asked_for(player, text, cells_on):
    answer(player, "ctrl+g", text)
    settle(player)
    assert (cells(player), player.message) == (moved(SHIP, cells_on, cells_on) | ACROSS, "")


def test_a_paste_keeps_its_lane_as_it_advances(player):
    press(player, "ctrl+c v")
    before = set(player.editor.floating.cells())
    done(player, "ctrl+space " * 4 + "shift+space")
    assert cells(player) == UPRIGHT | set(Pattern(SHIP).advance(1).cells())
    press(player, "enter")
    assert player.pattern.crop(player.editor.selection) >= Pattern(moved(before, 1, 1))


def test_what_cannot_be_rewound_says_why_and_stays(start):
    player = start(hashlife.load("r-pentomino"))
    press(player, "a ctrl+backspace")
    settle(player)
    assert "not part of any still life" in player.message
    assert (player.has_error, player.editor.has_unsaved_edits) == (True, False)


@pytest.mark.parametrize("keys", ["a", "a ctrl+x v"], ids=["selection", "paste"])
def test_any_cells_can_be_rewound_as_far_as_they_were_advanced(start, keys):
    def part():
        return set((player.editor.floating or player.pattern).cells())

    player = start(hashlife.load("r-pentomino"))
    press(player, keys)
    first = part()
    done(player, "ctrl+space ctrl+space down ctrl+space ctrl+backspace ctrl+backspace")
    assert part() == moved(Pattern(first).advance(1).cells(), 0, 1)
    done(player, "ctrl+backspace")
    assert (part(), player.has_error) == (moved(first, 0, 1), False)


def test_a_paste_is_not_advanced_to_nothing(player):
    player.paste("2o!")
    press(player, "ctrl+space")
    settle(player)
    assert (player.message, player.editor.floating.population) == ("The paste would have no cells left", 2)


def test_a_selection_goes_round_a_torus(start):
    player = start(Pattern(SHIP, "B3/S23:T10,10"))
    press(player, "a")
    answer(player, "ctrl+g", "24")
    player.wait()
    assert cells(player) == moved(SHIP, -4, -4)


def test_under_a_flashing_background_counts_are_even(start):
    pattern = Pattern(SHIP, "B03/S23", generation=1)
    player = start(pattern)
    done(player, "a ctrl+space")
    assert (cells(player), player.pattern.generation) == (set(pattern.advance(2).cells()), 1)
    answer(player, "ctrl+g", "3")
    assert "must be even" in player.prompt.error


@pytest.mark.parametrize("key", ["escape", "k", "ctrl+n"])
def test_slow_work_leaves_the_player_free_and_can_be_cancelled(busy, key):
    assert (busy.is_active, busy.message.startswith("Advancing the selection")) == (True, True)
    press(busy, key)
    settle(busy)
    assert "Advancing" not in busy.message
    assert (busy.editor.selection is not None, busy.pattern.population < 600) == (key == "escape", True)


def test_a_nudge_during_the_work_is_not_lost(player, monkeypatch):
    monkeypatch.setattr("hashlife.player.editing._advancing._QUICK_SECONDS", 0)
    for key in ["ctrl+backspace"] * 4 + ["shift+down"]:
        player.press(key)
    settle(player)
    assert cells(player) == moved(SHIP, -1, 9) | ACROSS

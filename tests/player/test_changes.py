"""`update` is True when something on show has changed, with no list of what that can be."""

import gc
import weakref
from collections import deque

import pytest
from player.driving import look_at, settle

import hashlife
from hashlife.player._changes import snapshot


@pytest.fixture
def player(start):
    player = start(hashlife.load("glider"))
    look_at(player, 0, 0)
    settle(player)
    player.update()
    return player


@pytest.mark.parametrize("part", ["editor", "timeline", "navigator", "findings"])
def test_a_field_that_is_new_to_a_part_is_redrawn(player, part):
    for value in ([1], [1, 2]):
        getattr(player._session.tab, part).new_field = value
        assert [player.update(), player.update()] == [True, False]
    value.append(3)
    assert player.update()


@pytest.mark.parametrize("hold", [list, deque, lambda tabs: dict(enumerate(tabs))])
def test_a_change_is_seen_inside_a_container(player, start, hold):
    other = start(hashlife.load("acorn"))._session.tab
    player._session.new_field = held = hold([other])
    assert [player.update(), player.update()] == [True, False]
    other.editor.choose("draw")
    assert [player.update(), player.update()] == [True, False]
    held.clear()
    assert player.update()


def test_the_pointer_counts_only_when_it_reaches_another_cell(player):
    changes = []
    for x in (401, 402, 409):  # a cell is 8 pixels
        player.pointer_move((x, 401))
        changes.append(player.update())
    assert changes == [True, False, True]


def test_a_snapshot_neither_compares_nor_keeps_a_pattern():
    pattern = hashlife.load("glider")
    before, reference = snapshot(pattern), weakref.ref(pattern)
    assert snapshot(pattern) == before
    assert snapshot(pattern.replace()) != before
    del pattern
    gc.collect()
    assert reference() is None

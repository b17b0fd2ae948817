"""Dragging and nudging a selection or a paste, and trying again."""

import types

import pytest
from player.driving import cells, click, drag, go_to, look_at, moved, pixel, press, settle, update_until

from hashlife import Engine, Pattern, Rect
from hashlife.player.editing import _paster

ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}
MIRRORED = {(1, 0), (1, 1), (1, 2), (0, 2)}
ELL_TEXT = "o$o$2o!"
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


@pytest.fixture
def make(start):
    def make(shape=(), rule="B3/S23", far=0):
        player = start(Pattern(moved(shape, far, far), rule))
        look_at(player, far, far)
        return player

    return make


def paste_at(player, text, cell):
    player.paste(text)
    click(player, cell)


def floating(player):
    return set(player.editor.floating.cells())


def placement(player):
    return player._session.tab.editor.placement


@pytest.mark.parametrize("far", [0, 2**2000], ids=["0", "2^2000"])
@pytest.mark.parametrize("tool", ["select", "move"])
def test_a_drag_moves_the_selection_as_one_undo_step(make, tool, far):
    player = make(ELL | {(5, 5)}, far=far)
    drag(player, "select", (far, far), (far + 1, far + 2))
    drag(player, tool, (far + 1, far), (far + 6, far + 5), (far + 11, far - 3))
    assert cells(player) == moved(moved(ELL, 10, -3) | {(5, 5)}, far, far)
    assert (player.editor.selection, player.camera.x) == (Rect(far + 10, far - 3, 2, 3), far)
    press(player, "z")
    assert cells(player) == moved(ELL | {(5, 5)}, far, far)
    assert player.editor.selection == Rect(far, far, 2, 3)


def test_a_drag_is_shown_but_changes_nothing_until_it_ends(make):
    player = make(ELL | {(5, 5)})
    drag(player, "select", (0, 0), (1, 2))
    player.pointer_down(pixel(player, (0, 0)))
    player.pointer_move(pixel(player, (9, 0)))
    assert player.update()
    settle(player)
    assert (floating(player), set(player.editor.backdrop.cells())) == (moved(ELL, 9, 0), {(5, 5)})
    assert set(placement(player).result().cells()) == moved(ELL, 9, 0) | {(5, 5)}
    assert player.editor.selection == Rect(9, 0, 2, 3)
    press(player, "escape")
    player.pointer_up(pixel(player, (12, 0)))
    assert (cells(player), player.editor.selection) == (ELL | {(5, 5)}, Rect(0, 0, 2, 3))
    assert (player.editor.backdrop, player.editor.has_unsaved_edits) == (None, False)


def test_a_run_waits_for_a_drag(make):
    player = make(BLOCK)
    press(player, "a enter")
    player.pointer_down(pixel(player, (0, 0)))
    player.pointer_move(pixel(player, (9, 0)))
    player.update()
    assert player._session.tab.timeline.is_held
    player.pointer_up(pixel(player, (9, 0)))
    generation = player.pattern.generation
    update_until(player, lambda: player.pattern.generation > generation)
    assert cells(player) == moved(BLOCK, 9, 0)


@pytest.mark.parametrize(("corner", "start_cell"), [(99, (0, 0)), (2, (10, 10))], ids=["fills", "outside"])
def test_the_move_tool_still_pans(make, corner, start_cell):
    player = make({(-corner, -corner), (corner, corner)})
    press(player, "a")
    x, y = pixel(player, start_cell)
    player.pointer_down((x, y))
    player.pointer_up((x + 40, y))
    assert (player.camera.x, player.editor.has_unsaved_edits) == (-5, False)


def test_nudges_are_one_undo_step_that_brings_the_selection_along(make):
    player = make(ELL)
    press(player, "a right right shift+down up")
    after = moved(ELL, 2, 9), Rect(2, 9, 2, 3)
    for key, expected in (("", after), ("z", (ELL, Rect(0, 0, 2, 3))), ("Z", after)):
        press(player, key)
        assert (cells(player), player.editor.selection) == expected


@pytest.mark.parametrize("key", ["left", "shift+left"])
def test_arrows_pan_if_there_is_nothing_to_nudge(make, key):
    player = make(ELL)
    press(player, key)
    assert (cells(player), player.camera.x < 0) == (ELL, True)


def test_a_part_neither_picks_up_nor_erases_other_cells(make):
    others = {(1, 0), (3, 1), (4, 2)}
    player = make(others)
    paste_at(player, ELL_TEXT, (1, 1))
    assert player.editor.selection == Rect(0, 0, 2, 3)
    for step in range(1, 7):
        press(player, "right")
        assert cells(player) == others | moved(ELL, step, 0)
    press(player, "left left left x")
    assert cells(player) == others | moved(MIRRORED, 3, 0)
    press(player, "ctrl+x")
    assert cells(player) == others


def test_cells_drawn_into_a_part_go_with_it(make):
    player = make({(1, 0), (0, 2)})
    paste_at(player, ELL_TEXT, (1, 1))
    drag(player, "draw", (1, 1))
    press(player, "shift+right")
    assert cells(player) == {(1, 0), (0, 2)} | moved(ELL | {(1, 1)}, 10, 0)


@pytest.mark.parametrize("way_back", ["z", "ctrl+r"])
@pytest.mark.parametrize("generation", [0, 8])
def test_a_part_can_be_tried_again_after_a_run(make, way_back, generation):
    others = moved(BLOCK, 2, 0)
    player = make(others)
    go_to(player, str(generation))
    player.wait()
    paste_at(player, "o3bo!", (3, 0))
    go_to(player, "+20")
    player.wait()
    assert placement(player) is None
    press(player, f"{way_back} shift+down")
    assert (cells(player), player.pattern.generation) == (others | {(1, 10), (5, 10)}, generation)
    assert set(placement(player).base.cells()) == others


def test_a_part_that_outlasts_a_run_still_moves_alone(make):
    player = make(moved(BLOCK, 5, 0))
    paste_at(player, "2o8b2o$2o8b2o!", (6, 1))
    press(player, "space")
    player.wait()
    press(player, "shift+down")
    assert cells(player) == moved(BLOCK, 5, 0) | moved(BLOCK, 0, 10) | moved(BLOCK, 10, 10)


def test_a_part_that_has_grown_in_a_run_leaves_no_cells_behind(make):
    player = make()
    paste_at(player, "2o$o$3bo$2b2o!", (2, 2))  # a beacon, in the phase that the other holds
    press(player, "space")
    player.wait()
    press(player, "shift+right")
    assert cells(player) == moved(BLOCK, 10, 0) | moved(BLOCK, 12, 2)


def test_a_cut_after_a_reset_copies_the_part_that_it_clears_and_keeps_the_step(make):
    player = make(moved(BLOCK, 9, 9))
    go_to(player, "8")
    player.wait()
    paste_at(player, ELL_TEXT, (1, 1))
    player.timeline.step_log2 = 5
    press(player, "ctrl+r ctrl+x v")
    assert (cells(player), len(floating(player)), player.timeline.step_log2) == (moved(BLOCK, 9, 9), 4, 5)


def test_a_nudge_that_cannot_be_seen_says_so(make):
    player = make(ELL)
    press(player, "a right")
    assert player.message == ""
    look_at(player, 500, 0)
    press(player, "right")
    assert "out of view" in player.message


def test_a_selection_keeps_no_earlier_cells_in_memory(start):
    player = start(Pattern.soup(2304, 2304, seed=1, engine=Engine(max_bytes=2**22)))  # a fifth of the cap
    for key in ["A", "a", "right", "right", "x", "y", ">"]:
        press(player, key)
        assert not player.has_error, key


def test_a_move_stops_at_the_edge_of_a_grid(make):
    player = make(ELL, "B3/S23:T10,10")
    press(player, "a shift+right")
    assert cells(player) == moved(ELL, 3, 0)
    press(player, "right")
    assert (cells(player), player.message) == (moved(ELL, 3, 0), "The selection is at the edge of the grid")


def test_a_paste_that_was_cut_off_can_be_nudged_back_whole(make):
    player = make(rule="B3/S23:T10,10")
    paste_at(player, "5o!", (4, 0))
    press(player, "left left")
    assert (cells(player), player.editor.selection) == ({(x, 0) for x in range(5)}, Rect(0, 0, 5, 1))


def test_a_nudged_paste_stays_until_the_pointer_moves(make):
    player = make()
    player.pointer_move(pixel(player, (11, 1)))
    player.paste(ELL_TEXT)
    press(player, "right shift+up")
    assert floating(player) == moved(ELL, 11, -10)
    player.pointer_move(pixel(player, (21, 1)))
    player.update()
    assert floating(player) == moved(ELL, 20, 0)
    press(player, "left")
    player.pointer = None
    press(player, "x enter")
    assert cells(player) == moved(MIRRORED, 19, 0)


def test_a_click_puts_a_nudged_paste_where_it_is_shown(make):
    player = make()
    player.pointer_move(pixel(player, (1, 1)))
    player.paste(ELL_TEXT)
    press(player, "down")
    click(player, (1, 1))
    assert cells(player) == moved(ELL, 0, 1)


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("x enter", MIRRORED),
        ("enter x", MIRRORED),
        ("> x escape", {(0, 0), (1, 0), (2, 0), (2, 1)}),
        ("y > > enter", MIRRORED),
    ],
)
def test_pasting_again_keeps_the_orientation_until_something_is_copied(make, turns, expected):
    def shape():
        box = player.editor.floating_rect
        return moved(floating(player), -box.x, -box.y)

    player = make(moved(ELL, 20, 20))
    press(player, f"a ctrl+c v {turns}")
    player.paste("3o!")
    assert shape() == {(0, 0), (1, 0), (2, 0)}
    press(player, "v")
    assert shape() == expected
    press(player, "escape")
    drag(player, "select", (19, 19), (23, 23))
    press(player, "ctrl+c v")
    assert shape() == ELL


def test_the_pointer_holds_each_corner_in_turn(make):
    player = make()
    player.pointer_move(pixel(player, (0, 0)))
    player.paste("5o$o$o!")
    seen = []
    for _ in range(6):
        seen.append(
            (player.editor.paste_corner, player.editor.floating_rect.x, player.editor.floating_rect.y)
        )
        press(player, "L")
    corners = [("top left", 0, 0), ("top right", -4, 0), ("bottom right", -4, -2), ("bottom left", 0, -2)]
    assert seen == [("middle", -2, -1), *corners, ("middle", -2, -1)]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("or", [1, 1, 2, 1, 1, 2, 1]),
        ("copy", [1, 2, 2, 1, 0, 0, 1]),
        ("xor", [0, 1, 2, 1, 1, 2, 1]),
        ("and", [1, 0, 2, 2, 0, 2, 0]),
    ],
)
def test_modes_go_by_the_live_cells_under_a_rule_with_marks(start, mode, expected):
    player = start(Pattern({(x, 0): state for x, state in enumerate([1, 1, 2, 2, 1, 2])}, "LifeHistory"))
    look_at(player, 0, 0)
    while player.editor.paste_mode != mode:
        press(player, "M")
    paste_at(player, "ABBA2.A!", (3, 0))
    assert [player.pattern.state(x, 0) for x in range(7)] == expected


def test_every_tab_pastes_the_same_way(make):
    player = make(ELL)
    press(player, "a ctrl+c v x M L ctrl+t")
    look_at(player, 0, 0)
    paste_at(player, ELL_TEXT, (0, 0))
    assert (cells(player), player.editor.paste_mode) == (MIRRORED, "copy")


def test_a_placement_is_one_object_until_it_changes(make):
    player = make(ELL)
    player.paste(ELL_TEXT)
    for key in ("right", "M", "enter down", "x"):
        before = placement(player)
        player.update()
        assert placement(player) is before
        press(player, key)
        assert placement(player) is not before
    assert placement(player).result() == player.pattern


def test_a_paste_goes_back_to_where_it_was_aimed_when_the_pointer_leaves_for_a_button(player, monkeypatch):
    clock = types.SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(_paster, "time", clock)
    look_at(player, 0, 0)
    player.paste("3o!")
    for cell, seconds in [((20, 30), 1), ((20, 10), 0.1), ((20, -40), 0.1)]:
        player.pointer_move(pixel(player, cell))
        player.update()
        clock.now += seconds
    player.pointer = None
    player.update()
    press(player, "enter")
    assert cells(player) >= {(19, 30), (20, 30), (21, 30)}

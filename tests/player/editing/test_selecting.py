"""Making and changing a selection, drawing lines, and scrolling at the edge."""

import pytest
from player.driving import cells, click, drag, look_at, moved, pixel, press, update_until

import hashlife
from hashlife import Pattern, Rect
from hashlife.player import Camera

ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


@pytest.fixture
def player(start):
    player = start(Pattern(ELL | {(20, 20)}))
    look_at(player, 0, 0)
    return player


def clicked(player, cell):
    """The cells that a click selects, found by deleting them."""
    before = cells(player)
    look_at(player, *cell)
    player.perform("select")
    click(player, cell)
    press(player, "delete")
    gone = before - cells(player)
    press(player, "z k" if gone else "k")
    return gone


@pytest.mark.parametrize("key", ["s", "K"])
def test_a_selection_shrinks_to_its_cells(player, key):
    drag(player, "select", (-5, -5), (9, 9))
    press(player, key)
    assert player.editor.selection == Rect(0, 0, 2, 3)


def test_an_empty_selection_does_not_shrink(player):
    drag(player, "select", (5, 5), (9, 9))
    press(player, "K")
    assert player.editor.selection == Rect(5, 5, 5, 5)
    assert player.message == "There are no live cells in the selection"


def test_fitting_a_selection_and_clearing_outside_it(player):
    drag(player, "select", (19, 19), (22, 22))
    press(player, "F shift+delete")
    assert (player.camera.x, player.camera.y, cells(player)) == (21, 21, {(20, 20)})


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ((14, 12), Rect(0, 0, 15, 13)),
        ((-3, -1), Rect(-3, -1, 13, 11)),
        ((14, 3), Rect(0, 0, 15, 10)),
        ((7, 2), Rect(0, 2, 8, 8)),
    ],
)
def test_a_click_with_shift_moves_the_nearest_corner_or_edge(player, cell, expected):
    drag(player, "select", (0, 0), (9, 9))
    click(player, cell, shift=True)
    assert player.editor.selection == expected


def test_a_drag_with_shift_keeps_hold_of_its_corner(player):
    drag(player, "select", (0, 0), (9, 9))
    player.pointer_down(pixel(player, (9, 9)), shift=True)
    player.pointer_up(pixel(player, (1, 2)))
    assert (player.editor.selection, player.editor.has_unsaved_edits) == (Rect(0, 0, 2, 3), False)


@pytest.mark.parametrize(
    ("name", "generations"),
    [
        ("pulsar", [0, 1]),
        ("hwss", [0, 1]),
        ("queen-bee", [0, 11]),
        ("pentadecathlon", [4]),
        ("gosper", [9, 11, 21]),
    ],
)
def test_a_click_on_any_piece_selects_the_whole_object(start, name, generations):
    for generation in generations:
        whole = hashlife.load(name).advance(generation).shift(2**200, 0)
        player = start(whole | Pattern(moved(BLOCK, whole.bbox.x + 3, whole.bbox.y - 9)))
        for piece in whole.components()[:: 3 if name == "pulsar" else 2]:
            assert clicked(player, next(piece.cells())) == set(whole.cells())


def test_a_click_leaves_out_a_neighbour(start):
    eater = {(0, 0), (1, 0), (0, 1), (2, 1), (2, 2), (2, 3), (3, 3)}
    glider = moved({(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}, -7, -7)
    blocks = moved(BLOCK, 20, 0), moved(BLOCK, 23, 0)
    player = start(Pattern(eater.union(glider, *blocks)))
    assert set(player.pattern.advance(60).cells()) == eater.union(*blocks)
    for shape in (eater, glider, *blocks):
        assert clicked(player, min(shape)) == shape


def test_a_click_inside_an_object_selects_it_and_one_outside_deselects(start):
    player = start(hashlife.load("beehive"))
    box = player.pattern.bbox
    player.perform("select")
    click(player, (box.x + 1, box.y + 1))
    assert player.editor.selection == box
    click(player, (box.x - 2, box.y))
    assert player.editor.selection is None


def test_a_hand_that_shakes_within_a_cell_still_clicks(player):
    player.perform("select")
    player.pointer_down((401, 401))
    player.pointer_up((404, 403))
    assert player.editor.selection == Rect(0, 0, 2, 3)


def test_a_click_from_afar_finds_an_object_in_a_huge_pattern(start):
    player = start(hashlife.load("gosper").advance(30 * 2**60))
    player.perform("select")
    box = player.pattern.bbox
    click(player, (box.x + box.width, box.y + box.height))
    assert player.pattern.crop(player.editor.selection).population == 5


@pytest.mark.parametrize("rule", ["LifeHistory", "B03/S23", "345/2/4", "R2,C0,S6-9,B7-8,NM", "B3/S23:T8,8"])
def test_a_click_selects_under_any_rule(start, rule):
    assert clicked(start(Pattern(BLOCK, rule, generation=1)), (0, 0)) == BLOCK


def test_a_line_is_previewed_and_then_drawn_straight(player):
    before = cells(player)
    press(player, "f6")
    player.pointer_down(pixel(player, (0, 0)))
    player.pointer_move(pixel(player, (6, 0)))
    player.update()
    assert (set(player.editor.floating.cells()), cells(player)) == ({(x, 0) for x in range(7)}, before)
    player.pointer_up(pixel(player, (5, -5)))
    assert (cells(player), player.editor.floating) == (before | {(n, -n) for n in range(6)}, None)
    press(player, "z")
    player.pointer_down(pixel(player, (9, 9)))
    press(player, "escape")
    player.pointer_up(pixel(player, (5, -5)))
    assert cells(player) == before


@pytest.mark.parametrize(("tool", "expected"), [("draw", ELL | {(0, 3), (0, 4)}), ("erase", {(1, 2)})])
def test_shift_makes_the_pencil_and_the_eraser_go_straight(player, tool, expected):
    player.perform(tool)
    player.pointer_down(pixel(player, (0, 0)), shift=True)
    player.pointer_move(pixel(player, (20, 20)))
    player.update()
    player.pointer_up(pixel(player, (0, 4)))
    assert cells(player) == expected | {(20, 20)}


@pytest.mark.parametrize("tool", ["select", "draw", "line", "move"])
def test_a_drag_that_rests_at_the_edge_scrolls(player, tool):
    press(player, "a" if tool == "move" else "")
    player.perform(tool)
    player.pointer_down(pixel(player, (5, 5)))
    player.pointer_move((799, pixel(player, (5, 5))[1]))
    assert player.is_active
    update_until(player, lambda: player.camera.x > 3)
    player.pointer_up(player.pointer)
    (x, _), box = player.pointed_cell, player.editor.selection or player.pattern.bbox
    assert (box.x + box.width - 1, player.camera.y) == (x + 15 * (tool == "move"), 0)
    assert x > 50


def test_scrolling_ends_at_the_edge_of_a_grid(start):
    player = start(Pattern(rule="B3/S23:T110,110"))
    player.camera = Camera(width=800, height=800, scale_log2=-3)
    player.perform("select")
    player.pointer_down((400, 400))
    player.pointer_move((900, 400))
    update_until(player, lambda: not player.is_active)
    assert player.editor.selection == Rect(0, 0, 55, 1)

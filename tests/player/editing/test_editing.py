import pytest
from player.driving import answer, cells, drag, look_at, moved, pixel, press

import hashlife
from hashlife import Engine, Pattern, Rect

ELL = {(0, 0), (0, 1), (0, 2), (1, 2)}
PLACES = pytest.mark.parametrize("far", [0, -(2**70), 2**20000], ids=["0", "-2^70", "2^20000"])


@PLACES
def test_a_fast_stroke_has_no_gaps_and_is_undone_whole(start, far):
    player = start(Pattern(generation=abs(far)))
    look_at(player, far, far)
    drag(player, "draw", (far, far), (far + 30, far), (far + 20, far - 10))
    drawn = moved({(x, 0) for x in range(31)} | {(30 - n, -n) for n in range(11)}, far, far)
    assert cells(player) == drawn
    assert player.pattern.generation == abs(far)
    assert player.title.startswith("Untitled* ")
    press(player, "z")
    assert (cells(player), player.editor.has_unsaved_edits) == (set(), False)
    press(player, "Z")
    assert cells(player) == drawn


def test_a_stroke_from_a_live_cell_erases_and_so_does_the_eraser(start):
    player = start(Pattern(ELL))
    drag(player, "draw", (0, 1), (0, -5))
    assert cells(player) == {(0, 2), (1, 2)}
    drag(player, "erase", (1, 0), (1, 5))
    assert cells(player) == {(0, 2)}


def test_drawing_from_afar_is_refused(start):
    player = start(Pattern([(0, 0), (10**6, 0)]))
    drag(player, "draw", (500_000, 0))
    assert player.pattern.population == 2
    assert "Zoom in" in player.message


def test_drawing_stops_at_the_border(start):
    player = start(Pattern(rule="B3/S23:T10,6"))
    assert player.border == Rect(-5, -3, 10, 6)
    drag(player, "draw", (-9, 2), (9, 2), (9, 9))
    assert (cells(player), player.message) == ({(x, 2) for x in range(-5, 5)}, "")


def test_generations_states_are_drawn_copied_and_flipped(start):
    player = start(Pattern({(0, 0): 1, (1, 0): 1}, "345/2/4", name="Wars"))
    press(player, "s s")
    drag(player, "draw", (1, 0))
    press(player, "a x ctrl+c ctrl+v")
    player.pointer_down(pixel(player, (1, 5)))
    assert set(player.pattern.states()) == {(0, 0, 3), (1, 0, 1), (0, 5, 3), (1, 5, 1)}
    assert player.pattern.name == "Wars"


@PLACES
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("x", {(1, 0), (1, 1), (1, 2), (0, 2)}),
        ("y", {(0, 0), (0, 1), (0, 2), (1, 0)}),
        (">", {(0, 0), (1, 0), (2, 0), (0, 1)}),
        ("<", {(0, 1), (1, 1), (2, 1), (2, 0)}),
        ("> > > >", ELL),
        ("delete", set()),
    ],
)
def test_changing_a_selection_leaves_the_rest(start, far, keys, expected):
    player = start(Pattern(moved(ELL | {(9, 9)}, far, far)))
    drag(player, "select", (far + 1, far + 2), (far, far))
    press(player, keys)
    assert cells(player) == moved(expected | {(9, 9)}, far, far)


def test_a_rotation_that_leaves_the_grid_is_refused(start):
    row = {(x, 0) for x in range(-4, 4)}
    player = start(Pattern(row, "B3/S23:T10,4"))
    press(player, ">")
    assert cells(player) == row
    assert "no room" in player.message


@PLACES
def test_cut_and_paste_through_the_system_clipboard(start, far):
    player = start(Pattern(moved(ELL, far, far), name="Jörg", generation=7))
    clipboard = []
    player.write_clipboard, player.read_clipboard = clipboard.append, lambda: clipboard[-1]
    press(player, "a ctrl+x")
    assert (clipboard, cells(player)) == (["x = 2, y = 3, rule = B3/S23\no$o$2o!\n"], set())
    press(player, "ctrl+v")
    player.pointer_move(pixel(player, (far + 11, far + 6)))
    assert player.update()
    assert set(player.editor.floating.cells()) == moved(ELL, far + 10, far + 5)
    assert not player.pattern
    press(player, "enter")
    assert (cells(player), player.editor.floating) == (moved(ELL, far + 10, far + 5), None)
    assert player.pattern.generation == 7


def test_cells_too_far_apart_for_rle_can_still_be_copied(start):
    player = start(Pattern([(0, 0), (2**100, 0)]))
    clipboard = []
    player.write_clipboard = clipboard.append
    press(player, "a ctrl+c")
    assert hashlife.loads(clipboard[0]).bbox.width == 2**100 + 1


def test_a_clipboard_that_fails_cuts_nothing(start):
    def refuse(text):
        raise OSError("no clipboard")

    player = start(Pattern(ELL))
    player.write_clipboard = refuse
    press(player, "a ctrl+x")
    assert cells(player) == ELL
    assert "no clipboard" in player.message


def test_a_paste_is_cut_off_at_the_border_and_says_so(start):
    player = start(Pattern(rule="B3/S23:T10,10"))
    player.paste("5o!")
    player.pointer_down(pixel(player, (4, 0)))
    assert cells(player) == {(2, 0), (3, 0), (4, 0)}
    assert player.message.endswith("left out: 2")


def test_a_bad_or_cancelled_paste_changes_nothing(start):
    player = start(Pattern(ELL))
    player.paste("Dear all, lunch is at noon")
    assert "No pattern found" in player.message
    player.paste("3o!")
    press(player, "escape")
    assert (cells(player), player.editor.floating) == (ELL, None)


def test_random_fill_keeps_to_the_selection(start):
    player = start(Pattern([(-5, -5)]))
    look_at(player, 0, 0)
    drag(player, "select", (0, 0), (39, 39))
    press(player, "ctrl+5")
    assert all(cell in Rect(0, 0, 40, 40) for cell in cells(player) - {(-5, -5)})
    assert 600 < player.pattern.population < 1000


def test_changing_the_rule(start):
    player = start(Pattern(ELL))
    answer(player, "r", "B9")
    assert "B9" in player.prompt.error
    press(player, "escape")
    answer(player, "r", "B36/S23")
    assert (str(player.pattern.rule), cells(player)) == ("B36/S23", ELL)
    press(player, "z")
    assert str(player.pattern.rule) == "B3/S23"


def test_editing_an_odd_generation_of_a_b0_rule(start):
    player = start(Pattern(ELL, "B03/S23", generation=1))
    drag(player, "draw", (5, 5))
    assert (cells(player), player.message) == (ELL | {(5, 5)}, "")


def test_other_buttons_drag_the_view(start):
    player = start(Pattern(ELL))
    look_at(player, 0, 0)
    player.perform("draw")
    player.pointer_down((400, 400), button="right")
    player.pointer_up((416, 400))
    assert (player.camera.x, cells(player), player.status()["Cell"]) == (-2, ELL, "0, 0")


def test_nothing_reads_the_tree_while_the_engine_collects(start):
    engine = Engine(max_bytes=2**24)
    player = start(Pattern(ELL | {(10**6, 0)}, engine=engine))
    engine._store.lock_all()  # as a collection does: a read on this thread would now never return
    try:
        assert player.is_busy
        player.zoom(3, at=(10, 10))
        player.resize(800, 600)
        press(player, "f")
        look_at(player, 0, 0)
        drag(player, "draw", (5, 5), (7, 5))
        press(player, "a ctrl+c")
        assert (player.status()["Population"], player.is_active) == ("5", True)
    finally:
        engine._store.unlock_all()
    assert player.update()
    assert (player.pattern.population, player.message) == (8, "Copied")


@pytest.mark.parametrize(
    ("rule", "text", "states"),
    [
        ("345/2/4", "2A$2B$2C!", [1, 1, 2, 2, 3, 3]),
        ("345/2/4:T20,20", "x = 2, y = 1\nBC!", [2, 3]),
        ("B36/S23", "bo$2bo$3o!", [1] * 5),
        ("B36/S23", ".O.\n..O\nOOO", [1] * 5),
        ("B36/S23", "xq4_153", [1] * 5),
    ],
)
def test_pasted_text_that_names_no_rule_is_in_the_patterns(start, rule, text, states):
    player = start(Pattern(rule=rule))
    player.paste(text)
    assert player.message == "Click or press Enter to paste; Esc cancels."
    press(player, "enter")
    assert sorted(state for _, _, state in player.pattern.states()) == states


def test_pasted_text_that_names_another_rule_says_so(start):
    player = start(Pattern(rule="B36/S23"))
    player.paste("x = 3, y = 1, rule = B3/S23\n3o!")
    assert player.message.endswith("It was made for B3/S23, not B36/S23.")


@pytest.mark.parametrize(("text", "population"), [("5o!", 9), ("", 4), ("Lunch is at noon", 4)])
def test_each_paste_takes_what_the_clipboard_holds_then(start, text, population):
    player = start(Pattern(ELL))
    look_at(player, 0, 0)
    clipboard = []
    player.write_clipboard, player.read_clipboard = clipboard.append, lambda: clipboard[-1]
    press(player, "a ctrl+c ctrl+v")
    clipboard.append(text)  # in another program
    press(player, "ctrl+v")
    player.pointer_down(pixel(player, (20, 20)))
    assert player.pattern.population == population


@pytest.mark.parametrize("shape", [ELL, {(1, 2)}, set()], ids=["cells move", "one cell", "no cells"])
def test_undo_and_redo_turn_the_selection_with_the_cells(start, shape):
    player = start(Pattern(shape | {(20, 20)}))
    look_at(player, 0, 0)
    drag(player, "select", (0, 0), (2, 4))
    upright = cells(player), player.editor.selection
    press(player, ">")
    lying = cells(player), Rect(-1, 1, 5, 3)
    press(player, "space")
    player.wait()
    for key, expected in zip("zzZz", [lying, upright, lying, upright], strict=True):
        press(player, key)
        assert (cells(player), player.editor.selection) == expected


@PLACES
@pytest.mark.parametrize(
    ("grid", "corner"), [("T50,50", (-18, -5)), ("P36,9", (-18, -4)), ("K37*,10", (-18, -5))]
)
def test_a_pattern_off_its_new_grid_is_moved_to_the_middle(start, far, grid, corner):
    gun = hashlife.load("gosper")
    gun = gun.shift(-gun.bbox.x, -gun.bbox.y)
    player = start(gun.shift(far, far))
    look_at(player, far, far)
    press(player, "a")
    answer(player, "r", f"B3/S23:{grid}")
    assert (cells(player), player.editor.selection) == (moved(gun.cells(), *corner), Rect(*corner, 36, 9))
    assert (player.message, abs(player.camera.x) < 9) == (
        "The pattern was moved to the middle of the grid",
        True,
    )
    press(player, "z")
    assert (player.pattern, player.editor.selection) == (gun.shift(far, far), Rect(far, far, 36, 9))


@pytest.mark.parametrize(("grid", "shift"), [("T60,60", (0, 0)), ("T4,4", (-21, -22)), ("T0,4", (0, -22))])
def test_a_change_of_grid_moves_cells_only_where_it_must(start, grid, shift):
    player = start(Pattern(moved(ELL, 20, 20), "B3/S23:T50,50"))
    answer(player, "r", f"B3/S23:{grid}")
    assert cells(player) == moved(moved(ELL, 20, 20), *shift)


def test_a_grid_too_small_for_the_pattern_is_refused(start):
    player = start(hashlife.load("gosper"))
    answer(player, "r", "B3/S23:T35,50")
    assert player.prompt.error == "The pattern is 36 by 9 cells, and does not fit in the grid T35,50"

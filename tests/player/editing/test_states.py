"""The palette, and marks as they meet rules that lack them."""

import pytest
from player.driving import answer, available, drag, look_at, pixel, press

import hashlife
from hashlife import Pattern, Rect, Rule

NAMED = """@RULE Named
@TABLE
n_states:256
neighborhood:oneDimensional
symmetries:none
@NAMES
1 red wire
2 blue wire
3 a\u202e\x1b[31m<b>loud</b>
4 wire
5 fl\N{LATIN SMALL LETTER E WITH GRAVE}che
"""
MARKED_ROW = "x = 5, y = 1, rule = LifeHistory\nABCDE!"


@pytest.fixture
def named(start, tmp_path):
    (tmp_path / "Named.rule").write_text(NAMED, "utf-8")
    player = start(Pattern({(0, 0): 200}, Rule.load(tmp_path / "Named.rule")))
    (tmp_path / "Named.rule").unlink()
    look_at(player, 0, 0)
    return player


def row(player):
    return player.pattern.to_array(Rect(-2, 0, 5, 1))[0].tolist()


def paste(player, text):
    """Paste with the middle at (0, 0), and give what was said about it."""
    look_at(player, 0, 0)
    player.paste(text)
    said = player.message
    press(player, "enter")
    return said


def test_names_are_plain_text_and_a_state_with_none_has_its_number(named):
    assert named.state_names[:3] == ("0", "red wire", "blue wire")
    assert named.state_names[3].isprintable()
    assert (len(named.state_names), named.state_names[255]) == (256, "255")
    named.choose_state(3)
    assert named.message == f"Drawing state 3: {named.state_names[3]}"


def test_next_and_previous_go_round_the_states_that_are_not_dead(named):
    def after(keys):
        press(named, keys)
        return named.editor.state

    assert [after("s"), after("S S"), after("s"), named.shows_palette] == [2, 255, 1, True]
    named.choose_state(0)
    assert after("s") == 1
    named.choose_state(0)
    assert after("S") == 255


@pytest.mark.parametrize(("text", "state"), [("77", 77), ("0", 0), ("BLUE", 2), ("wire", 4)])
def test_a_state_is_chosen_by_number_or_name(named, text, state):
    answer(named, "u", text)
    assert (named.editor.state, named.editor.tool, named.prompt) == (state, "draw", None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("256", "0 to 255"), ("9" * 900, "0 to 255"), ("wir", "3 states"), ("gas", "No states")],
)
def test_a_state_that_is_not_one_stays_in_the_box(named, text, cause):
    answer(named, "u", text)
    assert cause in named.prompt.error
    assert named.editor.state == 1


def test_a_state_is_picked_from_under_the_pointer_and_drawn(named):
    named.pointer = pixel(named, (0, 0))
    press(named, "E")
    drag(named, "draw", (1, 0), (2, 0))
    named.choose_state(0)
    drag(named, "draw", (1, 0))
    assert row(named) == [0, 0, 200, 0, 200]


def test_a_key_draws_and_erases_the_cell_in_the_middle(named):
    press(named, "s .")
    assert row(named)[2] == 2
    press(named, ".")
    assert not named.pattern


def test_the_palette_opens_with_the_pencil_only_if_there_is_a_choice(named, player):
    press(named, "f2"), press(player, "f2")
    assert (named.shows_palette, player.shows_palette) == (True, False)
    assert not {"next_state", "previous_state", "name_state", "pick_state"} & available(player)
    press(named, "escape")
    assert not named.shows_palette


def test_a_random_fill_is_in_the_state_for_drawing(start):
    player = start(Pattern(rule="WireWorld:T20,20"))
    press(player, "S 5")
    assert {state for _, _, state in player.pattern.states()} == {3}


def test_a_copy_carries_its_rule(named, start):
    copied = []
    named.write_clipboard = copied.append
    press(named, "a ctrl+c")
    other = start(Pattern())
    other.open_text(copied[0])
    other.wait()
    assert other.pattern == named.pattern


def test_the_rule_of_the_open_pattern_is_known_by_name_without_its_file(named):
    answer(named, "r", "Named:T10,10")
    assert (named.prompt, str(named.pattern.rule), row(named)[2]) == (None, "Named:T10,10", 200)


def test_rules_are_found_beside_the_open_file(start, tmp_path):
    (tmp_path / "Named.rule").write_text(NAMED, "utf-8")
    (tmp_path / "row.rle").write_text("3o!")
    player = start(Pattern())
    answer(player, "r", "Named")
    assert "Named" in player.prompt.error
    press(player, "escape")
    player.open(tmp_path / "row.rle")
    player.wait()
    answer(player, "r", "Named")
    assert player.pattern.rule.states == 256


def test_an_edited_rule_is_read_again_by_the_name_of_its_file(start, tmp_path):
    (tmp_path / "Named.rule").write_text(NAMED, "utf-8")
    (tmp_path / "row.rle").write_text("x = 3, y = 1, rule = Named\n3A!")
    player = start(Pattern())
    player.open(tmp_path / "row.rle")
    player.wait()
    for name, file in (("green", "Named.rule"), ("pink", f"{tmp_path}/Named.rule")):
        (tmp_path / "Named.rule").write_text(NAMED.replace("red", name), "utf-8")
        answer(player, "r", file)
        assert player.state_names[1] == f"{name} wire"


def test_opening_keeps_marks(start, tmp_path):
    (tmp_path / "row.rle").write_text(MARKED_ROW)
    from_file, from_text = start(Pattern()), start(Pattern())
    from_file.open(tmp_path / "row.rle")
    from_text.open_text(MARKED_ROW)
    for player in from_file, from_text:
        player.wait()
        assert player.pattern.to_array().tolist() == [[1, 2, 3, 4, 5]]


def test_marks_pasted_into_life_give_their_live_cells_and_a_message(start):
    player = start(Pattern())
    said = paste(player, MARKED_ROW)
    assert (row(player), player.pattern.rule) == ([1, 0, 1, 0, 1], Rule.conways_life())
    assert "marks that B3/S23 lacks were left out" in said
    assert "made for" not in said
    assert "boundary cells" in paste(player, "x = 2, y = 1, rule = LifeHistory\nAF!")
    assert "left out" not in paste(player, "x = 2, y = 1, rule = LifeHistory\n2A!")


def test_life_pasted_into_marks_needs_no_message(start):
    player = start(Pattern(rule="LifeHistory"))
    assert paste(player, "x = 3, y = 1, rule = B3/S23\n3o!") == "Click or press Enter to paste; Esc cancels."
    assert row(player) == [0, 1, 1, 1, 0]


def test_a_pasted_trail_kills_no_live_cell(start):
    player = start(Pattern({(-2, 0): 2, (-1, 0): 1, (1, 0): 2}, "LifeHistory"))
    paste(player, MARKED_ROW)
    assert row(player) == [1, 1, 3, 4, 5]


@pytest.mark.parametrize(
    ("rule", "states", "is_lossy"),
    [
        ("Life", [1, 0, 1, 1, 0], True),
        ("LifeHistory", [1, 2, 3, 1, 0], True),
        ("B36/S23Super", [1, 2, 3, 9, 10], False),
        ("/2/20", [1, 0, 1, 1, 0], True),
    ],
)
def test_a_new_rule_keeps_the_live_cells_and_the_marks_that_it_has(start, rule, states, is_lossy):
    pattern = Pattern.from_array([[1, 2, 3, 9, 10]], "LifeSuper", x=-2)
    player = start(pattern)
    answer(player, "r", rule)
    assert (row(player), player.pattern.rule) == (states, Rule.parse(rule))
    assert ("left out" in player.message) == is_lossy
    press(player, "z")
    assert player.pattern == pattern


def test_states_that_are_not_marks_are_never_dropped(start):
    player = start(Pattern({(0, 0): 3}, "WireWorld"))
    answer(player, "r", "Life")
    assert "state 3" in player.prompt.error


def test_turning_says_when_the_rule_does_not_turn_with_the_cells(start):
    for rule, is_said in (("Langtons-Ant", True), ("WireWorld", False)):
        player = start(Pattern({(0, 0): 2, (1, 0): 1}, rule))
        press(player, ">")
        assert player.pattern.bbox.height == 2
        assert ("keep their states" in player.message) == is_said


def test_identifying_and_following_go_by_the_live_cells(start):
    player = start(hashlife.load("glider").replace(rule="LifeHistory").advance(40))
    press(player, "w")
    player.wait()
    assert player.findings[:3] == (
        "The pattern at generation 40, without its marks",
        "Kind: spaceship",
        "Name: glider",
    )
    press(player, "j")
    player.wait()
    assert player.message == "Following. J stops."


@pytest.mark.parametrize(
    "pattern", [Pattern({(0, 0): 1, (1, 0): 6}, "LifeHistory"), Pattern({(0, 0): 1}, "WireWorld")], ids=repr
)
def test_identifying_takes_no_census_where_there_can_be_none(start, pattern):
    player = start(pattern)
    press(player, "w")
    player.wait()
    assert player.findings[:2] == ("The pattern at generation 0", "Kind: settles")
    assert player.findings[-1] == "Period from then on: 1"

"""Editing a pattern's name, author and comments."""

import pytest
from player.driving import answer, cells, drag, go_to, press, update_until

import hashlife
from hashlife import Pattern

NOTES = ("Élan", "Zoë", "One", "", "  two")


def write_notes(player, last_key="ctrl+enter"):
    for key in ("I", *"Élan", "tab", *"Zoë", "tab", *"One", "enter"):
        player.press(key)
    player.paste("\r\n  two\n")
    press(player, last_key)


def test_notes_are_one_undo_step_that_stars_the_title(player):
    write_notes(player)
    assert (player.notes, player.title, player.shows_notes) == (NOTES, "Élan* - generation 0", True)
    press(player, "z")
    assert (player.notes, player.title) == (("Glider",), "Glider - generation 0")
    press(player, "Z")
    assert player.notes == NOTES


@pytest.mark.parametrize(
    "keys", ["I enter", "I escape", "I x escape escape", "I tab tab x backspace ctrl+enter"]
)
def test_notes_left_as_they_were_are_no_edit(player, keys):
    press(player, keys)
    assert (player.prompt, player.title) == (None, "Glider - generation 0")


def test_escape_warns_before_it_drops_changes_and_again_after_more(player):
    for key, text in (("x", "x"), ("y", "xy")):
        press(player, f"{'' if player.prompt else 'I'} {key} escape")
        assert (player.prompt.text, "again drops them" in player.prompt.error) == (text, True)


@pytest.mark.parametrize("keys", ["ctrl+o escape", "ctrl+t ctrl+tab"])
def test_a_command_that_closes_the_box_keeps_the_changes(player, keys):
    press(player, f"I x {keys}")
    assert (player.prompt, player.title) == (None, "x* - generation 0")


def test_a_pattern_that_opens_under_the_box_leaves_the_changes_with_the_old_one(player):
    press(player, "I x")
    player.open("block")
    player.wait()
    assert (player.prompt, player.title) == (None, "Block - generation 0")
    press(player, "z")
    assert player.title == "x* - generation 0"


def test_every_generation_has_the_notes_and_later_edits_stay(player):
    def arrive(generation):
        go_to(player, generation)
        player.wait()

    arrive("8")
    drag(player, "draw", (-9, -9), (-7, -9))
    edited = cells(player)
    arrive("4")
    write_notes(player)
    for generation in ("3", "0", "20", "8"):
        arrive(generation)
        assert (player.pattern.generation, player.notes) == (int(generation), NOTES)
    assert cells(player) == edited
    press(player, "ctrl+r")
    assert player.notes == NOTES


def test_a_run_goes_on_with_the_new_notes(player):
    press(player, "enter")
    update_until(player, lambda: player.pattern.generation > 0)
    write_notes(player)
    generation = player.pattern.generation
    update_until(player, lambda: player.pattern.generation > generation + 1)
    assert player.notes == NOTES


@pytest.mark.parametrize("name", ["dot.rle", "dot.mc", "dot.cells"])
def test_notes_are_saved_even_if_the_file_had_no_name(player, tmp_path, name):
    hashlife.save(Pattern([(0, 0)]), tmp_path / name)
    player.open(tmp_path / name)
    player.wait()
    press(player, "I")
    assert [field.text for field in player.prompt.fields] == ["", "", ""]
    press(player, "escape")
    write_notes(player)
    answer(player, "ctrl+shift+s", str(tmp_path / f"new-{name}"))
    player.wait()
    saved = hashlife.load(tmp_path / f"new-{name}")
    assert (saved.name, saved.author, *saved.comments) == NOTES


@pytest.mark.parametrize("last_key", ["ctrl+enter", "ctrl+q"])
def test_notes_reach_the_recovery_file(player, start, last_key):
    write_notes(player, last_key)
    player.close()
    later = start(Pattern())
    later.perform("recover")
    later.wait()
    assert later.notes == NOTES


def test_arrows_keep_their_column_across_the_lines_of_the_comments(start):
    player = start(Pattern(comments=["abcd", "e", "fg\x1bh"]))
    press(player, "I shift+tab left up up X home left down end delete")
    assert player.prompt.fields[2].text == player.prompt.text == "abcXd\nefg\ufffdh"
    player.select_in_prompt(1)
    press(player, "A ctrl+s")
    assert (player.pattern.author, player.pattern.comments) == ("A", ("abcXd", "efg\x1bh"))

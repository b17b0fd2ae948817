import pytest
from player.driving import available, press, update_until

import hashlife
from hashlife import Pattern
from hashlife.picture import Theme
from hashlife.player import COMMANDS, Player


def test_escape_closes_the_box_and_the_help_before_it_stops(player):
    press(player, "enter g 5 escape h escape")
    assert (player.prompt, player.shows_help, player.is_running) == (None, False, True)
    press(player, "escape")
    assert not player.is_running


def test_toolbar_buttons_are_available_only_when_they_make_sense(player):
    toolbar = {command.name: command.label for command in COMMANDS if command.in_toolbar}
    assert " ".join(toolbar.values()) == "Run Stop Step Jump Back Reset Clear Fit Patterns Help"
    assert toolbar.keys() - available(player) == {"stop", "back", "reset"}
    player.perform("run")
    update_until(player, lambda: player.pattern.generation)
    assert toolbar.keys() - available(player) == {"run", "next_generation"}
    player.perform("stop")
    assert toolbar.keys() - available(player) == {"stop"}


def test_tooltips_name_the_key():
    tooltips = {command.name: command.tooltip for command in COMMANDS}
    assert (tooltips["reset"], tooltips["redo"]) == ("Back to the start (Ctrl+R)", "Redo (Shift+Z)")


def test_the_theme_and_the_panels_switch(player):
    press(player, "b i p n f4")
    assert player.theme == Theme.light()
    assert {command.name for command in COMMANDS if command.is_on(player)} == {
        *("notes", "grid", "select", "keep_fitting", "look_ahead")
    }
    assert (player.notes, player.shows_graph, player.shows_minimap) == (("Glider",), False, False)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_every_command_copes_with_an_empty_pattern(command):
    player = Player(Pattern())
    player.perform(command.name)
    player.wait()
    expected = dict.fromkeys(["paste", "open_clipboard"], "The clipboard is empty")
    assert (player.message if player.has_error else "") == expected.get(command.name, "")
    player.close()


def test_an_unknown_command_is_named(player):
    with pytest.raises(hashlife.HashlifeError, match="fly"):
        player.perform("fly")


def test_caps_lock_does_not_matter(player):
    player.press("G")
    assert player.prompt.text == ""


def test_no_two_commands_have_one_name():
    assert len({command.name for command in COMMANDS}) == len(COMMANDS)


def test_a_command_says_what_a_frontend_must_have():
    needs = {command.name: command.needs for command in COMMANDS}
    assert [needs[name] for name in ("run", "draw", "paste", "minimap")] == [
        set(),
        {"mouse"},
        {"clipboard"},
        {"window"},
    ]

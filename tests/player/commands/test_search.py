import pytest
from player.driving import answer, press

from hashlife import Pattern
from hashlife.player import COMMANDS
from hashlife.player.commands._search import _OTHER_WORDS
from hashlife.plugins import play


def test_every_command_is_listed_with_its_key(player):
    player.take_screenshot = bytes
    press(player, "/")
    listed = {choice.text: choice for choice in player.prompt.choices}
    assert listed.keys() == {command.name for command in COMMANDS} - {"find_command"}
    assert (listed["reset"].keys, listed["reset"].is_available, listed["run"].is_available) == (
        "Ctrl+R",
        False,
        True,
    )


def test_a_frontend_with_no_window_is_not_offered_what_needs_one(player):
    press(player, "/")
    assert "minimap" not in {choice.text for choice in player.prompt.choices}


@pytest.mark.parametrize(
    "command", [each for each in COMMANDS if each.name != "find_command"], ids=lambda each: each.name
)
def test_a_command_is_found_first_by_its_label(player, command):
    player.take_screenshot = bytes
    press(player, "ctrl+p")
    player.paste(command.label)
    assert player.prompt.choices[0].text == command.name


def test_a_command_is_found_by_its_help_or_its_key_and_may_ask_in_turn(player):
    answer(player, "/", "dark light")
    assert player.theme == player.theme.light()
    answer(player, "/", "g")
    assert player.prompt.label == "Go to generation"


def test_a_command_is_found_first_by_another_word_or_a_second_key(player):
    assert _OTHER_WORDS.keys() <= {command.name for command in COMMANDS}
    wanted = {"export": "save_as", "exit": "quit", "play": "run", "zoom": "zoom_in", "?": "help"}
    for text, name in wanted.items():
        press(player, "escape /")
        player.paste(text)
        assert player.prompt.choices[0].text == name


def test_one_that_does_not_apply_says_so_in_the_box(player):
    answer(player, "/", "undo")
    assert player.prompt.error == "Undo does not apply just now"


@pytest.mark.parametrize(("rule", "expected"), [("B3/S23", [True, True, False]), ("B36/S23", [False] * 3)])
def test_the_hint_shows_under_life_until_it_has_been_closed(start, monkeypatch, rule, expected):
    seen = []

    def frontend(player):
        seen.append(player.shows_hint)
        if len(seen) == 2:
            press(player, "escape")
            assert not player.shows_hint

    monkeypatch.setattr("hashlife.plugins._load", lambda name: frontend)
    for _ in expected:
        play(start(Pattern(rule=rule)), None)
    assert seen == expected

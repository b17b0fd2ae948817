"""Editing the text of a prompt and of the picker, which must behave alike."""

import subprocess
import sys

import pytest
from player.driving import press


def marked(player):
    """The text with a bar at the cursor, and a caret at the other end of any selection."""
    box = player.prompt or player.picker
    text = list(player.prompt.text if player.prompt else player.picker.filter)
    for place, mark in sorted({box.anchor: "^", box.cursor: "|"}.items(), reverse=True):
        text.insert(place, mark)
    return "".join(text)


@pytest.fixture(params=["g", "ctrl+o"])
def typing(request, player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in (request.param, *"one café, 日本"):
        player.press(key)
    return player


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("left left x", "one café, x|日本"),
        ("home left delete right", "n|e café, 日本"),
        ("home end right backspace shift+backspace shift+space", "one café,  |"),
        ("ctrl+left ctrl+left", "one |café, 日本"),
        ("home ctrl+right ctrl+shift+right", "one^ café|, 日本"),
        ("ctrl+backspace ctrl+backspace", "one |"),
        ("home ctrl+delete", "| café, 日本"),
        ("shift+left shift+left shift+left shift+right", "one café, |日本^"),
        ("left shift+home right", "one café, 日|本"),
        ("ctrl+left shift+end left", "one café, |日本"),
        ("ctrl+a v", "v|"),
        ("ctrl+shift+left delete", "one café, |"),
        ("ctrl+shift+left ctrl+x home ctrl+v", "日本|one café, "),
        ("ctrl+shift+left ctrl+c end ctrl+c shift+insert", "one café, 日本日本|"),
        ("ctrl+shift+left shift+delete ctrl+v ctrl+v", "one café, 日本日本|"),
        ("ctrl+z", "one café,|"),
        ("ctrl+a delete ctrl+z end", "one café, 日本|"),
        ("ctrl+z ctrl+z ctrl+y ctrl+shift+z", "one café, 日本|"),
        ("f5 ctrl+k", "one café, 日本|"),
    ],
)
def test_keys_edit_as_in_any_text_box(typing, keys, expected):
    press(typing, keys)
    assert marked(typing) == expected


@pytest.mark.parametrize(
    ("places", "whole_words", "expected"),
    [
        ((2, 2), False, "on|e café, 日本"),
        ((99, -5), False, "|one café, 日本^"),
        ((6, 6), True, "one ^café|, 日本"),
        ((12, 12), True, "one café, ^日本|"),
        ((6, 1), True, "|one café^, 日本"),
    ],
)
def test_the_mouse_selects_characters_or_words(typing, places, whole_words, expected):
    typing.update()
    typing.select_text(*places, whole_words=whole_words)
    assert marked(typing) == expected
    assert typing.update()


def test_pasted_text_replaces_the_selection_on_one_line_and_nothing_replaces_nothing(typing):
    typing.select_text(4, 8)
    typing.paste(" \n")
    assert marked(typing) == "one ^café|, 日本"
    typing.paste(" t\x1bw\no\n")
    assert marked(typing) == "one two|, 日本"


def test_the_pickers_keys_go_to_its_rows_and_folders_only_while_nothing_is_typed(
    player, tmp_path, monkeypatch
):
    for name in ("a1.rle", "a2.rle"):
        (tmp_path / name).write_text("o!")
    monkeypatch.chdir(tmp_path)
    press(player, "ctrl+o a end left left")
    assert (player.picker.title, player.picker.index, marked(player)) == (str(tmp_path), 0, "|a")
    press(player, "delete end")
    assert player.picker.index == len(player.picker.entries) - 1 > 0
    press(player, "left")
    assert player.picker.title == str(tmp_path.parent)


def test_opening_a_box_does_not_import_the_slow_library():
    program = """
import sys
from hashlife.player import Player
player = Player()
player.update(), player.press("escape"), player.press("r"), player.update()
assert player.prompt and "prompt_toolkit" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)

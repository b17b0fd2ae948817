"""What a text holds and its pattern lacks is the message, and never a Python warning."""

import pytest
from player.driving import answer, press, settle

from hashlife import Pattern
from hashlife.formats._reading import read_text

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = {
    "a second pattern": "x = 3, y = 1, rule = B3/S23\n3o!\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n",
    "cells off the grid": "x = 5, y = 1, rule = B3/S23:P3,3\n5o!\n",
}


@pytest.fixture(params=TEXTS.values(), ids=TEXTS)
def file(request, tmp_path):
    (tmp_path / "some.rle").write_text(request.param)
    return tmp_path / "some.rle"


def pick(player, file):
    press(player, "o")
    player.paste(str(file))
    press(player, "enter")


def open_clipboard(player, file):
    player.read_clipboard = file.read_text
    press(player, "ctrl+shift+o")


def paste(player, file):
    player.paste(file.read_text())


@pytest.mark.parametrize("bring", [lambda player, file: player.open(file), pick, open_clipboard, paste])
def test_it_is_said_however_the_text_comes(start, file, bring):
    player = start(Pattern())
    bring(player, file)
    settle(player)
    (left_out,) = read_text(file.read_text()).left_out
    assert left_out.lower() in player.message.lower()
    assert ((player.editor.floating or player.pattern).population, player.has_error) == (3, False)


def test_a_preview_says_nothing(start, file):
    player = start()
    player.paste(str(file))
    (entry,) = player.picker.entries
    player.picker.preview(entry)
    settle(player)
    assert (player.picker.preview(entry).population, player.message) == (3, "")


def test_saving_over_the_file_warns_until_it_is_done(start, file):
    player = start(Pattern())
    player.open(file)
    settle(player)
    for is_warned in (True, False):
        answer(player, "ctrl+shift+s", "")
        assert ("left out" in player.prompt.hint) == is_warned
        press(player, "enter")
        settle(player)


@pytest.mark.parametrize("text", [*TEXTS.values(), "x = 1, y = 1\n2A$2B!"])
def test_a_files_name_keeps_its_small_letter(start, tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my gun.rle").write_text(text)
    player = start(Pattern())
    player.open("my gun.rle")
    settle(player)
    assert player.message.startswith("my gun.rle: ")


def test_saving_over_the_file_warns_by_any_path_and_after_a_save_elsewhere(start, file):
    player = start(Pattern())
    player.open(file)
    settle(player)
    answer(player, "ctrl+shift+s", str(file.with_name("other.rle")))
    settle(player)
    answer(player, "ctrl+shift+s", str(file.parent / ".." / file.parent.name / file.name))
    assert "left out" in player.prompt.hint

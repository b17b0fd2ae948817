import os

import pytest
from player.driving import cells, press, settle

from hashlife import bundled_names


def titles(player):
    return [entry.title for entry in player.picker.entries]


def test_with_no_pattern_the_bundled_ones_are_listed(start):
    player = start()
    *patterns, browse = player.picker.entries
    assert [entry.source for entry in patterns] == list(bundled_names())
    assert all(player.picker.preview(entry) and player.picker.description(entry) for entry in patterns)
    assert browse.kind == "folder"


def test_typing_filters_and_enter_opens(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "acorn").write_text("o!")
    player = start()
    press(player, "A c o r n x")
    assert titles(player) == []
    press(player, "enter down backspace enter")
    settle(player)
    assert (player.picker, player.pattern.population) == (None, 7)


def test_browsing_a_folder_with_awkward_files(start, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / ".hidden").touch()
    (tmp_path / "bad\x9b.rle").write_text("just some words")
    (tmp_path / "good.rle").write_text("#C A \x1b[2J row\nx = 3, y = 1\n3o!")
    (tmp_path / "huge.rle").write_bytes(b"o" * 2**21)
    player = start()
    press(player, " ".join(f"{tmp_path}/"))
    picker = player.picker
    assert titles(player) == ["..", "sub", r"bad\x9b.rle", "good.rle", "huge.rle"]
    files = picker.entries[2:]
    assert [picker.preview(entry) for entry in files] == [None] * 3
    settle(player)
    assert [bool(picker.preview(entry)) for entry in files] == [False, True, False]
    for entry, words in zip(files, ["pattern found", r"A \x1b[2J row", "Too large"], strict=True):
        assert words in picker.description(entry)
    press(player, "down enter")
    assert titles(player) == [".."]
    press(player, "left g o o enter")
    settle(player)
    assert (cells(player), player.pattern.name) == ({(0, 0), (1, 0), (2, 0)}, "good.rle")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_pipe_is_listed_but_not_read(start, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    player = start()
    press(player, " ".join(f"{tmp_path}/"))
    picker, pipe = player.picker, player.picker.entries[-1]
    picker.preview(pipe)
    settle(player)
    assert (pipe.title, picker.preview(pipe)) == ("pipe", None)
    assert "ordinary" in picker.description(pipe)


def test_a_folder_that_has_gone_is_reported(start, tmp_path):
    (tmp_path / "sub").mkdir()
    player = start()
    player.paste(f"{tmp_path}/sub")
    (tmp_path / "sub").rmdir()
    press(player, "enter")
    assert "Cannot list" in player.picker.error
    press(player, "escape")
    assert player.picker is None


def test_no_key_throws_away_a_typed_path(start, tmp_path):
    (tmp_path / "gun.rle").write_text("o!")
    player = start()
    player.paste(f"{tmp_path}/gun.r")
    for keys in ("left", "right", "home", "tab tab"):
        press(player, keys)
        assert (player.picker.filter, titles(player)) == ("gun.r", ["gun.rle"])
    assert "Left" not in player.picker.hint

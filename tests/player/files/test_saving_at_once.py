"""Ctrl+S, which asks only if it must, and the folders that Save As lists."""

import os
from pathlib import Path

import pytest
from player.driving import ROW, answer, drag, press, settle

import hashlife

MORE = ROW | {(1, 1)}


@pytest.fixture
def edit(start, tmp_path, monkeypatch):
    """Makes a player that has opened a file in a folder, and added a cell."""
    monkeypatch.chdir(tmp_path)
    Path("sub").mkdir()

    def make(name="row.rle", text="3o!"):
        Path("sub", name).write_text(text)
        player = start(hashlife.Pattern())
        player.open(f"sub/{name}")
        player.wait()
        drag(player, "draw", (1, 1))
        return player

    return make


def saved(path="sub/row.rle"):
    return set(hashlife.load(path).cells())


def labels(player):
    return [choice.label for choice in player.prompt.choices]


@pytest.mark.parametrize("between", [lambda player: None, lambda player: player.wait()])
def test_a_named_file_is_saved_with_no_question(edit, between):
    player = edit()
    for cell in [(1, 2), (1, 3), (1, 4)]:
        drag(player, "draw", cell)
        player.press("ctrl+s")
        assert player.prompt is None
        between(player)
    player.wait()
    assert (saved(), player.title) == (MORE | {(1, 2), (1, 3), (1, 4)}, "row.rle - generation 0")


def test_it_follows_a_save_as_that_is_still_under_way(edit):
    player = edit()
    for key in ("ctrl+shift+s", "b", "enter", "ctrl+s"):
        player.press(key)
    player.wait()
    assert (saved(), saved("sub/b.rle"), player.prompt) == (ROW, MORE, None)


def test_a_file_that_has_been_deleted_is_written_again(edit):
    player = edit()
    Path("sub/row.rle").unlink()
    press(player, "ctrl+s")
    player.wait()
    assert saved() == MORE


def test_the_edits_of_a_closed_tab_are_restored_with_their_file(edit):
    player = edit()
    press(player, "ctrl+w ctrl+e")
    player.wait()
    press(player, "ctrl+s")
    player.wait()
    assert (saved(), player.title) == (MORE, "row.rle - generation 0")


def test_a_pattern_with_no_file_is_asked_about_once(drawn):
    answer(drawn, "ctrl+s", "mine")
    drawn.wait()
    drag(drawn, "draw", (1, 1))
    press(drawn, "ctrl+s")
    drawn.wait()
    assert saved("mine.rle") == MORE


def test_the_command_named_save_asks_and_starts_in_the_working_folder(edit):
    player = edit()
    player.perform("save")
    press(player, "b enter")
    player.wait()
    assert (saved(), saved("b.rle")) == (ROW, MORE)


def test_a_file_that_another_program_has_changed_is_replaced_only_on_request(edit):
    player = edit()
    Path("sub/row.rle").write_text("2o$2o!")
    for key in ("ctrl+s", "enter"):
        press(player, key)
        assert "has changed the file" in player.prompt.hint
    assert Path("sub/row.rle").read_text() == "2o$2o!"
    press(player, "enter ctrl+s")
    player.wait()
    assert (saved(), player.prompt) == (MORE, None)


@pytest.mark.parametrize("between", [lambda player: None, lambda player: player.wait()])
def test_a_file_that_another_tab_has_saved_is_asked_about(edit, between):
    player = edit()
    player.tabs.open("sub/row.rle")
    player.wait()
    player.tabs.select(0)
    player.press("ctrl+s")
    between(player)
    player.tabs.select(1)
    player.press("ctrl+s")
    assert "has changed the file" in player.prompt.hint
    player.wait()
    assert [entry.has_unsaved_edits for entry in player.tabs.entries] == [False, True]


@pytest.mark.parametrize(("folder", "copy"), [(".", "row.rle"), ("sub", "row-copy.rle")])
def test_a_read_only_file_gives_way_to_one_in_the_working_folder(edit, monkeypatch, folder, copy):
    player = edit()
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).parts[-2:] != ("sub", "row.rle"))
    monkeypatch.chdir(folder)
    press(player, "ctrl+s")
    assert "it is read-only" in player.prompt.hint
    press(player, "enter")
    player.wait()
    assert saved(copy) == MORE


def test_a_file_that_was_partly_read_is_asked_about(edit):
    player = edit(text="x = 3, y = 1\n3o!\nx = 1, y = 1\no!\n")
    press(player, "ctrl+s")
    assert player.prompt.hint.startswith("What was left out on opening it would be lost.")


def test_a_format_that_cannot_hold_the_rule_gives_way_to_one_that_can(edit):
    player = edit("row.cells", "OOO\n")
    answer(player, "r", "/2/4")
    press(player, "ctrl+s")
    assert "/2/4" in player.prompt.hint
    press(player, "enter")
    player.wait()
    assert (Path("sub/row.cells").read_text(), saved()) == ("OOO\n", MORE)


def test_what_a_format_leaves_out_is_said(edit):
    player = edit("row.cells", "OOO\n")
    drag(player, "draw", (-5, 0))
    press(player, "ctrl+s")
    settle(player)
    assert "Plaintext cannot hold the position" in player.message


@pytest.mark.skipif(os.sep != "/", reason="the labels end in the system's separator")
def test_save_as_browses_from_the_documents_folder(edit, tmp_path):
    player = edit()
    for name in ("Big.mc.gz", "notes.doc", ".hidden.rle", "bad\n.rle"):
        Path("sub", name).touch()
    Path("sub/parts").mkdir()
    press(player, "ctrl+shift+s")
    assert labels(player) == ["./", "../", "parts/", "Big.mc.gz", "row.rle"]
    press(player, "down down enter")
    assert (player.prompt.text, labels(player)) == (f"{tmp_path}/", ["../", "sub/"])
    press(player, "s tab")
    assert labels(player) == ["../", "parts/", "Big.mc.gz", "row.rle"]
    press(player, "P")
    assert labels(player) == ["parts/"]
    press(player, "down enter n e w enter")
    player.wait()
    assert saved("sub/parts/new.rle") == MORE


def test_a_folder_alone_takes_the_name_that_was_offered(edit):
    player = edit()
    press(player, "ctrl+shift+s down down enter enter")
    player.wait()
    assert (saved(), saved("row.rle")) == (ROW, MORE)


def test_what_a_later_generation_replaces_can_be_restored_another_day(edit, start, data_folder):
    player = edit()
    for generation in (7, 9):
        player.go_to(generation)
        player.wait()
        player.press("ctrl+s")
        player.wait()
        assert f"It now holds the cells of generation {generation}. Ctrl+E restores" in player.message
        assert hashlife.load("sub/row.rle").generation == generation
    player.close()
    assert len(list(data_folder.rglob("*.draft"))) == 1
    later = start(hashlife.Pattern())
    assert later.offer == ""
    press(later, "ctrl+e")
    later.wait()
    assert (set(later.pattern.cells()), later.pattern.generation) == (MORE, 0)


def test_a_name_alone_goes_to_the_folder_that_is_listed(edit):
    player = edit()
    press(player, "ctrl+shift+s")
    assert player.prompt.text == "row.rle"
    press(player, "r")
    assert labels(player) == ["row.rle"]
    press(player, "enter")
    player.wait()
    assert saved("sub/r.rle") == MORE


@pytest.mark.parametrize("text", ["no/such/", "~nobody-at-all/a", "row.rle/", "x" * 900 + "/"])
def test_a_folder_that_cannot_be_listed_has_no_choices(edit, text):
    player = edit()
    press(player, "ctrl+shift+s")
    player.paste(text)
    assert (player.prompt.choices, player.message) == ((), "")

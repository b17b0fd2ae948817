"""Inserting a part from the picker."""

import zipfile

import pytest
from player.driving import ROW, answer, cells, look_at, pixel, press, settle

import hashlife


def choose(player, path):
    press(player, "insert")
    player.paste(str(path))
    press(player, "enter")
    settle(player)


@pytest.mark.parametrize("key", ["O", "insert"])
def test_a_part_follows_the_pointer_and_leaves_all_else_alone(drawn, key):
    written = []
    drawn.write_clipboard = written.append
    look_at(drawn, 2**200, 0)
    camera = drawn.camera
    press(drawn, key)
    assert "Enter inserts" in drawn.picker.hint
    answer(drawn, "g", "lider")
    drawn.wait()
    assert (cells(drawn), drawn.picker) == (ROW, None)
    drawn.pointer_down(pixel(drawn, (2**200, 9)))
    glider = hashlife.load("glider")
    assert cells(drawn) == ROW | set(glider.shift(2**200 - 1 - glider.bbox.x, 8 - glider.bbox.y).cells())
    assert (drawn.camera, drawn.title, written) == (camera, "My ../row* - generation 0", [])
    press(drawn, "z")
    assert cells(drawn) == ROW


def test_a_pattern_in_a_zip_is_inserted_too(drawn, tmp_path):
    with zipfile.ZipFile("two.zip", "w") as archive:
        archive.writestr("a.rle", "o!")
        archive.writestr("b.rle", "2o$2o!")
    choose(drawn, tmp_path / "two.zip")
    assert "Enter inserts" in drawn.picker.hint
    press(drawn, "down enter")
    settle(drawn)
    assert (cells(drawn), drawn.editor.floating.population) == (ROW, 4)


@pytest.mark.parametrize(("text", "cause"), [("x = 0, y = 0\n!", "has no live cells"), ("\0\1", "bad.rle")])
def test_a_bad_part_is_named_and_changes_nothing(drawn, tmp_path, text, cause):
    (tmp_path / "bad.rle").write_text(text)
    drawn.paste("o!")
    choose(drawn, tmp_path / "bad.rle")
    assert cause in drawn.message
    assert (cells(drawn), drawn.editor.floating, drawn.has_error) == (ROW, None, True)


def test_the_picker_opens_again_after_it_has_inserted(drawn):
    press(drawn, "O escape")
    answer(drawn, "o", "acorn")
    drawn.wait()
    assert (drawn.pattern.population, drawn.editor.floating) == (7, None)

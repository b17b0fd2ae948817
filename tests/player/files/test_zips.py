import zipfile

import pytest
from player.driving import press, settle

from hashlife import Pattern

RULE = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"


@pytest.fixture
def chooser(start, tmp_path):
    """A player that has been asked to open a zip with two patterns."""
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr("./one.rle", "3o!")
        archive.writestr("/more//\x1btwo.rle", "x = 2, y = 1, rule = Still\nAB!")
        archive.writestr("Still.rule", RULE)
    player = start(Pattern([(0, 0)]))
    player.open(tmp_path / "both.zip")
    player.wait()
    return player


def test_a_zip_with_several_patterns_lists_them_with_previews(chooser):
    picker = chooser.picker
    assert [entry.title for entry in picker.entries] == ["one.rle", r"more/\x1btwo.rle", ".."]
    assert (chooser.has_error, chooser.pattern.population) == (False, 1)
    picker.preview(picker.entries[0])
    settle(chooser)
    assert picker.preview(picker.entries[0]).population == 3


def test_the_one_that_is_chosen_opens_with_the_zips_rule_and_is_not_saved_over_it(chooser):
    press(chooser, "down enter")
    chooser.wait()
    assert (chooser.picker, str(chooser.pattern.rule), chooser.pattern.population) == (None, "Still", 2)
    press(chooser, "ctrl+shift+s")
    assert "zip" not in chooser.prompt.hint


def test_going_up_lists_the_zip_in_its_folder(chooser):
    press(chooser, "left b o t h")
    picker = chooser.picker
    picker.preview(picker.entries[0])
    settle(chooser)
    assert picker.description(picker.entries[0]) == "A zip with 2 patterns to choose from"
    press(chooser, "enter")
    chooser.wait()
    assert chooser.picker.title.endswith("both.zip")

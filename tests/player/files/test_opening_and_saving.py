import sys

import pytest
from player.driving import ROW, answer, available, cells, press, settle

import hashlife


@pytest.mark.parametrize(("reply", "is_replaced"), [("enter", False), ("escape", False), ("y enter", True)])
def test_a_file_is_replaced_only_on_request(drawn, tmp_path, reply, is_replaced):
    (tmp_path / "old.rle").write_text("precious")
    answer(drawn, "ctrl+s", "old")
    assert drawn.prompt.label == "Replace old.rle?"
    press(drawn, reply)
    settle(drawn)
    assert ((tmp_path / "old.rle").read_text() != "precious") == is_replaced


@pytest.mark.skipif(sys.platform == "win32", reason="there, any name after a tilde is taken for a user's")
def test_a_name_may_start_with_a_tilde(drawn, tmp_path):
    answer(drawn, "ctrl+s", "~draft.rle")
    settle(drawn)
    assert set(hashlife.load(tmp_path / "~draft.rle").cells()) == ROW


@pytest.mark.parametrize(("path", "cause"), [("no/such.rle", "folder does not exist"), ("a.doc", "format")])
def test_a_bad_path_stays_in_the_box(drawn, path, cause):
    answer(drawn, "ctrl+s", path)
    assert cause in drawn.prompt.error


def test_a_screenshot_waits_for_a_frame_without_the_prompt(drawn, tmp_path):
    assert "screenshot" not in available(drawn)
    frames = []
    drawn.take_screenshot = lambda: repr(frames[-1]).encode()
    for key in ("f12", "enter"):
        drawn.press(key)
        assert drawn.update()
        frames.append(drawn.prompt)
    settle(drawn)
    assert (tmp_path / "my-row.png").read_bytes() == b"None"


def test_a_file_that_cannot_be_opened_changes_nothing(drawn, tmp_path):
    drawn.open(tmp_path / "missing.rle")
    settle(drawn)
    assert "missing.rle" in drawn.message
    assert cells(drawn) == ROW


def test_a_message_says_whether_it_is_an_error(drawn, tmp_path):
    drawn.open(tmp_path / "missing.rle")
    assert (drawn.message, drawn.has_error) == ("Opening missing.rle...", False)
    settle(drawn)
    assert drawn.has_error
    press(drawn, "f")
    assert (drawn.message, drawn.has_error) == ("", False)
    drawn.show_error("No\x1b")
    assert drawn.has_error
    assert "\x1b" not in drawn.message
    drawn.message = "Fine"
    assert not drawn.has_error

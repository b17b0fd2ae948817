import sys

import numpy as np
import pytest
from player.driving import ROW, answer, available, cells, drag, press, settle

import hashlife


@pytest.mark.parametrize(
    ("reply", "is_replaced"), [("enter", True), ("y enter", True), ("escape", False), ("n enter", False)]
)
def test_a_file_is_replaced_only_on_request(drawn, tmp_path, reply, is_replaced):
    (tmp_path / "old.rle").write_text("precious")
    answer(drawn, "ctrl+shift+s", "old")
    assert (drawn.prompt.label, drawn.prompt.is_yes_or_no) == ("Replace old.rle?", True)
    press(drawn, reply)
    settle(drawn)
    assert ((tmp_path / "old.rle").read_text() != "precious") == is_replaced


@pytest.mark.skipif(sys.platform == "win32", reason="there, any name after a tilde is taken for a user's")
def test_a_name_may_start_with_a_tilde(drawn, tmp_path):
    answer(drawn, "ctrl+shift+s", "~draft.rle")
    settle(drawn)
    assert set(hashlife.load(tmp_path / "~draft.rle").cells()) == ROW


@pytest.mark.parametrize(("path", "cause"), [("no/such.rle", "folder does not exist"), ("a.doc", "format")])
def test_a_bad_path_stays_in_the_box(drawn, path, cause):
    answer(drawn, "ctrl+shift+s", path)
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


def test_a_pattern_too_large_for_macrocell_is_kept_beside_it_as_rle(start, tmp_path, monkeypatch):
    noise = hashlife.Pattern.from_array(np.random.default_rng(1).integers(100, 250, (64, 64)), "/2/256")
    monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", 20_000)
    (tmp_path / "big.rle").write_text("precious")
    player = start(noise)
    answer(player, "ctrl+shift+s", str(tmp_path / "big.mc"))
    settle(player)
    assert player.has_error
    assert player.message.endswith(f"kept as RLE in {tmp_path / 'big-2.rle'}")
    assert hashlife.load(tmp_path / "big-2.rle") == noise
    assert sorted(path.name for path in tmp_path.iterdir()) == ["big-2.rle", "big.rle"]


@pytest.mark.parametrize(("name", "offered"), [("My Gun.rle", "My Gun.rle"), ("gun.txt", "gun.rle")])
def test_saving_offers_the_file_that_was_opened(drawn, tmp_path, name, offered):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / name).write_text("o!")
    drawn.open(f"sub/{name}")
    settle(drawn)
    assert drawn.title == f"{name} - generation 0"
    press(drawn, "ctrl+shift+s")
    assert f"saves {tmp_path / 'sub' / offered}." in drawn.prompt.hint


def test_saving_never_offers_a_bundled_file(drawn):
    press(drawn, "o g o s p e r enter")
    settle(drawn)
    press(drawn, "ctrl+shift+s")
    assert "saves gosper-glider-gun.rle." in drawn.prompt.hint


@pytest.mark.parametrize(
    ("heading", "name"), [("", "new.rle"), ("#N old.rle\n", "new.rle"), ("#N Dot\n", "Dot")]
)
def test_saving_under_a_new_name_changes_the_title(drawn, tmp_path, heading, name):
    (tmp_path / "old.rle").write_text(f"{heading}o!")
    drawn.open("old.rle")
    settle(drawn)
    answer(drawn, "ctrl+shift+s", "new")
    settle(drawn)
    assert drawn.title == "new.rle - generation 0"
    drawn.open("new.rle")
    settle(drawn)
    assert drawn.title == f"{name} - generation 0"


def test_saving_an_earlier_generation_says_that_the_edits_are_not_in_it(drawn):
    drawn.go_to(2)
    drawn.wait()
    drag(drawn, "draw", (7, 7))
    press(drawn, "ctrl+r")
    answer(drawn, "ctrl+shift+s", "start")
    settle(drawn)
    assert drawn.message.endswith("start.rle. The edits at generation 2 are not in it")
    assert drawn.editor.has_unsaved_edits


@pytest.mark.parametrize(("text", "rule"), [("3o!", "B3/S23"), ("ABC!", "345/2/4")])
def test_opened_text_with_no_rule_is_in_life_if_it_can_be(start, text, rule):
    player = start(hashlife.Pattern(rule="345/2/4"))
    player.open_text(text)
    player.wait()
    assert (str(player.pattern.rule), player.pattern.population) == (rule, 3)

"""What goes on in a tab that is not on show. Nothing may land in another."""

import zipfile

import pytest
from life_facts import GLIDER, live_cells
from player.driving import ROW, answer, cells, drag, go_to, pixel, press, settle, update_until

import hashlife
from hashlife import Pattern
from hashlife.player._tab import Tab


def test_a_run_waits_until_its_tab_is_shown_again(player):
    press(player, "enter")
    update_until(player, lambda: player.pattern.generation)
    generation = player.pattern.generation
    player.press("ctrl+t")
    settle(player)
    assert (player.is_running, player.pattern.generation) == (False, 0)
    player.press("{")
    assert (player.is_running, player.pattern.generation) == (True, generation)
    update_until(player, lambda: player.pattern.generation > generation)


@pytest.mark.parametrize("end", [settle, lambda player: player.wait()])
def test_a_jump_goes_on(player, end):
    player.go_to(4 * 2**200)
    player.press("ctrl+t")
    assert [entry.is_working for entry in player.tabs.entries] == [True, False]
    end(player)
    assert (player.pattern.generation, player.tabs.entries[0].is_working) == (0, False)
    player.press("{")
    assert cells(player) == {(x + 2**200, y + 2**200) for x, y in live_cells(GLIDER)}


def test_closing_cancels_a_jump_that_would_never_end(start):
    player = start(Pattern.soup(256, 256, seed=1).replace(rule="B34/S34"))
    go_to(player, "2^60")
    press(player, "ctrl+w")
    settle(player)
    assert (player.pattern.generation, player.message) == (0, "")


def test_a_file_lands_in_the_tab_that_asked_for_it(player, may_read):
    player.open("gosper")
    press(player, "ctrl+t o")
    may_read.set()
    update_until(player, lambda: player.tabs.entries[0].name == "Gosper glider gun")
    assert (cells(player), player.picker is None) == (set(), False)


def test_a_failure_waits_in_its_tab(player, tmp_path):
    player.open(tmp_path / "missing.rle")
    player.press("ctrl+t")
    settle(player)
    assert (player.message, player.tabs.entries[0].has_error) == ("", True)
    press(player, "{")
    assert "missing.rle" in player.message
    assert not player.tabs.entries[0].has_error


def test_a_zip_asks_for_a_choice_once_its_tab_is_shown(player, tmp_path):
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.writestr("a.rle", "3o!")
        archive.writestr("b.rle", "o!")
    player.open(tmp_path / "two.zip")
    player.press("ctrl+t")
    settle(player)
    assert player.picker is None
    press(player, "{ enter")
    player.wait()
    assert (cells(player), player.tabs.index) == (ROW, 0)


def test_an_identification_waits_in_its_tab(player):
    player.perform("identify")
    player.press("ctrl+t")
    settle(player)
    assert player.findings == ()
    press(player, "{")
    settle(player)
    assert "Kind: spaceship" in player.findings


def test_a_part_that_is_being_read_waits_in_its_tab(player, may_read):
    answer(player, "O", "acorn")
    press(player, "ctrl+t")
    may_read.set()
    settle(player)
    assert player.editor.floating is None
    press(player, "{")
    settle(player)
    assert player.editor.floating.population == 7


def test_postponed_edits_land_in_the_tabs_that_they_were_made_in(drawn, engine_is):
    engine_is.collecting = True
    drag(drawn, "draw", (5, 5))
    press(drawn, "a ctrl+c r ctrl+t ctrl+v")
    assert drawn.tabs.index == 1
    engine_is.collecting = False
    drawn.update()
    assert (cells(drawn), drawn.editor.floating.population, drawn.prompt) == (set(), 4, None)
    press(drawn, "{")
    assert cells(drawn) == ROW | {(5, 5)}


def test_postponed_edits_of_a_closed_tab_are_kept(drawn, engine_is):
    engine_is.collecting = True
    drag(drawn, "draw", (5, 5))
    press(drawn, "ctrl+w")
    engine_is.collecting = False
    settle(drawn)
    assert cells(drawn) == set()
    press(drawn, "ctrl+e")
    drawn.wait()
    assert cells(drawn) == ROW | {(5, 5)}


def test_switching_ends_a_stroke_and_a_question(drawn):
    drawn.pointer_down(pixel(drawn, (5, 5)))
    press(drawn, "g 9")
    drawn.tabs.open("glider")
    drawn.wait()
    drawn.pointer_up(pixel(drawn, (9, 9)))
    assert (drawn.prompt, drawn.pattern.population) == (None, 5)
    press(drawn, "{")
    assert cells(drawn) == ROW | {(5, 5)}


def test_the_recovery_file_is_written_and_a_save_ends_in_a_hidden_tab(drawn, data_folder, tmp_path):
    drawn.press("ctrl+t")
    settle(drawn)
    assert len(list(data_folder.glob("recovery/*.draft"))) == 1
    for key in ("{", "ctrl+s", "a", "enter", "}"):
        drawn.press(key)
    settle(drawn)
    entry = drawn.tabs.entries[0]
    assert (entry.name, entry.path, entry.has_unsaved_edits) == ("a.rle", str(tmp_path / "a.rle"), False)
    assert list(data_folder.glob("recovery/*")) == []


def test_hidden_history_is_dropped_before_the_tab_on_show_fails(start):
    engine = hashlife.Engine(max_bytes=2**22)
    player = start(Pattern(engine=engine))
    player.camera = hashlife.player.Camera(width=4096, height=4096, scale_log2=0)
    for _ in range(4):  # so many fills fit under the cap, but not beside the soup
        press(player, "5")
        assert not player.message
    press(player, "ctrl+t")
    settle(player)
    player.open_text(hashlife.dumps(Pattern.soup(3072, 3072, seed=1), "mc"))
    player.wait()
    assert "History in other tabs was dropped" in player.message
    assert player.pattern == Pattern.soup(3072, 3072, seed=1, engine=engine)
    press(player, "{")
    assert player.pattern.bbox.width == 2049


def test_a_frame_does_not_look_at_idle_hidden_tabs(player, monkeypatch):
    for _ in range(20):
        player.press("ctrl+t")
    settle(player)
    player.update()
    looked_at = set()
    monkeypatch.setattr(Tab, "is_busy", property(lambda tab: bool(looked_at.add(tab))))
    monkeypatch.setattr(Tab, "track_pattern", lambda tab: looked_at.add(tab))
    assert (player.update(), player.is_active, len(looked_at)) == (False, False, 1)

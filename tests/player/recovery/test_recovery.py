"""Unsaved edits, and getting them back."""

import os
import subprocess
import sys

import numpy as np
import pytest
from player.driving import ROW, answer, cells, drag, go_to, look_at, press, settle

import hashlife
from hashlife import Pattern
from hashlife.player import Player


def restored(player):
    press(player, "ctrl+e")
    settle(player)
    return cells(player)


def cells_of_tabs(player):
    return [player.tabs.select(index) or cells(player) for index in range(len(player.tabs.entries))]


def test_saving_leaves_nothing_to_recover(drawn, start, tmp_path, data_folder):
    settle(drawn)
    answer(drawn, "ctrl+s", "")
    settle(drawn)
    assert set(hashlife.load(tmp_path / "my-row.rle").cells()) == ROW
    assert not drawn.editor.has_unsaved_edits
    assert list((data_folder / "recovery").iterdir()) == []


def test_edits_outlive_quitting_and_the_offer_takes_no_keys(drawn, start):
    go_to(drawn, "2")
    drawn.wait()
    drag(drawn, "draw", (9, 9))
    press(drawn, "ctrl+q")
    assert drawn.is_closed
    second = start(Pattern())
    assert "My ../row" in second.offer
    press(second, "space")
    second.wait()
    assert second.pattern.generation == 1
    assert (restored(second), second.pattern.generation, second.offer) == (ROW | {(9, 9)}, 2, "")
    assert second.editor.has_unsaved_edits
    press(second, "ctrl+r")
    assert (cells(second), second.pattern.generation) == (ROW, 0)


def test_edits_outlive_a_crash(start):
    script = """
import os, time, hashlife.player
player = hashlife.player.Player(hashlife.Pattern())
player.paste("3o!")
player.press("enter")
while player.is_active:
    player.update()
    time.sleep(0.01)
os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False, timeout=60).returncode == 9
    assert restored(start(Pattern())) == {(-1, 0), (0, 0), (1, 0)}


def test_edits_outlive_opening_another_pattern(drawn):
    drawn.open("gosper")
    settle(drawn)
    assert (drawn.pattern.population, drawn.editor.has_unsaved_edits) == (36, False)
    assert drawn.offer
    assert restored(drawn) == ROW


def test_clearing_keeps_edits_without_offering_them(drawn):
    drawn.perform("clear")
    settle(drawn)
    assert (cells(drawn), drawn.offer) == (set(), "")
    assert restored(drawn) == ROW


def test_two_viewers_keep_out_of_each_others_way(drawn, start):
    settle(drawn)
    second = start(Pattern())
    assert not second.offer
    drag(second, "draw", (5, 5))
    drawn.close()
    second.close()
    third, fourth = start(Pattern()), start(Pattern())
    assert restored(third) == {(5, 5)}
    press(fourth, "ctrl+e")
    assert "Another viewer" in fourth.message
    assert restored(fourth) == ROW


def test_a_dismissed_offer_stays_away_but_can_be_taken_up(drawn, start):
    drawn.close()
    press(start(Pattern()), "escape")
    third = start(Pattern())
    assert (third.offer, restored(third)) == ("", ROW)


def test_damaged_files_and_other_versions_are_left_alone(start, data_folder):
    folder = data_folder / "recovery"
    folder.mkdir(parents=True)
    files = {"a": '{"version": 2, "name": "x"}\n[]', "b": "[1", "c": '{"version": 1, "name": "cut"}\n["[M2'}
    for name, text in files.items():
        (folder / f"{name}.draft").write_text(text)
    player = start(Pattern(ROW))
    assert "to cut were" in player.offer
    assert restored(player) == ROW
    assert "damaged" in player.message
    player.close()
    assert {path.stem: path.read_text() for path in folder.glob("*.draft")} == files


def test_quitting_warns_once_if_edits_cannot_be_kept(data_folder, start):
    data_folder.write_text("a file where the folder should be")
    player = start(Pattern())
    drag(player, "draw", (0, 0))
    settle(player)
    assert "Cannot keep unsaved edits" in player.message
    press(player, "ctrl+q")
    assert not player.is_closed
    press(player, "ctrl+q")
    assert player.is_closed


def recovery_files(data_folder):
    return list((data_folder / "recovery").glob("*.draft"))


@pytest.mark.parametrize("way_back", ["z", "ctrl+e", "ctrl+e z z", "z Z z"])
def test_going_back_to_edits_that_were_left_makes_no_second_file(drawn, start, data_folder, way_back):
    drawn.open("gosper")
    settle(drawn)
    for key in way_back.split():
        press(drawn, key)
        settle(drawn)
    assert (cells(drawn), drawn.offer, len(recovery_files(data_folder))) == (ROW, "", 1)
    drawn.close()
    assert restored(start(Pattern())) == ROW


@pytest.mark.parametrize("has_quit", [False, True])
def test_going_back_spares_what_another_viewer_made_of_the_edits(drawn, start, has_quit):
    drawn.open("gosper")
    settle(drawn)
    second = start(Pattern())
    assert restored(second) == ROW
    drag(second, "draw", (7, 7))
    settle(second)
    if has_quit:
        second.close()
    press(drawn, "z")
    drawn.close()
    second.close()
    third = start(Pattern())
    assert sorted([restored(third), restored(third)], key=len) == [ROW, ROW | {(7, 7)}]


@pytest.mark.parametrize("way_back", ["z", "ctrl+e"])
def test_cleared_edits_that_were_brought_back_are_offered_again(drawn, start, way_back):
    drawn.perform("clear")
    settle(drawn)
    press(drawn, way_back)
    settle(drawn)
    drawn.close()
    assert "My ../row" in start(Pattern()).offer


def test_a_full_disk_is_reported_and_the_edits_are_written_once_there_is_room(drawn, start, monkeypatch):
    def refuse(path, data):
        raise hashlife.FileError(f"cannot write {path}: No space left on device")

    settle(drawn)
    with monkeypatch.context() as full:
        full.setattr("hashlife.player.recovery._files.write_atomically", refuse)
        drag(drawn, "draw", (7, 7))
        settle(drawn)
        assert drawn.has_error
        assert drawn.message.startswith("Unsaved edits are at risk")
        drawn.open("gosper")
        settle(drawn)
    drawn.close()
    assert restored(start(Pattern())) == ROW | {(7, 7)}


@pytest.fixture
def three_left(start, data_folder):
    """A player that is offered the cells (3, 3), (2, 2) and (1, 1), in that order."""
    players = [start(Pattern()) for _ in range(3)]
    for number, player in enumerate(players, 1):
        older = set(recovery_files(data_folder))
        drag(player, "draw", (number, number))
        player.close()
        (path,) = set(recovery_files(data_folder)) - older
        os.utime(path, (number, number))
    return start(Pattern())


@pytest.mark.parametrize("between", [lambda player: None, Player.update, Player.wait, settle])
def test_requests_to_restore_take_their_turns_however_quick(three_left, between):
    for _ in range(2):
        three_left.press("ctrl+e")
        between(three_left)
    settle(three_left)
    assert cells(three_left) == {(2, 2)}
    assert (restored(three_left), three_left.offer) == ({(1, 1)}, "")
    assert cells_of_tabs(three_left) == [{(3, 3)}, {(2, 2)}, {(1, 1)}]


def test_edits_that_were_turned_down_are_each_restored_in_turn(three_left):
    press(three_left, "escape")
    assert [restored(three_left) for _ in range(4)] == [{(3, 3)}, {(2, 2)}, {(1, 1)}, {(3, 3)}]
    assert three_left.offer == ""


def test_edits_that_were_turned_down_are_offered_once_they_are_added_to(three_left):
    press(three_left, "escape")
    restored(three_left)
    drag(three_left, "draw", (4, 4))
    assert restored(three_left) == {(2, 2)}
    three_left.tabs.close(0)
    settle(three_left)
    assert three_left.offer
    assert restored(three_left) == {(3, 3), (4, 4)}


@pytest.mark.parametrize(
    "instead", [lambda player: player.open("gosper"), lambda player: player.open_text("o!")]
)
def test_edits_stay_on_offer_if_something_else_is_opened_while_they_are_read(three_left, start, instead):
    three_left.press("ctrl+e")
    instead(three_left)
    settle(three_left)
    assert not three_left.editor.has_unsaved_edits
    assert "and 2 more" in three_left.offer
    assert restored(start(Pattern())) == {(3, 3)}


def test_edits_stay_on_offer_if_they_cannot_be_read_just_now(drawn, start, monkeypatch):
    def refuse(text, engine):
        raise hashlife.MemoryLimitError("no room")

    drawn.close()
    player = start(Pattern())
    with monkeypatch.context() as full:
        full.setattr("hashlife.player.recovery._files.pattern_of", refuse)
        assert (restored(player), player.message) == (set(), "No room")
    assert restored(player) == ROW


@pytest.mark.parametrize("end", [Player.wait, settle])
def test_edits_cleared_an_instant_ago_are_the_newest(three_left, end):
    press(three_left, "escape")
    restored(three_left)
    drag(three_left, "draw", (4, 4))
    three_left.press("ctrl+n")
    three_left.press("ctrl+e")
    end(three_left)
    assert cells(three_left) == {(3, 3), (4, 4)}


def test_the_offer_and_the_restored_edits_have_the_title_that_they_had(drawn, start):
    answer(drawn, "ctrl+s", "mine")
    drag(drawn, "draw", (7, 7))
    drawn.wait()
    drawn.close()
    player = start()
    assert player.offer == "Unsaved edits to mine.rle were kept. Ctrl+E restores them."
    restored(player)
    assert (player.title, player.picker) == ("mine.rle* - generation 0", None)


@pytest.mark.parametrize("rule", ["/2/256", "/2/256:T200,200"])
@pytest.mark.parametrize("longest", [20_000, 500], ids=["rle holds it", "no file holds it"])
def test_edits_too_large_for_a_macrocell_file_are_kept(start, monkeypatch, rule, longest):
    states = np.random.default_rng(1).integers(100, 250, (64, 64))
    noise = Pattern.from_array(states, rule, x=-70, y=5).replace(generation=3, name="Noise")
    monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", longest)
    with pytest.raises(hashlife.LimitError):
        hashlife.dumps(noise, "mc")
    first = start(noise)
    look_at(first, 0, 0)
    drag(first, "draw", (0, 0))
    first.close()
    second = start(Pattern())
    restored(second)
    assert set(second.pattern.states()) == {*noise.states(), (0, 0, 1)}
    assert (second.title, str(second.pattern.rule)) == ("Noise* - generation 3", rule)

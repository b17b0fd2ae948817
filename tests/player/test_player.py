import re
import threading

import pytest
from life_facts import GLIDER, live_cells
from player.driving import go_to, press, settle, update_until

import hashlife
from hashlife import Engine, Pattern
from hashlife.player import Player


def glider_after(periods):
    return live_cells(GLIDER, periods, periods)


@pytest.fixture
def endless():
    """A player in the middle of a jump that cannot finish: under Seeds, this pattern explodes chaotically."""
    player = Player(Pattern([(0, 0), (1, 0), (0, 2), (3, 1), (2, 3)], "B2/S", engine=Engine(max_bytes=2**28)))
    go_to(player, "2^40")
    update_until(player, lambda: player.progress is not None)
    yield player
    player.close()


def test_a_player_opens_paused_and_changes_only_when_asked(player):
    assert player.title == "Glider - generation 0"
    assert not player.is_active
    assert [player.update(), player.update()] == [True, False]
    player.press("l")
    assert [player.update(), player.update()] == [True, False]


def test_keys_in_quick_succession_all_count(player):
    press(player, "space " * 100 + "+ + + = - tab tab")
    settle(player)
    assert player.pattern.generation == 116
    assert set(player.pattern.cells()) == glider_after(29)


def test_running_goes_on_in_whole_steps_until_stopped(player):
    press(player, "+ + enter")
    update_until(player, lambda: player.pattern.generation >= 12)
    press(player, "enter")
    stopped_at = player.pattern.generation
    settle(player)
    assert player.pattern.generation == stopped_at
    assert set(player.pattern.cells()) == glider_after(stopped_at // 4)


def test_going_forwards_backwards_and_to_the_start(player):
    for text, periods in [("1e12", 250_000_000_000), ("1,000", 250), ("2^100", 2**98), ("0", 0), ("8", 2)]:
        go_to(player, text)
        settle(player)
        assert (player.pattern.generation, set(player.pattern.cells())) == (
            4 * periods,
            glider_after(periods),
        )
    press(player, "ctrl+r")
    assert (player.pattern.generation, set(player.pattern.cells())) == (0, glider_after(0))


def test_steps_typed_during_a_jump_count_from_its_end(player):
    go_to(player, "1e30")
    press(player, "space space")
    settle(player)
    assert player.pattern.generation == 10**30 + 2


def test_a_bad_generation_stays_in_the_box_to_be_mended(player):
    go_to(player, "12q")
    assert player.prompt.text == "12q"
    assert "12q" in player.prompt.error
    press(player, "backspace enter")
    settle(player)
    assert (player.prompt, player.pattern.generation) == (None, 12)


def test_there_is_no_going_before_the_first_generation():
    player = Player(Pattern(glider_after(0), generation=50))
    go_to(player, "49")
    assert "starts at generation 50" in player.prompt.error


def test_a_long_jump_leaves_the_camera_free_and_can_be_cancelled(endless):
    before = endless.camera
    endless.pan(16, 0)
    assert endless.update()
    assert endless.camera.x == before.x - 1
    assert 0 <= endless.progress < 1
    press(endless, "escape")
    settle(endless)
    assert (endless.pattern.generation, endless.pattern.population) == (0, 5)
    assert (endless.message, endless.progress) == ("Jump cancelled", None)


def test_a_nearer_goal_replaces_a_long_jump(endless):
    go_to(endless, "3")
    settle(endless)
    assert (endless.pattern.generation, endless.message) == (3, "")


def test_quitting_ends_the_worker(endless):
    press(endless, "g ctrl+q")
    assert endless.is_closed
    assert not endless.is_active
    assert "hashlife-step" not in [thread.name for thread in threading.enumerate()]


def test_a_failed_jump_becomes_a_message_and_play_goes_on(player):
    player.go_to(2**200_000)
    settle(player)
    assert "2^100" in player.message
    press(player, "space")
    settle(player)
    assert (player.pattern.generation, player.message) == (1, "")


def test_waiting_raises_what_a_jump_raised(player):
    player.go_to(2**200_000)
    with pytest.raises(hashlife.LimitError):
        player.wait()


def test_the_status_line():
    player = Player(hashlife.load("gosper"))
    go_to(player, "1e12")
    press(player, "+ + +")
    player.wait()
    press(player, "m c")
    status = player.status()
    assert re.fullmatch(r"\d+ MiB of [\d.]+ [MG]iB", status.pop("Memory"))
    assert status == {
        "Generation": "1,000,000,000,000",
        "Population": "166,666,666,713",
        "Speed": "2^3/frame",
        "Scale": "1:16",
        "Rule": "B3/S23",
    }


def test_a_name_cannot_put_control_characters_in_the_title():
    assert Player(Pattern(name="a\x1b[2Jb")).title.isprintable()


def test_drawing_while_a_jump_collects_under_a_tiny_cap():
    player = Player(hashlife.load("acorn", engine=Engine(max_bytes=2**20)))
    player.go_to(8192)
    while player.is_active:
        assert player.camera.capture(player.pattern).values.sum() == 7
        player.update()
    assert (player.pattern.population, player.message) == (633, "")

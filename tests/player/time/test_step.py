"""The step 2^k, and the entries that Jump remembers."""

import pytest
from life_facts import GLIDER, live_cells
from player.driving import answer, available, cells, go_to, press, update_until

from hashlife import Pattern


@pytest.mark.parametrize(
    ("text", "step_log2"),
    [
        *[("40", 40), ("2^40", 40), (" 2**40 ", 40), ("0", 0), ("2^0", 0), ("8^3", 9), ("30+10", 40)],
        *[("1024", 1024), ("100,000", 100_000), ("1,048,576", 20)],
    ],
)
def test_typing_the_step(player, text, step_log2):
    press(player, "+ +")
    answer(player, "^", text)
    assert (player.prompt, player.timeline.step_log2) == (None, step_log2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "type k, such as 40") for text in ("k", "-1", "1.5", "2^")],
        *[(text, "k is at most 100,000") for text in ("100001", "2^100001")],
        ("10^3", "not a power of two: try 2^9 or 2^10"),
        ("0^2", "not a power of two"),
        ("2^9999999999", "beyond the limit"),
    ],
)
def test_a_bad_step_stays_in_the_box(player, text, cause):
    answer(player, "^", text)
    assert (player.prompt.text, player.timeline.step_log2) == (text, 0)
    assert cause in player.prompt.error


def test_the_box_offers_both_readings_of_a_power_of_two(player):
    press(player, "^ 1 0 2 4")
    assert [(choice.label, choice.detail) for choice in player.prompt.choices] == [
        ("2^1024", "about 1.797e+308 generations"),
        ("2^10", "1,024 generations"),
    ]
    press(player, "down down enter")
    assert player.timeline.step_log2 == 10


def test_the_step_is_kept_within_its_limits_and_a_slow_run_stays_slow(player):
    press(player, "- -")
    for given, kept in [(-5, 0), (10**9, 100_000), (3, 3)]:
        player.timeline.step_log2 = given
        assert (player.timeline.step_log2, player.timeline.rate) == (kept, 2)


def test_forward_and_back_by_the_step_stops_at_the_first_generation(start):
    player = start(Pattern(live_cells(GLIDER), generation=8))
    assert "previous_step" not in available(player)
    answer(player, "^", "40")
    press(player, "tab tab tab shift+tab")
    player.wait()
    assert (player.pattern.generation, cells(player)) == (8 + 2**41, live_cells(GLIDER, 2**39, 2**39))
    press(player, "+ + shift+tab")
    player.wait()
    assert (player.pattern.generation, cells(player), player.message) == (8, live_cells(GLIDER), "")


@pytest.mark.parametrize(("key", "distance"), [("tab", 16), ("shift+tab", -16), ("backspace", -1)])
def test_a_step_during_a_run_stops_it_and_counts_from_what_is_shown(player, key, distance):
    press(player, "+ + + + ! enter")
    update_until(player, lambda: player.pattern.generation)
    shown = player.pattern.generation
    press(player, key)
    player.wait()
    assert (player.pattern.generation, player.is_running) == (shown + distance, False)


def test_a_step_during_a_jump_counts_from_its_end(player):
    press(player, "+ + + +")
    go_to(player, "1e30")
    press(player, "shift+tab")
    player.wait()
    assert player.pattern.generation == 10**30 - 16


def test_jump_remembers_its_good_entries_once_each_for_the_window(player):
    for text in ("100", "+2^10", "12q"):
        go_to(player, text)
    press(player, "escape")
    go_to(player, "100")
    player.open("gosper")
    player.wait()
    press(player, "g")
    assert [choice.text for choice in player.prompt.choices] == ["100", "+2^10"]
    press(player, "up up enter g up enter")
    player.wait()
    assert player.pattern.generation == 2048

import pytest
from life_facts import GLIDER, live_cells
from player.driving import cells, drag, go_to, look_at, pixel, press, settle, update_until

from hashlife import Pattern

BLOCK = {(-20, 0), (-19, 0), (-19, 1), (-20, 1)}


def glider(periods):
    return live_cells(GLIDER, periods, periods)


def reach(player, generation):
    go_to(player, str(generation))
    player.wait()
    return cells(player)


@pytest.fixture
def edited(start):
    """A glider, beside which a block was drawn at generation 40."""
    player = start(Pattern(glider(0)))
    reach(player, 40)
    look_at(player, 0, 0)
    drag(player, "draw", (-20, 0), (-19, 0), (-19, 1), (-20, 1))
    return player


def test_going_back_and_forth_across_an_edit(edited):
    assert reach(edited, 80) == glider(20) | BLOCK
    assert reach(edited, 44) == glider(11) | BLOCK
    assert reach(edited, 36) == glider(9)
    assert reach(edited, 40) == glider(10) | BLOCK


def test_stepping_from_before_an_edit_passes_through_it(edited):
    press(edited, "backspace " * 4)
    edited.wait()
    assert cells(edited) == glider(9)
    press(edited, "space " * 8)
    edited.wait()
    assert cells(edited) == glider(11) | BLOCK


def test_an_earlier_edit_says_that_it_drops_the_later_ones(edited):
    reach(edited, 36)
    edited.paste("o!")
    edited.pointer_down(pixel(edited, (-30, 0)))
    assert edited.message == "The edits made after generation 36 were dropped. Z brings them back."
    assert reach(edited, 40) == glider(10)
    press(edited, "z z")
    assert reach(edited, 40) == glider(10) | BLOCK


@pytest.mark.parametrize(
    ("text", "generation"),
    [("+100", 140), ("-36", 4), (" + 2^3", 48), ("-2^4-4", 28), ("+0", 40), ("-40", 0), ("4+4", 8)],
)
def test_a_sign_makes_a_jump_relative(edited, text, generation):
    assert reach(edited, text) == glider(generation // 4) | (BLOCK if generation >= 40 else set())
    assert edited.pattern.generation == generation


@pytest.mark.parametrize(("text", "cause"), [("-41", "starts at generation 0"), ("+", "not a whole number")])
def test_a_bad_relative_jump_stays_in_the_box(edited, text, cause):
    reach(edited, text)
    assert (edited.prompt.text, edited.pattern.generation) == (text, 40)
    assert cause in edited.prompt.error


def test_a_relative_jump_counts_from_the_end_of_one_under_way(edited):
    go_to(edited, "1e30")
    assert reach(edited, "-4") == glider(10**30 // 4 - 1) | BLOCK


def test_undo_and_redo_cross_runs_edits_and_resets(edited):
    press(edited, "enter")
    update_until(edited, lambda: edited.pattern.generation >= 44)
    press(edited, "escape")
    stopped_at = edited.pattern.generation
    press(edited, "ctrl+r")
    seen = []
    for key in "zzzzZZZZ":
        press(edited, key)
        seen.append((edited.pattern.generation, cells(edited) >= BLOCK))
    back = [(stopped_at, True), (40, True), (40, False), (0, False)]
    assert seen == [*back, *back[-2::-1], (0, False)]


@pytest.mark.parametrize(
    ("keys", "x", "is_kept"), [("a", 9, True), ("", 9, False), ("a", 900, False), ("a" + " [" * 9, 9, False)]
)
def test_reset_keeps_a_close_view_of_a_selection(player, keys, x, is_kept):
    look_at(player, x, 0)
    press(player, keys)
    reach(player, 40)
    camera = player.camera
    press(player, "ctrl+r")
    player.wait()
    assert (player.pattern.generation, player.camera == camera) == (0, is_kept)


def test_reset_returns_to_what_was_drawn_at_the_start(start):
    player = start(Pattern())
    drag(player, "draw", (0, 0), (2, 0))
    assert reach(player, 1) == {(1, -1), (1, 0), (1, 1)}
    press(player, "ctrl+r")
    assert cells(player) == {(0, 0), (1, 0), (2, 0)}


def test_scrubbing_is_logarithmic_at_any_size_and_one_undo_step(start):
    player = start(Pattern(BLOCK))
    reach(player, "2^20000-1")
    timeline = player.timeline
    assert [timeline.generation_at(share) for share in (0, 0.5, 1)] == [0, 2**10000 - 1, 2**20000 - 1]
    for share in (0.75, 0.25):
        player.go_to(timeline.generation_at(share))
        player.wait()
        assert timeline.position == pytest.approx(share)
    press(player, "z")
    assert player.pattern.generation == 2**20000 - 1


def test_populations_follow_the_generation_shown(start):
    player = start(Pattern([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]))
    for generation in (1, 2, 3, 4, 3):
        reach(player, generation)
    assert player.timeline.populations == ((0, 5), (1, 6), (2, 7), (3, 9))  # the R-pentomino's
    assert player.timeline.graph() == [5 / 9, 6 / 9, 7 / 9, 1]


def test_a_run_stops_at_exactly_its_last_generation_at_any_speed(start):
    player = start(Pattern(glider(0), "B3/S23:T8,8"), stop_at=100)
    assert (player.is_running, player.speed) == (True, "10/s")
    press(player, "+ " * 7)
    settle(player)
    # A glider is home after 32 generations on this torus.
    assert (player.pattern.generation, cells(player), player.is_closed) == (100, glider(1), False)
    press(player, "enter")
    update_until(player, lambda: player.pattern.generation > 100)


def test_waiting_runs_straight_to_the_last_generation(start):
    player = start(Pattern(glider(0)), stop_at=4 * 10**9)
    player.wait()
    assert (cells(player), player.is_running) == (glider(10**9), False)
    assert not start(Pattern(glider(0)), stop_at=0).is_running


def test_fit_shows_the_whole_grid(start):
    player = start(Pattern(glider(0), "B3/S23:T500,300"))
    left, top = player.camera.pixel_of((-250, -150))
    right, bottom = player.camera.pixel_of((250, 150))
    assert 0 <= left < right <= player.camera.width
    assert 0 <= top < bottom <= player.camera.height

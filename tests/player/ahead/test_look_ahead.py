"""What the look-ahead and the envelope show, against the dense stepper."""

import threading

import pytest
from life_facts import GLIDER, GOSPER_GUN, drawn, live_cells, soup
from player.driving import answer, available, cells, look_at, pixel, press, settle, update_until

import hashlife
from hashlife import Engine, Pattern
from hashlife.dense import DenseLife
from hashlife.player.ahead import _forecast

EATER = live_cells(drawn("oo.. o.o. ..o. ..oo"))
GUN = live_cells(GOSPER_GUN)


def hold(player, part, cell):
    """Start pasting a part, with the pointer on a cell."""
    look_at(player, *cell)
    player.paste(hashlife.dumps(part, "rle"))
    player.pointer_move(pixel(player, cell))
    player.update()


def worked_out(player):
    player.update()
    settle(player)


def stepped(pattern, generations):
    """The live cells of each generation from now to so many on."""
    box = pattern.bbox
    life = DenseLife(pattern.to_array(), pattern.rule, x=box.x, y=box.y, generation=pattern.generation)
    seen = [set(life.cells())]
    for _ in range(generations):
        life.advance(1)
        seen.append(set(life.cells()))
    return seen


def with_part(player):
    return Pattern(cells(player) | set(player.editor.floating.cells()))


@pytest.mark.parametrize(("cell", "is_hit"), [((37, 23), True), ((46, 23), False)])
def test_an_eater_is_seen_to_hit_or_miss_the_stream_before_it_is_put_down(start, cell, is_hit):
    player = start(Pattern(GUN))
    hold(player, Pattern(EATER), cell)
    worked_out(player)
    future = set(player.look_ahead.future.cells())
    assert future == stepped(with_part(player), 240)[-1]
    assert (max(y for _, y in future) <= 24) == is_hit
    assert (cells(player), player.pattern.generation) == (GUN, 0)
    assert "undo" not in available(player)


def test_nothing_is_worked_out_until_a_part_is_placed_and_nothing_stays_after(player):
    look_ahead = player.look_ahead
    worked_out(player)
    assert (look_ahead.is_on, look_ahead.is_placing, look_ahead.future) == (True, False, None)
    hold(player, Pattern(EATER), (20, 0))
    worked_out(player)
    assert (look_ahead.is_placing, look_ahead.future.population) == (True, 12)
    player.update()
    assert (player.update(), player.is_active) == (False, False)
    press(player, "escape")
    assert (look_ahead.is_placing, look_ahead.future, look_ahead.progress) == (False, None, None)


def test_the_switch_says_what_it_did_unless_that_can_be_seen(player):
    press(player, "A")
    assert player.message == "The look-ahead is off"
    hold(player, Pattern(EATER), (20, 0))
    worked_out(player)
    assert player.look_ahead.future is None
    press(player, "A")
    worked_out(player)
    assert (player.message, player.look_ahead.future.generation) == ("", 240)


@pytest.mark.parametrize(
    "rule", ["B36/S23", "345/2/4", "B0123478/S34678", "B3/S23:T30,30", "R2,C0,M1,S5..9,B6..8,NM"]
)
def test_both_follow_the_rule_and_the_phase(start, rule):
    player = start(Pattern(live_cells(soup(1, 8, 8)), rule).advance(1))
    answer(player, "G", "21")
    press(player, "N")
    hold(player, Pattern(live_cells(GLIDER), rule.partition(":")[0]), (10, 3))
    worked_out(player)
    future, envelope = player.look_ahead.future, player.look_ahead.envelope
    press(player, "enter")
    expected = stepped(player.pattern, 21)
    assert set(future.cells()) == expected[-1]
    assert set(envelope.cells()) == set().union(*expected)


def test_marks_are_left_out(start):
    player = start(Pattern(live_cells(GLIDER), "LifeHistory").advance(40))
    press(player, "N")
    hold(player, Pattern(EATER), (0, 20))
    worked_out(player)
    live = live_cells(GLIDER, 10, 10) | set(player.editor.floating.cells())
    expected = stepped(Pattern(live), 240)
    assert set(player.look_ahead.future.cells()) == expected[-1]
    assert set(player.look_ahead.envelope.cells()) == set().union(*expected)


def test_any_count_at_any_place_and_time(start):
    far = 2**200
    player = start(Pattern(live_cells(GLIDER, far, -far), generation=10**5000))
    answer(player, "G", "2^102")
    hold(player, Pattern(EATER), (far + 20, -far))
    worked_out(player)
    glider = live_cells(GLIDER, far + 2**100, 2**100 - far)
    assert set(player.look_ahead.future.cells()) == glider | set(player.editor.floating.cells())


def test_the_envelope_is_of_the_pattern_alone_when_no_part_is_placed(player):
    press(player, "N")
    for _ in range(2):
        worked_out(player)
        assert set(player.look_ahead.envelope.cells()) == set().union(*stepped(player.pattern, 240))
        assert player.look_ahead.future is None
        press(player, "space")
    press(player, "N")
    assert player.look_ahead.envelope is None


def test_an_empty_pattern_has_a_note_for_an_envelope(start):
    player = start(Pattern())
    press(player, "N")
    worked_out(player)
    assert player.look_ahead.note == "There is no envelope. The pattern has no live cells."
    assert (player.look_ahead.envelope, player.message) == (None, "")


def test_the_envelope_follows_a_run(player, monkeypatch):
    monkeypatch.setattr(_forecast, "monotonic", lambda: 0)  # so that it keeps up on any machine
    press(player, "N enter")
    look_ahead = player.look_ahead
    update_until(player, lambda: look_ahead.envelope and look_ahead.envelope.generation)
    then = Pattern(live_cells(GLIDER)).advance(look_ahead.envelope.generation)
    assert set(look_ahead.envelope.cells()) == set().union(*stepped(then, 240))


@pytest.mark.parametrize(("text", "count"), [("2^10", 1024), ("1,000", 1000), ("+1", 241), ("-40", 200)])
def test_the_count_is_typed(player, text, count):
    press(player, "A")
    answer(player, "G", text)
    assert (player.look_ahead.generations, player.look_ahead.is_on) == (count, True)
    assert player.message == f"Looking {count:,} generations ahead"


@pytest.mark.parametrize(("text", "error"), [("0", "at least 1"), ("-240", "at least 1"), ("far", "far")])
def test_a_bad_count_stays_in_the_box(player, text, error):
    answer(player, "G", text)
    assert error in player.prompt.error
    assert player.look_ahead.generations == 240


def test_the_count_is_chosen_doubled_and_halved(player):
    press(player, "G down down enter")
    assert player.look_ahead.generations == 30
    press(player, "' '")
    assert player.look_ahead.generations == 120
    press(player, "; ; ; ;")
    assert player.look_ahead.generations == 8
    press(player, "; ; ;")
    assert player.message == "Looking 1 generation ahead"
    assert "look_nearer" not in available(player)


@pytest.fixture
def explosive(start):
    """A player that is placing a part, in a pattern whose future is far too large for its memory."""
    rule = "/2/3"  # Brian's Brain
    player = start(Pattern(live_cells(soup(1, 8, 8)), rule, engine=Engine(max_bytes=2**20)))
    answer(player, "G", "2^30")
    hold(player, Pattern(EATER, rule), (20, 0))
    return player


def test_a_future_that_does_not_fit_is_only_a_note(explosive):
    explosive.wait()  # A program that pastes and waits never asked for a look-ahead.
    assert explosive.look_ahead.progress is not None
    worked_out(explosive)
    assert explosive.look_ahead.note == "The look-ahead does not fit in memory. Try fewer generations."
    assert (explosive.has_error, explosive.look_ahead.progress, explosive.is_active) == (False, None, False)
    expected = set(with_part(explosive).cells())
    press(explosive, "enter")
    assert cells(explosive) == expected


def test_closing_ends_the_work(explosive):
    explosive.close()
    update_until(explosive, lambda: all(each.name != "hashlife-ahead" for each in threading.enumerate()))


def test_the_envelope_gives_up_its_memory_before_undo_does(player):
    press(player, "space N")
    worked_out(player)
    timeline = player._session.tab.timeline
    assert timeline.free_memory()
    worked_out(player)
    assert (player.look_ahead.envelope, player.message) == (None, "")
    assert "undo" in available(player)


@pytest.mark.parametrize(("presses", "combine"), [("", set.union), ("M M", set.symmetric_difference)])
def test_the_paste_mode_counts(start, presses, combine):
    player = start(Pattern(GUN))
    hold(player, Pattern(EATER), (21, 3))
    press(player, presses)
    worked_out(player)
    combined = combine(GUN, set(player.editor.floating.cells()))
    assert set(player.look_ahead.future.cells()) == stepped(Pattern(combined), 240)[-1]


def test_a_part_that_was_put_down_is_still_aimed_until_time_moves_on(start):
    player = start(Pattern(GUN))
    hold(player, Pattern(EATER), (36, 23))
    press(player, "enter right")
    worked_out(player)
    assert set(player.look_ahead.future.cells()) == stepped(player.pattern, 240)[-1]
    assert player.look_ahead.future.population == 36 + 7 + 2 * 5  # the gun, the eater and two gliders
    press(player, "space")
    worked_out(player)
    assert (player.look_ahead.is_placing, player.look_ahead.future) == (False, None)


def test_the_settings_go_from_tab_to_tab(player):
    press(player, "A N ;")
    player.perform("new_tab")
    look_ahead = player.look_ahead
    assert (look_ahead.is_on, look_ahead.shows_envelope, look_ahead.generations) == (False, True, 120)

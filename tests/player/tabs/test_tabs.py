"""Opening, switching and closing tabs."""

import gc
import weakref

import pytest
from life_facts import GLIDER, live_cells
from player.driving import ROW, answer, available, cells, drag, look_at, press, settle

import hashlife
from hashlife import ArgumentError, Pattern


def names(player):
    return [entry.name + "*" * entry.has_unsaved_edits for entry in player.tabs.entries]


@pytest.fixture
def three(player):
    for name in ("acorn", "gosper"):
        player.tabs.open(name)
    player.wait()
    return player


@pytest.mark.parametrize("rule", ["B36/S23", "/2/4", "LifeHistory", "B03/S23", "B3/S23:T20,10"])
def test_a_new_tab_is_empty_under_the_same_rule_and_engine(start, rule):
    first = Pattern(ROW, rule, generation=2**200, name="Row", engine=hashlife.Engine())
    player = start(first)
    press(player, "ctrl+t")
    new = player.pattern
    assert (new.population, new.generation, new.rule, new.engine) == (0, 0, first.rule, first.engine)
    assert (names(player), player.tabs.index) == (["Row", "Untitled"], 1)
    assert "undo" not in available(player)


def test_each_tab_has_its_own_history_view_and_selection(player):
    look_at(player, 2**200, 7)
    press(player, "a x")
    flipped, selection, camera = cells(player), player.editor.selection, player.camera
    press(player, "ctrl+t")
    assert player.editor.selection is None
    drag(player, "draw", (0, 0), (2, 0))
    press(player, "{")
    assert (cells(player), player.editor.selection, player.camera) == (flipped, selection, camera)
    assert player.editor.tool == "draw"
    press(player, "z")
    assert (cells(player), names(player)) == (set(live_cells(GLIDER)), ["Glider", "Untitled*"])
    press(player, "}")
    assert cells(player) == ROW


@pytest.mark.parametrize(
    ("key", "order"),
    [(key, [0, 1, 2]) for key in ("ctrl+tab", "ctrl+pagedown", "}")]
    + [(key, [1, 0, 2]) for key in ("ctrl+shift+tab", "ctrl+pageup", "{")],
)
def test_the_keys_go_round_the_tabs(three, key, order):
    assert [press(three, key) or three.tabs.index for _ in order] == order


def test_opening_replaces_the_pattern_unless_a_tab_is_asked_for(player):
    answer(player, "o", "acorn")
    player.wait()
    assert names(player) == ["Acorn"]
    press(player, "ctrl+shift+t escape")
    answer(player, "ctrl+shift+t", "glider")
    player.wait()
    assert (names(player), player.pattern.population) == (["Acorn", "Glider"], 5)


def test_cells_are_copied_from_one_tab_to_another(player):
    press(player, "a ctrl+c ctrl+t ctrl+v enter")
    assert player.pattern.to_array().tolist() == Pattern(live_cells(GLIDER)).to_array().tolist()


def test_a_hidden_tab_follows_the_size_of_the_window(three):
    three.resize(300, 200)
    press(three, "{")
    box = three.pattern.bbox
    right, bottom = three.camera.pixel_of((box.x + box.width, box.y + box.height))
    assert (three.camera.width, three.camera.height) == (300, 200)
    assert 150 < right <= 300
    assert 100 < bottom <= 200


@pytest.mark.parametrize(
    ("shown", "closed", "then"), [(1, 1, 36), (2, 2, 7), (0, 0, 7), (1, 0, 7), (1, 2, 7), (2, 0, 36)]
)
def test_closing_shows_a_neighbour_only_if_it_must(three, shown, closed, then):
    left = names(three)
    del left[closed]
    three.tabs.select(shown)
    three.tabs.close(closed)
    assert (names(three), three.pattern.population) == (left, then)
    assert three.title.startswith(left[three.tabs.index])


@pytest.mark.parametrize("index", [-1, 3])
def test_a_tab_that_is_not_there_is_refused(three, index):
    for method in (three.tabs.select, three.tabs.close):
        with pytest.raises(ArgumentError, match="from 0 to 2"):
            method(index)


@pytest.mark.parametrize("between", [lambda player: None, settle])
def test_closing_the_last_tab_leaves_an_empty_one_and_offers_its_edits(drawn, between):
    drawn.press("ctrl+w")
    assert (names(drawn), cells(drawn), drawn.is_closed) == (["Untitled"], set(), False)
    between(drawn)
    drawn.press("ctrl+e")
    drawn.wait()
    assert (names(drawn), cells(drawn)) == (["My ../row*"], ROW)


def test_a_tab_whose_edits_cannot_be_kept_stays_open_once(data_folder, start):
    data_folder.write_text("a file where the folder should be")
    player = start(Pattern(name="Row"))
    drag(player, "draw", (0, 0), (2, 0))
    settle(player)
    press(player, "ctrl+w")
    settle(player)
    assert (names(player), player.has_error) == (["Untitled", "Row*"], True)
    assert "Row is back in the last tab: go there" in player.message  # Ctrl+S and Ctrl+W would miss it
    press(player, "} ctrl+w")
    settle(player)
    assert names(player) == ["Untitled"]
    data_folder.unlink()
    player.close()
    assert "Row" in start(Pattern()).offer


def test_quitting_keeps_every_tab_and_each_is_restored_to_its_own(start):
    first = start(Pattern())
    for number in range(3):
        drag(first, "draw", (number, 0))
        first.press("ctrl+t")
    first.tabs.close(1)
    first.close()
    second = start(Pattern())
    for _ in range(4):
        second.press("ctrl+e")
    second.wait()
    assert names(second) == ["Untitled*"] * 3
    assert sorted(press(second, "}") or cells(second).pop() for _ in range(3)) == [(0, 0), (1, 0), (2, 0)]


def test_closing_lets_go_of_every_pattern(player):
    press(player, "ctrl+t 5 a x ctrl+c ctrl+v space")
    player.wait()
    moments = [*player._session.tab.timeline.history.past, player._session.tab.timeline.moment]
    patterns = [weakref.ref(moment.pattern) for moment in moments if moment.pattern]
    del moments
    press(player, "ctrl+shift+s escape")
    gc.disable()
    try:
        press(player, "ctrl+w")
        settle(player)
        assert [pattern() for pattern in patterns] == [None] * 3
    finally:
        gc.enable()


def test_closing_a_large_tab_gives_its_memory_back(start, monkeypatch):
    monkeypatch.setattr("hashlife.player._tabs._WORTH_COLLECTING_BYTES", 0)
    engine = hashlife.Engine()
    player = start(Pattern(engine=engine))
    player.open_text(hashlife.dumps(Pattern.soup(4096, 4096, seed=1), "mc"))
    player.wait()
    before = engine.used_bytes
    press(player, "ctrl+w")
    settle(player)
    assert engine.used_bytes <= before - 4096 * 4096 // 8

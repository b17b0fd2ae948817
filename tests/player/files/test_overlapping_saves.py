"""Saves, autosaves, edits, opening and closing that overlap. Events force the order."""

import threading

import pytest
from player.driving import ROW, answer, cells, drag, press, settle, update_until

import hashlife
from hashlife import Pattern
from hashlife.player.files import _loading, _saving, _writes
from hashlife.player.recovery import _autosave, _files


class Gate:
    """Holds the next call of a function, on whichever thread, until it is opened."""

    def __init__(self, monkeypatch, module, name):
        self.reached, self._opened, self._error = threading.Event(), threading.Event(), None
        self._function = getattr(module, name)
        monkeypatch.setattr(module, name, self)

    def __call__(self, *args, **kwargs):
        if not self.reached.is_set():
            self.reached.set()
            assert self._opened.wait(60)
            if self._error:
                raise self._error
        return self._function(*args, **kwargs)

    def open(self, error=None):
        self._error = self._error or error
        self._opened.set()


@pytest.fixture
def hold(monkeypatch, drawn):
    gates = []

    def make(module, name):
        gates.append(Gate(monkeypatch, module, name))
        return gates[-1]

    monkeypatch.setattr(_autosave, "_SECONDS_BETWEEN_WRITES", 0)
    yield make
    for gate in gates:
        gate.open()


@pytest.fixture
def slow_save(drawn, hold):
    """The gate of a save of ROW to a.rle, which is under way."""
    gate = hold(_saving, "save")
    save(drawn, "a.rle")
    assert gate.reached.wait(60)
    return gate


@pytest.fixture
def blocked(monkeypatch):
    """An event that is set once another thread has either begun to wait for a task or ended its own."""
    event, join, run = threading.Event(), _writes.Task.join, _writes.Task._run

    def join_and_tell(task):
        if threading.current_thread() is not threading.main_thread():
            event.set()
        join(task)

    def run_and_tell(task, work):
        run(task, work)
        if threading.current_thread().name == "hashlife-file":
            event.set()

    monkeypatch.setattr(_writes.Task, "join", join_and_tell)
    monkeypatch.setattr(_writes.Task, "_run", run_and_tell)
    return event


def save(player, name):
    answer(player, "ctrl+shift+s", name)
    if player.prompt:
        assert player.prompt.is_yes_or_no
        press(player, "enter")


def saved(name):
    return set(hashlife.load(name).cells())


def recoverable(start):
    """The cells of each recovery file, as a new viewer restores them."""
    player, found = start(Pattern()), []
    for _ in player._session.offer.found:
        press(player, "escape ctrl+e")
        player.wait()
        found.append(cells(player))
    return found


def autosave(player):
    update_until(player, lambda: not player._session.tab.autosave.is_active)


@pytest.mark.parametrize("clearing", ["ctrl+n", "a delete k"])
@pytest.mark.parametrize("spelling", ["a.rle", "sub/../a.rle"])
@pytest.mark.parametrize("end", [settle, lambda player: player.wait(), lambda player: player.close()])
def test_the_last_save_asked_for_lands_last(
    drawn, start, slow_save, blocked, tmp_path, clearing, spelling, end
):
    (tmp_path / "sub").mkdir()
    press(drawn, clearing)
    drag(drawn, "draw", (1, 1))
    answer(drawn, "ctrl+shift+s", spelling)
    assert drawn.prompt.label == "Replace a.rle?"  # though it is not there yet
    press(drawn, "enter")
    assert blocked.wait(60)
    slow_save.open()
    end(drawn)
    assert (saved("a.rle"), drawn.editor.has_unsaved_edits) == ({(1, 1)}, False)
    drawn.close()
    assert recoverable(start) == []


def test_an_edit_made_during_a_save_stays_unsaved(drawn, start, slow_save):
    drag(drawn, "draw", (7, 7))
    slow_save.open()
    settle(drawn)
    assert (saved("a.rle"), drawn.title) == (ROW, "a.rle* - generation 0")
    drawn.close()
    assert recoverable(start) == [ROW | {(7, 7)}]


@pytest.mark.parametrize("has_failed", [False, True])
def test_edits_left_during_their_save_are_kept_until_it_has_worked(drawn, slow_save, data_folder, has_failed):
    drawn.open("gosper")
    update_until(drawn, lambda: drawn.pattern.population == 36)
    autosave(drawn)
    assert (len(list(data_folder.glob("*/*.draft"))), drawn.offer) == (1, "")
    slow_save.open(hashlife.FileError("the disk is full") if has_failed else None)
    settle(drawn)
    assert (len(list(data_folder.glob("*/*.draft"))), bool(drawn.offer)) == (has_failed, has_failed)
    assert drawn.title.startswith("Gosper")


def test_a_file_that_is_being_saved_opens_as_saved(drawn, slow_save, blocked):
    press(drawn, "ctrl+n")
    drawn.open("a.rle")
    assert blocked.wait(60)
    slow_save.open()
    settle(drawn)
    assert (cells(drawn), drawn.has_error) == (ROW, False)


def test_another_file_opens_without_waiting_for_a_save(drawn, slow_save):
    drawn.open("gosper")
    update_until(drawn, lambda: drawn.pattern.population == 36)
    assert drawn.message == ""


def test_a_later_save_does_not_hide_the_failure_of_one_before(drawn, slow_save):
    save(drawn, "b.rle")
    slow_save.open(hashlife.FileError("the disk is full"))
    settle(drawn)
    assert (drawn.has_error, saved("b.rle")) == (True, ROW)
    assert drawn.message.startswith("The disk is full. Saved")


def test_closing_waits_for_every_save_though_one_fails(drawn, start, slow_save, capsys):
    drag(drawn, "draw", (7, 7))
    save(drawn, "b.rle")
    slow_save.open(hashlife.FileError("the disk is full"))
    drawn.close()
    assert (saved("b.rle"), recoverable(start)) == (ROW | {(7, 7)}, [])
    assert "The disk is full" in capsys.readouterr().err


def test_quitting_stays_if_a_save_under_way_fails(drawn, start, slow_save):
    slow_save.open(hashlife.FileError("the disk is full"))
    drawn.press("ctrl+q")
    assert not drawn.is_closed
    drawn.press("ctrl+q")
    assert recoverable(start) == [ROW]


@pytest.mark.parametrize("edits_again", [False, True])
def test_a_save_overtakes_an_autosave(drawn, start, hold, edits_again):
    settle(drawn)
    gate = hold(_files, "write_atomically")
    drag(drawn, "draw", (7, 7))
    update_until(drawn, gate.reached.is_set)
    save(drawn, "a.rle")
    update_until(drawn, lambda: not drawn.editor.has_unsaved_edits)
    if edits_again:
        drag(drawn, "draw", (8, 8))
    gate.open()
    drawn.close()
    assert recoverable(start) == ([ROW | {(7, 7), (8, 8)}] if edits_again else [])


def test_edits_made_while_a_file_opens_are_kept(drawn, start, hold):
    gate = hold(_loading, "read_file")
    drawn.open("gosper")
    drag(drawn, "draw", (7, 7))
    gate.open()
    drawn.wait()
    drawn.close()
    assert (drawn.pattern.population, recoverable(start)) == (36, [ROW | {(7, 7)}])


def test_a_document_that_cannot_be_kept_costs_no_other_its_edits(drawn, start, monkeypatch, capsys):
    def refuse_the_row(pattern):
        if (7, 7) in pattern:
            raise MemoryError
        return text_of(pattern)

    text_of = _files.text_of
    monkeypatch.setattr(_files, "text_of", refuse_the_row)
    drag(drawn, "draw", (7, 7))
    press(drawn, "ctrl+n")
    drag(drawn, "draw", (1, 1))
    drawn.close()
    assert {(1, 1)} in recoverable(start)
    assert "Not everything could be saved" in capsys.readouterr().err


@pytest.mark.parametrize("there_and_back", [("z", "Z"), ("ctrl+r", "space"), ("ctrl+n", "z")])
def test_edits_are_unsaved_again_once_their_file_holds_something_else(drawn, start, there_and_back):
    drawn.go_to(1)
    drawn.wait()
    drag(drawn, "draw", (7, 7))
    edited = cells(drawn)
    save(drawn, "a.rle")
    drawn.wait()
    press(drawn, there_and_back[0])
    save(drawn, "a.rle")
    drawn.wait()
    press(drawn, there_and_back[1])
    drawn.wait()
    assert (cells(drawn), drawn.editor.has_unsaved_edits) == (edited, True)
    drawn.close()
    assert recoverable(start) == [edited]


def test_edits_in_two_files_stay_saved_when_one_is_replaced(drawn):
    for name in ("a.rle", "b.rle"):
        save(drawn, name)
    press(drawn, "z")
    save(drawn, "b.rle")
    drawn.wait()
    press(drawn, "Z")
    assert (cells(drawn), drawn.editor.has_unsaved_edits) == (ROW, False)


def test_what_a_file_held_is_unsaved_once_it_has_been_saved_over(drawn, tmp_path):
    (tmp_path / "a.rle").write_text("o!")
    drawn.open("a.rle")
    drawn.wait()
    drag(drawn, "draw", (1, 1))
    press(drawn, "z")
    assert not drawn.editor.has_unsaved_edits
    press(drawn, "Z")
    save(drawn, "")
    drawn.wait()
    press(drawn, "z")
    assert (cells(drawn), drawn.editor.has_unsaved_edits) == ({(0, 0)}, True)

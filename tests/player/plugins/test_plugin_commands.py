import contextlib
import subprocess
import sys
import time

import psutil
import pytest
from doc_files import files_in, installed_from
from life_facts import GLIDER, live_cells
from player.driving import answer, cells, press, settle, update_until

import hashlife
from hashlife import Pattern

EXAMPLE = files_in("viewer/plugins.md")
GLIDER_CELLS = set(live_cells(GLIDER))
THREE_GLIDERS = {(x + 5 * index, y) for x, y in GLIDER_CELLS for index in range(3)}


@pytest.fixture
def add(data_folder):
    """`add("name", "return 1")` puts a command with that body in the user's folder."""

    def write(name, body="", *, text=""):
        (data_folder / "commands").mkdir(parents=True, exist_ok=True)
        text = text or f"import hashlife, os, sys\ndef command(context):\n    {body}\n"
        (data_folder / "commands" / f"{name}.py").write_text(text, "utf-8")

    return write


def run(player, name):
    player.perform(f"plugin:{name}")
    settle(player)


def reply(player, text):
    update_until(player, lambda: player.prompt)
    answer(player, text[0], text[1:])
    settle(player)


def repeat_twice(player):
    press(player, "a")
    answer(player, "/", "repeat")
    reply(player, "2")
    assert (player.prompt.label, player.prompt.text) == ("Repeat: How many cells between them?", "2")
    press(player, "enter")
    settle(player)


def test_the_example_in_the_docs_asks_edits_and_is_undone(player, add):
    assert len(EXAMPLE["repeat.py"].splitlines()) <= 15
    add("repeat", text=EXAMPLE["repeat.py"])
    assert (player.commands[-1].label, player.commands[-1].help) == (
        "Repeat",
        "Repeat the selection to the right",
    )
    repeat_twice(player)
    assert (cells(player), player.message) == (THREE_GLIDERS, "Added 2 copies.")
    assert player.title.startswith("Glider*")
    press(player, "z")
    assert cells(player) == GLIDER_CELLS


def test_the_example_works_as_an_installed_package(player, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(installed_from("viewer/plugins.md", tmp_path))
    assert player.commands[-1].help == "From the package life-repeat"
    repeat_twice(player)
    assert cells(player) == THREE_GLIDERS
    assert "repeat" not in sys.modules


def test_a_bad_answer_is_asked_for_again_and_closing_the_box_cancels(player, add):
    add("count", "return str(context.ask('How many?', int))")
    run(player, "count")
    reply(player, "many")
    assert player.prompt.text == "many"
    assert player.prompt.error == "That is not a whole number"
    press(player, "escape")
    assert (player.message, player.is_active) == ("Count was cancelled", False)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return (", "SyntaxError: '(' was never closed (bad_one.py, line 3)"),
        ("return 1 / 0", "ZeroDivisionError: division by zero (bad_one.py, line 3)"),
        ("return [3]", "it returned list, and not a Pattern, a message or both"),
        ("sys.exit('\\x1b[2J')", "SystemExit: \\x1b[2J (bad_one.py, line 3)"),
        ("os._exit(7)", "its process ended with status 7"),
        ("pass\ndel command", "there is no function `command` in "),
    ],
)
def test_a_broken_command_is_named_and_loses_nothing(player, add, body, cause):
    add("bad_one", body)
    press(player, "x")
    before = player.pattern
    run(player, "bad_one")
    assert player.has_error
    assert player.message.startswith(f"The command Bad one failed: {cause}")
    assert player.pattern is before


def test_an_endless_command_is_cancelled_and_its_process_ends(player, add, tmp_path):
    noted = tmp_path / "pid"
    add("endless", f"print(os.getpid(), file=open({str(noted)!r}, 'w'), flush=True)\n    while True: pass")
    player.perform("plugin:endless")
    update_until(player, lambda: noted.exists() and noted.read_text())
    press(player, "space")
    update_until(player, lambda: player.pattern.generation == 1)
    assert player.message == "Endless is at work. Esc cancels."
    press(player, "escape")
    assert player.message == "Endless was cancelled"
    update_until(player, lambda: not psutil.pid_exists(int(noted.read_text())))


def test_a_command_ends_with_a_viewer_that_is_killed(add, tmp_path):
    noted = tmp_path / "pid"
    add("endless", f"print(os.getpid(), file=open({str(noted)!r}, 'w'), flush=True)\n    while True: pass")
    script = "from hashlife.player import Player; p = Player(); p.perform('plugin:endless'); p.wait()"
    with subprocess.Popen([sys.executable, "-c", script]) as viewer:
        deadline = time.monotonic() + 60
        while not (noted.exists() and noted.read_text()) and time.monotonic() < deadline:
            time.sleep(0.01)
        command = psutil.Process(int(noted.read_text()))
        viewer.kill()
    with contextlib.suppress(psutil.NoSuchProcess):
        while command.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_an_edit_is_refused_if_the_pattern_has_changed(player, add):
    add("wipe", "return hashlife.Pattern()")
    player.perform("plugin:wipe")
    player.press("x")
    flipped = player.pattern
    settle(player)
    assert "changed meanwhile" in player.message
    assert player.pattern is flipped


def test_states_far_cells_and_printing_all_pass(start, add, data_folder):
    far = 10**5000
    pattern = Pattern({(far, 0): 2, (far + 1, 0): 3}, "LifeHistory", name="Far").replace(generation=7)
    player = start(pattern)
    body = "print('seen'); return context.pattern.shift(0, context.selection.width).replace(generation=0)"
    add("lower", body)
    press(player, "a")
    run(player, "lower")
    assert (player.pattern.state(far, 2), player.pattern.state(far + 1, 2)) == (2, 3)
    assert (player.pattern.generation, player.pattern.name) == (7, "Far")
    assert player.pattern.engine is pattern.engine
    assert (data_folder / "commands.log").read_text() == "seen\n"


def test_a_file_from_windows_runs_as_a_module_that_pickle_can_find(player, add):
    lines = ['\ufeff"""Déjà vu."""', "import pickle", "def command(context):"]
    add("again", text="\r\n".join([*lines, "    return pickle.loads(pickle.dumps(command)).__name__"]))
    run(player, "again")
    assert (player.commands[-1].help, player.message) == ("Déjà vu", "command")


def test_a_question_waits_for_the_picker_to_close(player, add):
    add("count", "return context.ask('How many?')")
    player.perform("plugin:count")
    player.press("o")
    settle(player)
    assert player.prompt is None
    press(player, "escape")
    assert player.prompt.label == "Count: How many?"


def test_a_plugin_comes_after_the_built_in_command_of_its_name_and_is_marked(player, add):
    add("copy", "pass")
    press(player, "/ c o p y")
    assert [choice.detail for choice in player.prompt.choices[:2]] == ["Copy as RLE", "Plugin: From copy.py"]


def test_no_code_runs_until_a_command_is_chosen(start, add, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trace = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    add("eager", text=trace)
    add("quiet", "return 'hello'")
    for name in ("glider.py", "pickle.py"):
        (tmp_path / name).write_text(trace)
    hashlife.save(hashlife.load("glider"), "glider.rle")
    player = start()
    player.open("glider.rle")
    player.wait()
    press(player, "/")
    assert [choice.label for choice in player.prompt.choices[-2:]] == ["Eager", "Quiet"]
    run(player, "quiet")
    assert player.message == "hello"
    assert not (tmp_path / "ran").exists()

import json
import os
import re
import subprocess
import sys

import pytest
from doc_files import installed_from

import hashlife
from hashlife import FrontendError
from hashlife.cli import main
from hashlife.plugins import frontend_names, view

FRONTENDS = """
NUMBER = 3

def stepper(player):
    player.press("space")
    player.wait()
    print(player.title, player.pattern.population)

def crasher(player):
    raise KeyError("oops")
"""
ENTRY_POINTS = """[hashlife.frontends]
stepper = strangers_frontends:stepper
crasher = strangers_frontends:crasher
broken = no_such_module:run
constant = strangers_frontends:NUMBER
exits = strangers_exit:run
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A third party's package of frontends, laid out as an installer would."""
    (tmp_path / "strangers_frontends.py").write_text(FRONTENDS)
    (tmp_path / "strangers_exit.py").write_text("raise SystemExit('no licence')")
    info = tmp_path / "strangers_frontends-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: strangers-frontends\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    yield info
    sys.modules.pop("strangers_frontends", None)


def view_with_no_display(*arguments, path="", typed=""):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    environment["PYTHONPATH"] = str(path)
    command = [sys.executable, "-c", "from hashlife.cli import view_main; view_main()", *arguments]
    return subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, timeout=60)


def test_frontends_are_listed_without_being_imported(installed):
    assert {"broken", "pyglet", "stepper"} <= set(frontend_names())
    assert "strangers_frontends" not in sys.modules


def test_a_strangers_frontend_is_handed_a_player(installed, capsys):
    view(hashlife.load("gosper").replace(name="Gun"), frontend="stepper")
    assert capsys.readouterr().out == "Gun - generation 1 39\n"


def test_a_file_that_a_frontend_leaves_open_is_flushed_at_exit(installed, tmp_path):
    log = tmp_path / "log.txt"
    (tmp_path / "strangers_frontends.py").write_text(
        f"LOG = open({str(log)!r}, 'w')\ndef stepper(player): LOG.write(player.title)"
    )
    assert view_with_no_display("glider", "--frontend", "stepper", path=tmp_path).returncode == 0
    assert log.read_text() == "Glider - generation 0"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "'absent'.*installed.*stepper"),
        ("broken", "'broken'.*no_such_module"),
        ("constant", "'constant'.*not a function"),
        ("exits", "'exits'.*no licence"),
        ("crasher", "'crasher'.*oops"),
    ],
)
def test_a_frontend_that_fails_is_named(installed, name, cause):
    with pytest.raises(FrontendError, match=cause):
        view(hashlife.Pattern(), frontend=name)


def listed(capsys, *options):
    with pytest.raises(SystemExit) as stopped:
        main(["frontends", *options])
    assert not stopped.value.code
    return capsys.readouterr()


def test_the_command_marks_a_broken_frontend_and_imports_none(installed, capsys):
    lines = dict(line.split(maxsplit=1) for line in listed(capsys).out.splitlines())
    assert lines["stepper"] == "from strangers-frontends 1.0"
    assert re.search("broken: .*no_such_module", lines["broken"])
    rows = {row["name"]: row for row in json.loads(listed(capsys, "--json").out)["frontends"]}
    assert (rows["terminal"]["target"], rows["terminal"]["problem"]) == ("hashlife_terminal:run", None)
    assert "strangers_frontends" not in sys.modules


@pytest.mark.parametrize("line", ["no equals sign", "odd = not a target!"])
def test_malformed_entry_points_do_not_stop_the_others(installed, capsys, line):
    (installed / "entry_points.txt").write_text(f"[hashlife.frontends]\n{line}\n")
    out, err = listed(capsys)
    assert "terminal" in out
    assert "strangers-frontends" in err or "broken" in out
    view(hashlife.load("glider"), frontend="terminal")
    assert "generation 0" in capsys.readouterr().out


def test_the_example_in_the_docs_installs_and_runs(tmp_path):
    target = installed_from("frontends.md", tmp_path)
    typed = "\nsoon\n4000\nq\n"
    done = view_with_no_display("glider", "--frontend", "flipbook", path=target, typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.findall(r"Glider - generation ([\d,]+)", done.stdout) == ["0", "1", "1", "4,000"]
    assert done.stdout.count(".O.\n..O\nOOO\n") == 2


@pytest.mark.skipif(sys.platform in ("darwin", "win32"), reason="there is always a display")
class TestWithNoDisplay:
    def test_a_text_picture_is_printed(self):
        done = view_with_no_display("glider", "-g", "4e12")
        assert done.returncode == 0
        (notice,) = done.stderr.splitlines()
        assert "no display" in notice
        assert done.stdout.startswith(".O.\n..O\nOOO\n")
        assert done.stdout.endswith("generation 4,000,000,000,000, population 5\n")

    def test_the_picker_needs_a_terminal(self):
        done = view_with_no_display()
        assert (done.returncode, done.stdout) == (1, "")
        assert "name one" in done.stderr.splitlines()[-1]

    def test_a_wrapped_grid_runs_to_its_end(self):
        assert view_with_no_display("50", "30", "L").stdout.endswith("generation 30, population 41\n")

    def test_a_broken_window_does_not_stop_the_terminal(self, tmp_path):
        (tmp_path / "hashlife_viewer.py").write_text("raise ImportError('no GL')")
        done = view_with_no_display("glider", path=tmp_path)
        (notice,) = done.stderr.splitlines()
        assert re.search("'pyglet'.*no GL", notice)
        assert done.stdout.startswith(".O.\n..O\nOOO\n")

    def test_the_rule_can_be_replaced(self):
        assert view_with_no_display("gosper", "--rule", "B/S", "-g", "1").stdout.endswith("population 0\n")

    def test_asking_for_the_window_is_an_error(self):
        done = view_with_no_display("--frontend", "pyglet")
        assert (done.returncode, done.stdout) == (1, "")
        (error,) = done.stderr.splitlines()
        assert "no display" in error

    def test_a_jump_that_does_not_fit_is_an_error(self):
        done = view_with_no_display("acorn", "--rule", "B2/S", "-g", "2^20", "--memory", "1M")
        assert (done.returncode, done.stdout) == (1, "")
        assert "memory" in done.stderr.splitlines()[-1]

import os
import subprocess
import sys

import pytest

import hashlife
from hashlife import FrontendError
from hashlife.plugins import frontend_names, view

FRONTENDS = """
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
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A third party's package of frontends, laid out as an installer would."""
    (tmp_path / "strangers_frontends.py").write_text(FRONTENDS)
    info = tmp_path / "strangers_frontends-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: strangers-frontends\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("strangers_frontends", None)


def view_with_no_display(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, "-c", "from hashlife.cli import view_main; view_main()", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def test_frontends_are_listed_without_being_imported(installed):
    assert {"broken", "pyglet", "stepper"} <= set(frontend_names())
    assert "strangers_frontends" not in sys.modules


def test_a_strangers_frontend_is_handed_a_player(installed, capsys):
    view(hashlife.load("gosper").replace(name="Gun"), frontend="stepper")
    assert capsys.readouterr().out == "Gun - generation 1 39\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "'absent'.*installed.*stepper"),
        ("broken", "'broken'.*no_such_module"),
        ("crasher", "'crasher'.*oops"),
    ],
)
def test_a_frontend_that_fails_is_named(installed, name, cause):
    with pytest.raises(FrontendError, match=cause):
        view(hashlife.Pattern(), frontend=name)


@pytest.mark.skipif(sys.platform in ("darwin", "win32"), reason="there is always a display")
class TestWithNoDisplay:
    def test_a_text_picture_is_printed(self):
        done = view_with_no_display("glider", "-g", "4e12")
        assert done.returncode == 0
        (notice,) = done.stderr.splitlines()
        assert "no display" in notice
        assert done.stdout.startswith(".O.\n..O\nOOO\n")
        assert done.stdout.endswith("generation 4,000,000,000,000, population 5\n")

    def test_the_default_pattern_is_the_gun(self):
        assert view_with_no_display().stdout.endswith("generation 0, population 36\n")

    def test_the_rule_can_be_replaced(self):
        assert view_with_no_display("--rule", "B/S", "-g", "1").stdout.endswith("population 0\n")

    def test_asking_for_the_window_is_an_error(self):
        done = view_with_no_display("--frontend", "pyglet")
        assert (done.returncode, done.stdout) == (1, "")
        (error,) = done.stderr.splitlines()
        assert "no display" in error

    def test_a_jump_that_does_not_fit_is_an_error(self):
        done = view_with_no_display("acorn", "--rule", "B2/S", "-g", "2^20", "--memory", "1M")
        assert (done.returncode, done.stdout) == (1, "")
        assert "memory" in done.stderr.splitlines()[-1]

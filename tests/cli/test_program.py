"""What shows only in a real process: imports, signals, pipes and terminals."""

import importlib.metadata
import os
import random
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import hashlife
from hashlife.cli._program import _expanded

HASHLIFE = [sys.executable, "-c", "from hashlife.cli import main; main()"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def test_help_lists_the_commands(cli):
    status, out, _ = cli("--help")
    assert status == 0
    assert "run " in out
    assert "bench " in out


def test_an_unknown_command_is_wrong_usage(cli):
    assert cli("options").status == 2


def test_with_no_command_the_help_keeps_its_lines(cli):
    assert "\nCommands:\n" in cli("").err


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "run glider {}",
        "run glider --{}",
        "run {}",
        "run glider -g {}",
        "run glider -o {}",
        "run glider --rule {}",
        "run glider --engine {}",
        "run glider --threads {}",
        "run glider --checkpoint-seconds {}",
        "run glider --checkpoint {}/state",
        "render glider -o a.png --region {}",
        "patterns {}",
    ],
)
def test_no_message_lets_a_word_drive_the_terminal(cli, line):
    status, _, err = cli(line.format("\x1b]0;title\x07\x9b2J"))
    assert status in (1, 2)
    assert r"\x1b]0;title" in err
    assert err.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", ["run", "bench", "render", "search"])
def test_help_shows_no_caret_that_cmd_would_drop(cli, command):
    assert "^" not in "".join(cli(f"{command} --help").out.split('"')[::2])


def test_a_count_is_no_wildcard_on_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("2010").touch()
    words = ["2**10", "2*10", "20*", "*.rle", "~"]
    assert list(map(_expanded, words)) == [["2**10"], ["2*10"], ["2010"], ["*.rle"], [str(Path.home())]]


def test_a_plain_run_imports_nothing_heavy():
    script = (
        "import atexit, sys; before = set(sys.modules)\n"
        "atexit.register(lambda: print(*set(sys.modules) - before))\n"
        "from hashlife.cli import main; main(['run', 'gosper', '-g', '2^100'])"
    )
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "hashlife.cli.running._run" in imported
    assert not imported & {
        "numpy",
        "tqdm",
        "pyglet",
        "tempfile",
        "filelock",
        "importlib.metadata",
        "hashlife.cli.running._bench",
    }


@posix
def test_a_closed_pipe_is_quiet_and_the_result_is_saved(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*HASHLIFE, "run", "glider", "-o", tmp_path / "out.rle"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
    assert (tmp_path / "out.rle").read_text().endswith("bo$2bo$3o!\n")


def test_a_name_that_the_terminal_cannot_show_is_no_error():
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    out = subprocess.check_output([*HASHLIFE, "run", "-"], input="#N 日\n3o!".encode(), env=environment)
    assert rb"\u65e5" in out


@posix
@pytest.mark.parametrize("options", ["-g 2^40 --memory 256M", "-g 800000 --engine dense --rule B3/S23"])
def test_a_long_run_shows_progress_on_a_terminal_and_stops_on_ctrl_c(tmp_path, options):
    import termios

    chance = random.Random(1)
    body = "$".join("".join(chance.choices("bo", k=16)) for _ in range(16))
    soup = tmp_path / "soup.rle"
    soup.write_text(f"x = 16, y = 16, rule = B34/S34\n{body if 'memory' in options else '2o$2o'}!")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    process = subprocess.Popen(
        [*HASHLIFE, "run", soup, *options.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )

    def wait_for(words):
        shown = b""
        while words not in shown:
            assert select.select([screen], [], [], 30)[0], shown
            shown += os.read(screen, 4096)
        return shown

    try:
        wait_for(b"%|")
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in wait_for(b"hashlife: interrupted")
        assert (process.communicate(timeout=30)[0], process.returncode) == (b"", 130)
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(terminal)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("hashlife search --soups 4 --workers 2", "block"),
        ("hashlife_viewer glider --frontend terminal", "generation 0"),
    ],
)
def test_python_runs_each_command_as_a_module(words, expected):
    command = [sys.executable, "-m", *words.split()]
    assert expected in subprocess.check_output(command, input="", text=True, errors="replace")


def test_the_version_is_that_of_the_installed_package(cli):
    assert hashlife.__version__ == importlib.metadata.version("hashlife-engine")
    assert cli("--version").out == f"hashlife, version {hashlife.__version__}\n"

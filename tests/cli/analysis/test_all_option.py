import json
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

SEARCH_OUTPUT = """qfind v2.3, searching for period 4
Queue full, depth 12, deepening 5, 1.0k/4.1k -> 52/310

#N first\x1b[2J
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!

x = 3, y = 3, rule = Nonsense
3o!
x = 5, y = 4, rule = B3/S23
bo2bo$o$o3bo$4o!

2 spaceships found.
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")


def lines_of(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize("command", ["identify", "census"])
def test_each_line_is_what_the_command_says_of_that_pattern_alone(cli, command):
    codes = ["xq4_153", "xp2_7", "xs4_33", "xs4_27"]
    result = cli(f"{command} - --all --json --max-generations 500", "\n".join(codes).encode())
    assert (result.status, result.err) == (0, "")
    assert lines_of(result) == [
        {"entry": {"number": n, "member": None, "line": n, "name": None}}
        | cli(f"{command} {code} --json --max-generations 500").json
        for n, code in enumerate(codes, 1)
    ]


def test_a_bad_entry_gets_an_error_line_and_the_rest_go_on(cli):
    result = cli("identify - --all --json", SEARCH_OUTPUT.encode())
    first, bad, last = lines_of(result)
    assert [line["entry"]["line"] for line in (first, bad, last)] == [5, 8, 10]
    assert (first["apgcode"], last["apgcode"], last["entry"]["number"]) == ("xq4_153", "xq4_6frc", 2)
    assert "Nonsense" in bad["error"]
    assert (result.status, result.err) == (1, "hashlife: 1 of 3 entries had an error\n")


def test_as_text(cli):
    text = b"#N a\x07b\nx = 3, y = 2\n3o$bo!\nx = 1, y = 1, rule = WireWorld\nC!\n"
    first, second = cli("census - --all", text).out.splitlines()
    assert first == "line 2 (a\\x07b): lifespan 9, population 12, 4 blinker"
    assert second.startswith("line 4: error: a census cannot tell objects apart")
    assert cli("identify xp2_7 --all").out == "line 1: oscillator, blinker, period 2, xp2_7\n"


def test_a_zip_with_its_own_rule(cli):
    rule = "@RULE Stay\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0,1,1,1,1,1,1,1,1,1\n"
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("Stay.rule", rule)
        archive.writestr("a.rle", "x = 3, y = 1, rule = Stay\n3o!")
        archive.writestr("b.rle", "x = 3, y = 1\n3o!")
    lines = lines_of(cli("identify all.zip --all --json"))
    assert [(line["entry"]["member"], line["period"]) for line in lines] == [("a.rle", 1), ("b.rle", 2)]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("identify glider --workers 2", 2, "--all"),
        ("identify glider --all --period-map a.png", 2, "--period-map"),
        ("census glider --all --parts", 2, "--json"),
        ("census missing.rle --all", 1, "missing.rle"),
        ("census glider --all --rule B9", 1, "B9"),
        ("census - --all", 1, "empty"),
        ("census glider --all --max-period 0", 1, "at least 1"),
        ("identify glider --all --max-seconds -1", 1, "negative"),
    ],
)
def test_what_spoils_every_entry_is_said_once(cli, line, status, words):
    result = cli(line)
    assert (result.status, result.out) == (status, "")
    assert words in result.err


@posix_only
@pytest.mark.parametrize(("method", "ending"), [("spawn", "Ctrl-C"), ("fork", "closed pipe")])
def test_an_early_end_is_quiet_and_leaves_no_worker(tmp_path, method, ending):
    Path(tmp_path, "many.txt").write_text("xq4_153\n" * 20_000)
    start = (
        f"import multiprocessing as m; m.set_start_method({method!r}); from hashlife.cli import main; main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", start, "identify", tmp_path / "many.txt", "--all", "--workers", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        assert process.stdout.readline().startswith(b"line 1: spaceship")
        if ending == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.stdout.close()
        # Every worker holds standard error, so it ends only when they all have.
        outcome = process.stderr.read().strip(), process.wait()
    assert outcome == ((b"hashlife: interrupted", 130) if ending == "Ctrl-C" else (b"", 1))


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe is read to its end there")
def test_a_search_program_is_followed_while_it_runs():
    command = [sys.executable, "-m", "hashlife", "identify", "-", "--all", "--workers", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"Searching...\nx = 3, y = 1\n3o!\nDepth 12\nx = 2, y = 2\n2o$")
        assert process.stdout.readline().startswith(b"line 2: oscillator")
        process.stdin.write(b"2o!\n")
        assert process.stdout.readline().startswith(b"line 5: still life")
        assert process.communicate(b"Search complete.\n") == (b"", None)
    assert process.returncode == 0

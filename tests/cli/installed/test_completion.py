"""What Tab offers, asked as a shell asks it, and in bash itself."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

from hashlife.cli._commands import COMMANDS, load_command, load_program


def offers(line):
    name, *words, incomplete = line.split(" ")
    found = ShellComplete(load_program(name), {}, name, "").get_completions(words, incomplete)
    return [item.value if item.type == "plain" else f"<{item.type}>" for item in found]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("hashlife ide", ["identify"]),
        ("hashlife run gosper --me", ["--memory", "--method"]),
        ("hashlife run gosper --method t", ["tree", "tiles"]),
        ("hashlife run ac", ["ace.rle", "acorn"]),
        ("hashlife run ace", ["<file>"]),
        ("hashlife find glider patterns/", ["<file>"]),
        ("hashlife run acorn -o ac", ["<file>"]),
        ("hashlife run acorn --rules ", ["<dir>"]),
        ("hashlife run acorn --rules missing --rule ", ["<file>"]),
        ("hashlife run acorn -g ", []),
        ("hashlife-view gos", ["gosper"]),
        ("hashlife-view gosper --frontend t", ["terminal"]),
    ],
)
def test_offers(tmp_path, monkeypatch, line, expected):
    monkeypatch.chdir(tmp_path)
    Path("ace.rle").touch()
    assert offers(line) == expected


@pytest.mark.parametrize("name", [*COMMANDS, "view"])
def test_every_file_and_pattern_can_be_completed(name):
    """A shell offers no files for a word unless it is told to."""
    command = load_command(name)
    context = click.Context(command)
    for parameter in command.params:
        label = parameter.make_metavar(context)
        if name != "salvo" and (isinstance(parameter, click.Argument) or label in ("FILE", "DIR", "RULE")):
            assert parameter.shell_complete(context, ""), label


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has too old a bash, and Windows none")
@pytest.mark.parametrize(
    ("words", "expected"), [("hashlife cen", "census"), ("hashlife-view cop", "copperhead")]
)
def test_bash_completes_both_programs(tmp_path, words, expected):
    program = words.split()[0]
    script = f"""eval "$(hashlife completion bash)"
        COMP_WORDS=({words}) COMP_CWORD=1
        function=$(complete -p {program} | sed 's/.*-F //; s/ .*//')
        $function {program}
        echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shown = subprocess.check_output(["bash", "-c", script], cwd=tmp_path, env=os.environ | {"PATH": path})
    assert shown.decode().strip() == expected

"""The examples in the README, the docs and the docstrings are run, and the site leaves nothing out.

Python examples are doctests. In a `console` block each `$` command must print what follows it, where `...`
stands for any text. In an `sh` block each line that begins with one of our programs must succeed. A block
that needs what a test lacks, such as a cluster, follows a comment: `<!-- not run: the reason -->`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from doc_files import files_in

import hashlife

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(<!-- not run: [^\n]+ -->\s+)?```(console|sh)\n(.*?)```", re.DOTALL)


def commands_in(page):
    """Each command of a page, with what it should print, or None if the page does not show that."""
    for excuse, language, block in BLOCK.findall(page.read_text("utf-8")):
        if excuse:
            continue
        if language == "console":
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
        else:
            yield from ((line, None) for line in block.splitlines() if line.startswith("hashlife"))


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=name_of)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are written for a Unix shell")
@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_in(page))], ids=name_of)
def test_shell_examples(page, tmp_path):
    """A page's commands run in turn, in one folder that holds the files that it shows and `patterns`."""
    shutil.copytree(ROOT / "patterns", tmp_path / "patterns")
    for name, text in files_in(page).items():
        (tmp_path / name).write_text(text, "utf-8")
    # With no display and no terminal, hashlife-view prints one frame and ends.
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    for command, shown in commands_in(page):
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
            check=False,
        )
        if shown is None:
            assert done.returncode == 0, f"{command}\n{done.stdout}"
        else:
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown, done.stdout, flags), (
                f"{command}\n{done.stdout}"
            )


def modules_with_examples():
    package = Path(hashlife.__file__).parent
    for path in sorted(package.rglob("*.py")):
        if "    >>> " in path.read_text("utf-8"):
            yield ".".join(path.relative_to(package.parent).with_suffix("").parts)


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_docstring_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(import_module(name))
    assert (failed, attempted > 0) == (0, True)


def test_the_sites_menu_has_every_page():
    groups = tomllib.loads((ROOT / "zensical.toml").read_text("utf-8"))["project"]["nav"]
    listed = [f"docs/{page}" for group in groups for pages in group.values() for page in pages]
    assert sorted(listed) == sorted(map(name_of, PAGES[1:]))


def test_the_readme_repeats_the_figures_of_the_performance_page():
    page = (ROOT / "docs/performance.md").read_text("utf-8")
    rows = re.findall(r"^\|.*\| ([\d.]+) \| ([\d.]+|not run) \|$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert rows
    for golly, lifelib in rows:
        more = "" if lifelib == "not run" else f" and {lifelib} times as fast as lifelib"
        assert f" {golly} times as fast as Golly{more}" in page

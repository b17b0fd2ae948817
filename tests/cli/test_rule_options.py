"""--rule, --rules and --marks, and every command under the rules that need them."""

import gzip
import os
import shutil
from pathlib import Path

import pytest
from rule_samples import EAST, PATTERN, WEST

from hashlife import load

MARKED = b"x = 3, y = 2, rule = LifeHistory\n3A$3B!"
READERS = [
    "run {} -g 3",
    "run {} -g 3 --verify",
    "run {} -g 3 --engine dense",
    "run {} -g 3 --checkpoint state",
    "bench {} -g 3",
    "identify {}",
    "find {0} {0}",
    "series {} -g 3",
    "render {} -o out.svg",
    "split {}",
]


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)


def x_after_5(cli, words, stdin=b""):
    result = cli(f"run {words} -g 5 --json", stdin)
    assert (result.status, result.err) == (0, "")
    return result.json["bbox"]["x"]


@pytest.mark.parametrize("line", READERS)
def test_every_command_takes_folders_of_rules_and_marks(cli, line):
    write("drift.rle", PATTERN)
    write("mine/Drift.rule", EAST)
    result = cli(line.format("drift.rle") + " --rules mine --marks")
    assert (result.status, "@rule" in result.out + result.err) == (0, False)


@pytest.mark.parametrize(
    "line", ["census drift.rle", "search --soups 1 --rule Drift", "search --soups 1 --rule mine/Drift.rule"]
)
def test_what_cannot_run_a_rule_file_says_so_in_a_line(cli, line):
    write("drift.rle", PATTERN)
    write("mine/Drift.rule", EAST)
    status, _, error = cli(f"{line} --rules mine")
    assert (status, error.count("\n"), error.endswith("under the rule Drift\n")) == (1, 1, True)


@pytest.mark.parametrize(
    ("options", "rule", "population"),
    [("", "B3/S23", 3), ("--marks", "LifeHistory", 6), ("--rule LifeSuper", "LifeSuper", 6)],
)
def test_marks(cli, options, rule, population):
    ran, (listed,) = (
        cli(f"run - --json {options}", MARKED).json,
        cli(f"split - --json {options}", MARKED).json["patterns"],
    )
    assert [(each["rule"], each["population"]) for each in (ran, listed)] == [(rule, population)] * 2


def test_folders_are_tried_in_order_and_ahead_of_the_environment(cli, monkeypatch):
    write("drift.rle", PATTERN)
    write("east/Drift.rule", EAST)
    write("west/Drift.rule", WEST)
    monkeypatch.setenv("HASHLIFE_RULES", "west")
    assert x_after_5(cli, "drift.rle --rules east") == 5
    assert x_after_5(cli, "drift.rle --rules west --rules east") == -5
    assert os.environ["HASHLIFE_RULES"] == "west"


def test_a_folder_that_does_not_exist_is_an_error(cli):
    assert cli("run gosper --rules nowhere") == (
        1,
        "",
        "hashlife: --rules nowhere: there is no such folder\n",
    )


def test_the_rule_may_be_a_path_or_a_name_in_the_pattern(cli):
    write("mine/Drift.rule", WEST)
    assert x_after_5(cli, "- --rule mine/Drift.rule", b"o!") == -5
    assert x_after_5(cli, "- --rule mine/Drift.rule:T6,6", b"x = 1, y = 1\no!") == 1
    assert x_after_5(cli, "- --rule Drift", f"o!\n{EAST}".encode()) == 5
    assert "cannot read Drift.rule" in cli("run gosper --rule Drift.rule").err


def test_a_needle_may_use_the_rule_of_the_haystack(cli):
    write("needle.rle", PATTERN)
    for words in "needle.rle -", "needle.rle - --rule Drift":
        assert cli(f"find {words} --json", (PATTERN + EAST).encode()).json["count"] == 1


@pytest.mark.parametrize(
    "options", ["drift.rle --rules mine", "drift.rle --rule mine/Drift.rule", "mine/drift.rle"]
)
def test_a_checkpoint_outlasts_the_rules_file_and_notices_an_edit(cli, options):
    write("drift.rle", PATTERN)
    write("mine/drift.rle", PATTERN)
    write("mine/Drift.rule", EAST)
    words = f"{options} --checkpoint state"
    assert x_after_5(cli, words) == 5
    saved = Path("state").read_bytes()

    write("mine/Drift.rule", WEST)
    assert "another version of the rule Drift" in cli(f"run {words} -g 5").err
    write("mine/Drift.rule", EAST.replace("Everything", "It all"))
    assert x_after_5(cli, words) == 5
    Path("mine/Drift.rule").unlink()
    assert x_after_5(cli, words) == 5
    assert (Path("state").read_bytes(), load("state").bbox.x) == (saved, 5)


def test_a_checkpoint_holds_even_a_rule_of_gollys_own(cli, monkeypatch):
    write("golly/Drift.rule", EAST)
    monkeypatch.setattr("hashlife.rules._finding.gollys_own_folders", lambda: ["golly"])
    assert x_after_5(cli, "- --checkpoint state -o out.rle", PATTERN.encode()) == 5
    assert "@RULE" not in Path("out.rle").read_text()
    shutil.rmtree("golly")
    assert x_after_5(cli, "- --checkpoint state", PATTERN.encode()) == 5


def test_a_checkpoint_keeps_marks(cli):
    results = [cli("run - -g 1 --marks --checkpoint state --json", MARKED).json for _ in range(2)]
    assert [(each["rule"], each["population"]) for each in results] == [("LifeHistory", 7)] * 2
    assert b"#R LifeHistory" in gzip.decompress(Path("state").read_bytes())
    assert "another job" in cli("run - -g 1 --checkpoint state", MARKED).err

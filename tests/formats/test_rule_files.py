"""Finding a pattern's rule in its text and beside it, and saving the rule with it."""

import gzip
import re
import textwrap
from pathlib import Path

import pytest
from golly_runs import run_file_in_golly
from rule_samples import EAST, PATTERN, TWO_STATES, WEST, heading

from hashlife import (
    FormatError,
    HashlifeWarning,
    Pattern,
    Rule,
    RuleError,
    dumps,
    load,
    load_all,
    loads,
    loads_all,
    save,
)
from hashlife.formats import _reading

pytestmark = pytest.mark.filterwarnings("error::hashlife.HashlifeWarning")

FOLDER = Path(__file__).parents[1] / "cases" / "rules"
BROKEN = EAST.replace("a,b,c,b", "a,b")
LONG = "x = 2, y = 80001, rule = Drift\n" + "AB$\n" * 80_000 + "AB!\n"


def line_of(words, text):
    return text.splitlines().index(words) + 1


def prefixed(prefix, text):
    return "".join(f"{prefix}{line}".rstrip() + "\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        PATTERN + EAST,
        (PATTERN + EAST).replace("\n", "\r\n"),
        gzip.compress((PATTERN + EAST).encode()),
        (PATTERN + EAST).encode("utf-16"),
        EAST + "\n#N Mine\n" + PATTERN,
        textwrap.indent(PATTERN + EAST, "    "),
        prefixed("> ", PATTERN + EAST),
        f"You wrote:\n{prefixed('> ', PATTERN + EAST)}Well done.",
        f"Look:\n[code]{PATTERN}{EAST.rstrip()}[/code]\nWell done.",
        f"The rule: [code]{EAST}[/code] and the pattern: [code]{PATTERN}[/code]",
        f"```\n{PATTERN}```\nIt needs this:\n```\n{EAST}```\n",
        f"~~~\n{EAST}~~~\nTry:\n~~~\n{PATTERN}~~~\n",
        f"Code: Select all\n{EAST}Code: Select all\n{PATTERN}",
        PATTERN + EAST.replace("For example:", "[code]3o![/code]\n[M2]\n#Life 1.06"),
        PATTERN + EAST.replace("@COLORS", "@EXAMPLE\nx = 1, y = 1\no!\n@COLORS"),
    ],
    ids=range(15),
)
def test_an_embedded_rule_is_used_and_holds_no_patterns(text):
    patterns = [loads(text), *loads_all(text)]
    assert [(heading(each), set(each.states())) for each in patterns] == [
        ("east", {(0, 0, 1), (1, 0, 2)})
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"{PATTERN}{EAST}#N Second\n{PATTERN}{WEST}#N Third\n{PATTERN}",
        "".join(
            f"[code]{part}[/code]\n"
            for part in (EAST, PATTERN, WEST, f"#N Second\n{PATTERN}", f"#N Third\n{PATTERN}")
        ),
    ],
    ids=["joined files", "forum"],
)
def test_each_of_several_patterns_takes_its_own_rule_or_the_one_above(text):
    found = [(pattern.name, heading(pattern)) for pattern in loads_all(text)]
    assert found == [("", "east"), ("Second", "west"), ("Third", "west")]


@pytest.mark.parametrize("read", [loads, loads_all])
def test_the_first_rule_of_the_name_is_used_and_the_others_are_a_warning(read):
    text = PATTERN + WEST.replace("@RULE Drift", "@RULE Other") + EAST + WEST
    with pytest.warns(
        HashlifeWarning, match=r"^line 3: the embedded rule 'Other' and 1 more were not used"
    ) as caught:
        found = read(text)
    assert (len(caught), heading(found if read is loads else found[0])) == (1, "east")


@pytest.mark.parametrize(
    "pattern", [PATTERN, "\n\n```\n#C Mine\n" + PATTERN, LONG], ids=["plain", "block", "long"]
)
def test_a_fault_in_an_embedded_rule_gives_the_line_of_the_whole_text(pattern):
    text = pattern + BROKEN
    with pytest.raises(RuleError, match=f"embedded rule, line {line_of('a,b', text)}: expected 4 entries"):
        loads(text)


def test_a_fault_in_a_rule_beside_the_pattern_names_both():
    with pytest.raises(RuleError, match=r"bad-1\.rle: line 1: .*Broken1\.rule, line 7: "):
        load(FOLDER / "bad-1.rle")


@pytest.mark.parametrize("options", [{}, {"rule": "Drift"}])
def test_a_long_file_with_a_rule_is_still_read_in_pieces(monkeypatch, options):
    monkeypatch.delattr(_reading, "read_to_end")
    pattern = loads(LONG + EAST, **options)
    assert (pattern.population, heading(pattern)) == (160_002, "east")


def test_the_pattern_goes_before_its_folder_and_that_before_the_users_folders(tmp_path, monkeypatch):
    (users := tmp_path / "users").mkdir()
    (users / "Drift.rule").write_text(EAST)
    monkeypatch.setenv("HASHLIFE_RULES", str(users))
    (path := tmp_path / "drift.rle").write_text(PATTERN)
    assert heading(load(path)) == "east"
    (tmp_path / "Drift.rule").write_text(WEST)
    assert [heading(load(path)), *map(heading, load_all(path))] == ["west", "west"]
    path.write_text(PATTERN + EAST)
    assert heading(load(path)) == "east"


def test_the_callers_rule_is_looked_for_in_the_same_places(tmp_path):
    (path := tmp_path / "row.rle").write_text("2o!\n" + EAST)
    assert heading(load(path, rule="Drift")) == "east"
    path.write_text("2o!")
    (tmp_path / "Drift.rule").write_text(WEST)
    assert [(heading(each), str(each.rule)) for each in load_all(path, rule="Drift:P9,9")] == [
        ("west", "Drift:P9,9")
    ]
    for read in load, load_all:
        with pytest.raises(RuleError, match=f"Nowhere.rule .* the pattern, {re.escape(str(tmp_path))}"):
            read(path, rule="Nowhere")


def test_the_callers_rule_may_be_a_path(tmp_path):
    (tmp_path / "Drift.rule").write_text(WEST)
    pattern = loads(PATTERN, rule=f"{tmp_path}/Drift.rule:P9,9")
    assert (heading(pattern), str(pattern.rule)) == ("west", "Drift:P9,9")


@pytest.mark.parametrize("name", ["DriftHistory", "WireWorldSuper"])
def test_a_rule_file_whose_name_ends_as_marks_do_keeps_its_states(name):
    pattern = loads((PATTERN + EAST).replace("Drift", name))
    assert (str(pattern.rule), pattern.population) == (name, 2)


@pytest.mark.parametrize("words", ["#C @RULE Drift", "See the @RULE below.", "@RULE", "@RULES"])
def test_a_mention_of_a_rule_is_no_rule(words):
    assert loads(f"{words}\nx = 3, y = 1\n3o!").population == 3


def test_a_rule_that_is_embedded_under_another_name_is_pointed_out():
    with pytest.raises(
        RuleError, match=r"Drift\.rule was looked for in the pattern \(which embeds 'drift'\)"
    ):
        loads(PATTERN + EAST.replace("@RULE Drift", "@RULE drift"))


def test_a_rule_with_no_sections_hides_no_pattern():
    with pytest.warns(HashlifeWarning, match="embedded rule 'tables' was not used"):
        assert loads("@RULE tables are not needed for this:\nbo$2bo$3o!").population == 5


@pytest.mark.parametrize("read", [loads, loads_all])
def test_a_rule_file_is_no_pattern(read):
    with pytest.raises(FormatError, match=r"a rule file, not a pattern.*--rule"):
        read(EAST)


@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize("grid", [None, "T9,8"])
@pytest.mark.parametrize("file", ["Wide.rule", "Tree4.rule"])
def test_a_saved_pattern_carries_its_rule(format, grid, file):
    rule = Rule.load(FOLDER / file).with_grid(grid)
    comments = ("@RULE Wide", "> @RULE Tree4", "[code]@RULE Wide")
    pattern = loads("A.B!", rule=rule).replace(name="Mine", comments=comments)
    back = loads(dumps(pattern, format))
    assert (back, back.name, back.comments) == (pattern, "Mine", comments)


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_every_state_is_saved(format):
    pattern = Pattern.from_array([list(range(256))], Rule.load(FOLDER / "Wide.rule"))
    assert set(loads(dumps(pattern, format)).states()) == {(x, 0, x) for x in range(1, 256)}


@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize("place", ["Everything drifts.", "@COLORS", "still", "@END"])
@pytest.mark.parametrize(
    "words", ["[code]", "[/code]", "```", "[code]@RULE A", "> @RULE A", "#> @RULE A", "[M2]", "x = 1, y = 1"]
)
def test_no_words_in_a_rule_file_spoil_a_saved_pattern(tmp_path, format, place, words):
    text = f"{EAST}@NAMES\n 1 still\n2 last\n@END\n"
    edit = f"still {words}" if place == "still" else f"{place}\n{words}\n"
    (path := tmp_path / "[code]```.rule").write_text(text.replace(place, edit))
    pattern = Pattern({(0, 0): 1, (1, 0): 2}, Rule.load(path))
    assert loads_all(dumps(pattern, format)) == [pattern]


def test_a_tag_after_the_name_of_a_state_ends_a_code_block():
    named = f"{PATTERN}{EAST}@NAMES\n1 last"
    assert loads(f"[code]{named}[/code]\n2 more to come") == loads(named) != loads(f"{named}[/code]")


def test_a_built_in_rule_is_only_named():
    assert dumps(loads("ABC!", rule="WireWorld")) == "x = 3, y = 1, rule = WireWorld\nABC!\n"


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_a_saved_rule_cannot_drive_a_terminal(tmp_path, format):
    (path := tmp_path / "Drift.rule").write_text(
        EAST.replace("@ICONS", "@NAMES\n1 \x1b]0;a\x07\x1a\x9b\x7f\xa0b\n@ICONS"), "utf-8"
    )
    pattern = loads("AB!", rule=Rule.load(path))
    text = dumps(pattern, format)
    assert ("".join(text.split()).isprintable(), loads(text)) == (True, pattern)


@pytest.mark.parametrize("format", ["cells", "life106"])
def test_a_format_that_cannot_hold_a_rule_file_says_so(format):
    with pytest.raises(FormatError, match=r"cannot hold.*Drift.*use RLE"):
        dumps(loads(PATTERN.replace("AB", "2o") + TWO_STATES), format)


@pytest.mark.parametrize("suffix", ["rle", "mc"])
@pytest.mark.parametrize("rule", [EAST, TWO_STATES], ids=["three states", "two states"])
def test_golly_runs_our_file(need_program, tmp_path, suffix, rule):
    (tmp_path / "Drift.rule").write_text(rule.partition("@ICONS")[0])
    ours = loads(f"2o$bo!\n{rule.replace('Everything', 'Very, ' * 5000)}", rule="Drift")
    before, after = tmp_path / f"ours.{suffix}", tmp_path / "theirs.mc"
    save(ours, before)
    assert load(before) == ours
    run_file_in_golly(need_program("bgolly"), "RuleLoader", before, 5, after, rules=tmp_path)
    assert load(after) == ours.shift(5, 0)

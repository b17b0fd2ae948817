"""A rule from a file is its content, and travels as that."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from random_rule_files import rule_of, table, tree_of

import hashlife
from hashlife import Grid, Pattern, Rule, RuleError
from hashlife.rules import key_of, text_to_embed, transition_of, unbounded

STORED = Path(__file__).parents[2] / "stored" / "rule-files-1.pickle"
APPEARANCE = "@COLORS\n0 9 9 9\n1 0 0 255\n@NAMES\n1 tête: blue\n"
TABLE = table("var a={2,1}\n0,a,0,0,0,a # grows", symmetry="rotate4") + APPEARANCE
TREE = tree_of(max, 3, 4)


def test_stored_keys_give_the_same_rules_for_good():
    rule, pattern = pickle.loads(STORED.read_bytes())
    assert rule == rule_of(TREE)
    assert pattern == Pattern.from_array([[1, 0, 0, 0, 2]], rule_of(TABLE).with_grid("T20,10"))
    assert key_of(rule).encode() in STORED.read_bytes()  # a checkpoint goes by the key's very text
    assert key_of(pattern.rule).encode() in STORED.read_bytes()
    assert pattern.advance(1).population == 10


def test_another_process_needs_no_file_and_no_numpy():
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer), 'numpy' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(rule_of(TABLE)), capture_output=True
    )
    assert done.stdout.split() == [b"Sample", b"False"]


def test_life_imports_none_of_it():
    program = "import hashlife, sys; hashlife.load('glider'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "hashlife.rules" in modules
    assert not {"hashlife.rules.files", "hashlife.rules._finding", "hashlife.rules.diagrams"} & set(modules)


def test_only_what_matters_changes_the_rule():
    rule = rule_of(TABLE)
    assert (
        rule_of(TABLE.replace("grows", "spreads").replace("Sample", "Other\nBy me") + "@ICONS\ncircles")
        == rule
    )
    for old, new in [("0,a #", "0,1 #"), ("0 0 255", "0 0 254"), ("blue", "red")]:
        assert rule_of(TABLE.replace(old, new)) != rule
    assert rule_of(TABLE, "Other") != rule


def test_a_key_is_one_word_and_is_never_shown():
    rule = rule_of(TABLE)
    key = key_of(rule)
    assert (key.split(), ":" in key) == ([key], False)
    assert (Rule.parse(key), repr(rule)) == (rule, "Rule.parse('Sample')")
    with pytest.raises(RuleError, match=r"^rule 'Sample:X8': .*not a grid"):
        Rule.parse(f"{key}:X8")
    for damaged in (key[:-3], key[:40] + "!", key[:47], key.replace("@rule1", "@rule2")):
        with pytest.raises(RuleError, match=r"^a stored rule is damaged, or is from a later version"):
            Rule.parse(damaged)


def test_the_diagram_is_not_made_again():
    rule = rule_of(TABLE)
    assert transition_of(unbounded(rule.with_grid("T8,8"))) is transition_of(rule)
    stored = pickle.dumps(Pattern([(0, 0)], rule))
    assert transition_of(pickle.loads(stored).rule) is transition_of(pickle.loads(stored).rule)


def test_a_rule_goes_on_any_grid():
    rule = rule_of(TABLE)
    assert (
        rule.with_grid(Grid("torus", 8, 6)) == rule.with_grid(":t8, 6") == Rule.parse(f"{key_of(rule)}:T8,6")
    )
    assert (str(rule.with_grid("T8,6")), rule.with_grid("T8,6").with_grid(None)) == ("Sample:T8,6", rule)
    with pytest.raises(TypeError, match="not int"):
        rule.with_grid(8)


def test_the_embedded_text_is_the_authors_while_that_is_known():
    rule = rule_of(TABLE.replace("@RULE Sample", "By me.\n@RULE Draft\n@RULE 1 is to be brief."))
    assert text_to_embed(rule).startswith("@RULE Sample\nBy me.\n@ RULE 1 is to be brief.\n@TABLE")
    assert "# grows" in text_to_embed(rule.with_grid("T8,8"))
    assert rule_of(text_to_embed(rule)) == rule_of(text_to_embed(Rule.parse(key_of(rule)))) == rule


def test_a_title_below_the_table_still_ends_it_when_embedded():
    rule = rule_of(table("010001\n@RULE Next\n020002").removeprefix("@RULE Sample\n"))
    assert rule_of(text_to_embed(rule)) == rule == rule_of(table("010001"))


@pytest.mark.parametrize("format", ["rle", "mc"])
@pytest.mark.parametrize(
    "stem", ["Life", "My rule (2)", "a,b;c", "B3S23", "@x", "x=1!", "Größe", "v1.2", "#1", "23"]
)
def test_any_files_name_gives_a_rule_that_can_be_saved(stem, format, tmp_path):
    (tmp_path / f"{stem}.rule").write_text(TABLE, "utf-8")
    pattern = Pattern([(0, 0)], Rule.load(tmp_path / f"{stem}.rule").with_grid("T8,8"))
    assert hashlife.loads(hashlife.dumps(pattern, format)) == pattern

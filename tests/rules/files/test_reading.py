"""The forms that a rule file can take, its faults, and its limits."""

import pytest
from random_rule_files import rule_of, table, tree_of, variables

from hashlife import FileError, LimitError, Rule, RuleError
from hashlife._support import limits
from hashlife.rules import transition_of

TABLE = table("var a={1,2}\n0,a,0,0,0,a\n1,0,0,0,0,2") + "@COLORS\n1 1 2 3\n@NAMES\n1 live wire\n"
NODES = "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
TREE = f"@RULE Sample\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n{NODES}"

SAVED_FORMS = {
    "byte order mark": lambda text: text.removeprefix("@RULE Sample\n").encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Latin-1 comments": lambda text: text.replace("\n", "\n# Gödel\x85 1,2\n").encode("latin-1"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: text.replace("\n", "\n    ").encode(),
    "empty lines": lambda text: text.replace("\n", "\n\n").encode(),
    "tabs": lambda text: text.replace(" ", "\t").replace(",", "\t").encode(),
    "loose": lambda text: text.replace(",", " , ").replace("=", " = ").replace(":", " : ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "end of a DOS file": lambda text: text.encode() + b"\x1a",
    "keys in capitals": lambda text: text.replace("_states", "_STATES").replace("var", "Var").encode(),
    "no equals sign": lambda text: text.replace("a=", "a").encode(),
    "other sections": lambda text: (text + '@ICONS\nXPM\n"7 7"\n@NOTES\n1,2\n@TABLE\nnever read').encode(),
}


@pytest.mark.parametrize("text", [TABLE, TREE], ids=["table", "tree"])
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_reads_however_it_was_saved(text, form, tmp_path):
    (tmp_path / "Sample.rule").write_bytes(SAVED_FORMS[form](text))
    assert Rule.load(tmp_path / "Sample.rule") == rule_of(text)


@pytest.mark.parametrize(
    "line", ["010002", "0 1 0 0 0 2", "0,1,0,0,0,2,spare", "0100021 # spare", "0,1,,0,0,0,2,"]
)
def test_the_spellings_of_a_transition(line):
    assert rule_of(table(line)) == rule_of(table("0,1,0,0,0,2"))


def test_the_first_of_a_table_and_a_tree_is_the_rule():
    assert (rule_of(TABLE + TREE).states, rule_of(TREE + TABLE).states) == (3, 2)


FAULTS = [
    (table("", states=1), 3, "n_states must be 2 to 256, not '1'"),
    (table("", states=257), 3, "n_states must be 2 to 256"),
    (table("", states="9" * 5000), 3, "n_states must be 2 to 256"),
    (table("", neighbourhood="moore"), 4, "neighborhood must be one of vonNeumann, Moore"),
    (table("", symmetry="rotate8"), 5, "for vonNeumann, not 'rotate8'"),
    (table("010001").replace("symmetries:none\n", ""), 5, "expected the setting 'symmetries:', not '010001'"),
    ("@TABLE\nn_states:2", 1, "'neighborhood:', not the end of the table"),
    (table("010001\nsymmetries:rotate4"), 7, "one 'symmetries:'"),
    (table("\n# short\n1,2,0,0,1"), 8, "expected 6 entries .* not 5"),
    (table("0,1,0,0,0,3"), 6, "state '3' is out of range: the states are 0 to 2"),
    (table("0,1,0,0,0,-1"), 6, "'-1' is neither a state nor a variable"),
    (table("0,a,0,0,0,1\nvar a={1}"), 6, "'a' is neither"),
    (table("0,1,0,0,0,\x1b[2J"), 6, r"'\[2J' is neither"),
    (table("var a={1,7}"), 6, "state '7' is out of range"),
    (table("var a={}"), 6, "expected a variable with its states"),
    (table("var @a={1}"), 6, "cannot be the name of a variable"),
    (table("var a={1,2}\n0,1,0,0,0,a"), 7, "'a', which is not among the inputs"),
    (table("var a={1,0}\n1,0,0,0,0,1\na,0,0,a,0,2"), 8, "empty space would become state 2"),
    (TREE.replace("states=2", "states=300"), 3, "num_states must be 2 to 256"),
    (TREE.replace("neighbors=4", "neighbors=6"), 4, "num_neighbors must be 4 or 8"),
    (TREE.replace("num_nodes=5\n", ""), 5, "expected 'num_nodes=' and a number, not '1 0 1'"),
    (TREE.replace("nodes=5", "nodes=0"), 5, "at least 5"),
    ("@TREE", 1, "expected 'num_states=' and a number, not the end"),
    (TREE.replace("nodes=5", "nodes=6"), 10, "num_nodes is 6, but the tree has 5"),
    (TREE + "5 3 3\n5 3 3", 11, "num_nodes is 5, but the tree has 7"),
    (TREE.replace("2 0 0", "2 0"), 7, "its level and 2 numbers, not 1"),
    (TREE.replace("2 0 0", "6 0 0"), 7, "level of a node is 1 to 5, not '6'"),
    (TREE.replace("1 0 1", "1 0 2"), 6, "a state from 0 to 1, not '2'"),
    (TREE.replace("2 0 0", "2 0 3"), 7, "an earlier node of level 1, not '3'"),
    (TREE.replace("4 2 2", "4 2 1"), 9, "an earlier node of level 3, not '1'"),
    (TREE.replace("5 3 3", "4 2 2"), 10, "root, so its level must be 5"),
    (TREE.replace("1 0 1", "1 1 1"), 6, "empty space would become state 1"),
]


@pytest.mark.parametrize(("text", "line", "cause"), FAULTS, ids=[cause[:30] for _, _, cause in FAULTS])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_fault_names_the_file_and_the_line(text, line, cause, line_end):
    with pytest.raises(RuleError, match=f"^Sample.rule, line {line}: .*{cause}"):
        rule_of(text.replace("\n", line_end))


@pytest.mark.parametrize("lines", ["000000\n000001", "var a={1,0}\na,a,a,a,a,a\n0,0,0,0,0,1"])
def test_empty_space_goes_by_the_first_line_that_matches(lines):
    assert rule_of(table(lines)).states == 3


@pytest.mark.parametrize("text", ["", "@RULE Sample\n@COLORS\n1 2 3 4", "x = 1, y = 1\no!"])
def test_a_file_with_no_rule_says_so(text):
    with pytest.raises(RuleError, match=r"Sample\.rule: a rule file needs a line '@TABLE' or '@TREE'"):
        rule_of(text)


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"cannot read .*Gone\.rule"):
        Rule.load(tmp_path / "Gone.rule")
    for path in (tmp_path, "a\0b.rule"):
        with pytest.raises(FileError, match="cannot read"):
            Rule.load(path)


def test_bound_variables_that_explode_are_refused():
    text = table(variables("abc", range(256)) + "1,a,a,b,b,c,c,0,0,2", 256, "Moore", "rotate8")
    with pytest.raises(
        LimitError, match=f"Sample.rule, line 2: .* {limits.MAX_TABLE_CASES:,} cases, and line 9"
    ):
        rule_of(text)


def test_a_diagram_that_explodes_is_refused():
    """It would have to remember which of 255 states it has seen."""
    lines = "".join(f"0,{state},{state},a,b,c,d,e,f,{state}\n" for state in range(1, 256))
    with pytest.raises(LimitError, match=f"Sample.rule, line 2: .* {limits.MAX_TABLE_WORK:,} steps"):
        rule_of(table(variables("abcdef", range(256)) + lines, 256, "Moore", "permute"))


def test_a_diagram_that_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("hashlife.rules.diagrams._making.MAX_DIAGRAM_ENTRIES", 20)
    with pytest.raises(LimitError, match=r"Sample\.rule, line 2: .* at most 20 entries"):
        rule_of(tree_of(lambda *cells: sum(cells) % 3, 3, 4))


def test_a_huge_tree_or_table_is_refused():
    with pytest.raises(LimitError, match=f"line 5: .* {limits.MAX_TREE_ENTRIES:,} numbers"):
        rule_of(TREE.replace("nodes=5", "nodes=999999999999"))
    with pytest.raises(LimitError, match=f"line 2: .* {limits.MAX_TABLE_LINES:,} lines"):
        rule_of(table("010001\n" * limits.MAX_TABLE_LINES))
    with pytest.raises(LimitError, match=f"line 7: .* {limits.MAX_VARIABLE_STATES:,} states"):
        rule_of(table(variables("a", range(256)) + variables("b", "a" * 2**14), 256))
    with pytest.raises(LimitError, match=f"{limits.MAX_RULE_FILE_LINES:,} lines"):
        rule_of(TREE + "\n" * limits.MAX_RULE_FILE_LINES)


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "Huge.rule").open("wb") as file:
        file.truncate(limits.MAX_RULE_FILE_BYTES + 1)
    with pytest.raises(LimitError, match=r"Huge\.rule: a rule file can be at most 16 MiB"):
        Rule.load(tmp_path / "Huge.rule")


def colors(lines, states=4):
    return dict(transition_of(rule_of(table(lines, states))).colors)


def test_colours_run_from_red_to_yellow_by_default():
    assert colors("") == {1: (255, 0, 0), 2: (255, 128, 0), 3: (255, 255, 0)}
    assert colors("", states=2) == {1: (255, 0, 0)}


def test_later_colours_override_earlier_ones():
    lines = "@COLORS\n0 9 9 9\n1 7 7 7\n0 0 100 200 0 0 blue to red\n3 1 2 3 dark\n4 5 5 5\nnonsense\n2 1"
    assert colors(lines) == {0: (9, 9, 9), 1: (0, 0, 100), 2: (100, 0, 50), 3: (1, 2, 3)}


def test_the_names_of_states():
    rule = rule_of(table("@NAMES\n# state, name\n0 dead\n1 first\n1\twire  #1 \n2\n3 absent\nx y"))
    assert transition_of(rule).state_names == {0: "dead", 1: "wire #1"}

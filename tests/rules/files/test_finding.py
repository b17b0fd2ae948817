"""Where a name is looked for, and where it is not."""

import os
import sys

import pytest
from random_rule_files import rule_of, table, tree_of

from hashlife import Rule, RuleError
from hashlife.rules import _finding, folder_place, parse_rule, text_to_embed, transition_of


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Each place that is searched, in order."""
    folders = {name: tmp_path / name for name in ("pattern", "first", "second", "added", "shipped")}
    for folder in folders.values():
        folder.mkdir()
    monkeypatch.setenv("HASHLIFE_RULES", f"{folders['first']}{os.pathsep * 2}{folders['second']}")
    monkeypatch.setattr(_finding, "gollys_user_folder", lambda: str(folders["added"]))
    monkeypatch.setattr(_finding, "gollys_own_folders", lambda: [str(folders["shipped"])])
    return folders


def put(folder, file_name, states=7, lines=""):
    (folder / file_name).write_text(table(lines, states))
    return folder / file_name


def test_the_places_are_tried_in_order(folders):
    files = [put(folder, "Sample.rule", states) for states, folder in enumerate(folders.values(), 2)]
    for states, file in enumerate(files, 2):
        assert parse_rule("Sample:T8,8", [folder_place(folders["pattern"])]).states == states
        file.unlink()
    with pytest.raises(RuleError, match=r"'Sample': no rule has this name; Sample\.rule") as refusal:
        parse_rule("Sample", [folder_place(folders["pattern"])])
    places = [*map(str, folders.values())]
    assert str(refusal.value).endswith(", ".join([*places[:3], "the built-in rules", *places[3:]]))


def test_a_built_in_rule_comes_after_the_users_and_before_gollys(folders):
    put(folders["added"], "WireWorld.rule")
    built_in = Rule.parse("WireWorld")
    put(folders["second"], "WireWorld.rule", 9)
    put(folders["second"], "@WireWorld.rule")
    assert (built_in.states, Rule.parse("WireWorld").states) == (4, 9)
    assert Rule.parse(built_in._key) == built_in
    assert built_in.with_grid("T8,8").states == 4


@pytest.mark.parametrize("name", ["Life", "StarWars", "B3S23", "W110", "LifeHistory"])
def test_a_notation_is_never_looked_for(name, folders):
    notation = Rule.parse(name)
    loaded = Rule.load(put(folders["first"], f"{name}.rule", 11))
    assert Rule.parse(name) == notation
    assert (str(loaded), loaded.states) == (f"{name}_rule", 11)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("2x2foo", "unexpected 'x'"),
        ("B3S23-foo", "unexpected 'f'"),
        ("MapReduced", "MAP needs"),
        ("345-test", "expected"),
        ("W3", "a Wolfram rule"),
        ("StateInvestigator", "no rule has this name"),
        ("B9History", "9 cannot be a count"),
    ],
)
def test_a_name_that_looks_like_a_faulty_notation(name, fault, folders):
    with pytest.raises(RuleError, match=f"{fault}.*{name}.rule was looked for"):
        Rule.parse(name)
    put(folders["first"], f"{name}.rule")
    assert (str(Rule.parse(name)), Rule.parse(name).states) == (name, 7)


def test_a_misspelt_notation_lists_no_places():
    with pytest.raises(RuleError, match=r"9 cannot be a count$"):
        Rule.parse("B39/S23")


def test_slashes_are_read_as_underscores(folders):
    put(folders["first"], "B3_S23_x.rule")
    assert str(Rule.parse(r"B3/S23\x")) == "B3_S23_x"


def test_the_case_must_be_exact(folders, monkeypatch):
    put(folders["first"], "Sample.rule")
    monkeypatch.setattr(os.path, "isfile", lambda path: path.startswith(str(folders["first"])))
    with pytest.raises(RuleError, match="no rule has this name"):
        Rule.parse("sample")


def test_a_name_stays_within_the_folders(folders, tmp_path):
    outside = put(tmp_path, "Outside.rule")
    (folders["first"] / "inner").mkdir()
    put(folders["first"] / "inner", "Outside.rule")
    for name in [
        "../Outside",
        r"..\Outside",
        "inner/Outside",
        str(outside.with_suffix("")),
        "Out\0",
        "x" * 300,
    ]:
        with pytest.raises(RuleError):
            Rule.parse(name)
    assert folder_place(folders["first"]).read("../Outside.rule") is None


def test_only_a_regular_file_is_read(folders):
    (folders["first"] / "Sample.rule").mkdir()
    if hasattr(os, "mkfifo"):
        os.mkfifo(folders["second"] / "Sample.rule")
    put(folders["added"], "Sample.rule")
    assert Rule.parse("Sample").states == 7


def test_old_files_are_tried_after_a_rule_file(folders):
    tree = tree_of(max, 2, 4)
    (folders["first"] / "Sample.tree").write_text(tree.partition("@TREE\n")[2])
    assert Rule.parse("Sample") == Rule.load(folders["first"] / "Sample.tree") == rule_of(tree)
    (folders["first"] / "Sample.table").write_text(table("01").partition("@TABLE\n")[2])
    with pytest.raises(RuleError, match=r"Sample\.table, line 4: expected 6 entries"):
        Rule.parse("Sample")
    put(folders["first"], "Sample.table", 5)
    assert Rule.parse("Sample").states == 5
    put(folders["first"], "Sample.rule")
    assert Rule.parse("Sample").states == 7


def test_an_edited_file_is_noticed(folders):
    put(folders["first"], "Sample.rule", 3)
    before = Rule.parse("Sample")
    put(folders["first"], "Sample.rule", 4)
    assert (before.states, Rule.parse("Sample").states) == (3, 4)


def test_a_section_that_is_lacking_comes_from_the_shared_file(folders):
    (folders["second"] / "Big-Ant-shared.rule").write_text("@COLORS\n1 1 1 1\n@NAMES\n1 ant\n")
    path = put(folders["first"], "Big-Ant-2.rule", 2, "@COLORS\n1 2 2 2")
    rule = Rule.parse("Big-Ant-2")
    assert (transition_of(rule).colors, transition_of(rule).state_names) == ({1: (2, 2, 2)}, {1: "ant"})
    assert Rule.load(path) == rule
    (folders["second"] / "Big-Ant-shared.rule").unlink()
    assert rule_of(text_to_embed(rule), "Big-Ant-2") == rule != Rule.parse("Big-Ant-2")


def test_an_embedded_rule_takes_nothing_from_the_readers_shared_file(folders):
    rule = rule_of(table(""), "Ant-2")
    (folders["first"] / "Ant-shared.rule").write_text("@COLORS\n1 1 1 1\n@NAMES\n1 ant\n")
    assert rule_of(text_to_embed(rule), "Ant-2") == rule


def test_only_a_rule_that_comes_with_golly_needs_no_embedding(folders):
    shipped = Rule.load(put(folders["shipped"], "Sample.rule"))
    assert text_to_embed(shipped) is None
    assert text_to_embed(Rule.load(put(folders["added"], "Added.rule")))
    assert text_to_embed(Rule.load(put(folders["shipped"], "WireWorld.rule")))  # its name means the built-in
    assert text_to_embed(Rule.load(put(folders["first"], "Sample.rule", 3)))
    assert text_to_embed(shipped)
    assert {text_to_embed(Rule.parse(name)) for name in ("Life", "WireWorld", "LifeHistory")} == {None}


@pytest.mark.parametrize(("platform", "inside"), [("darwin", "Applications"), ("win32", "Programs")])
def test_gollys_folder_has_its_version_in_its_name(platform, inside, tmp_path, monkeypatch):
    for name in ("golly-4.3", "Golly-5.0", "other"):
        (tmp_path / inside / name).mkdir(parents=True)
    for variable in ("HOME", "USERPROFILE", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = [os.path.normpath(folder) for folder in _finding.gollys_own_folders()]
    assert found[-2:] == [str(tmp_path / inside / name / "Rules") for name in ("Golly-5.0", "golly-4.3")]

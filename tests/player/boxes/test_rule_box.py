"""The box that changes the rule."""

from player.driving import answer, press

from hashlife import Pattern, Rule
from hashlife.rules.notations._names import NAMES

TABLE = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n"


def listed(player):
    return {choice.text: choice.detail for choice in player.prompt.choices}


def test_the_box_opens_on_the_rule_which_enter_keeps_and_an_edit_changes(start):
    player = start(Pattern([(0, 0)], rule="B3/S23:T20,20"))
    press(player, "r")
    assert (player.prompt.text, player.prompt.anchor, player.prompt.cursor) == ("B3/S23:T20,20", 0, 13)
    press(player, "enter")
    assert (player.prompt, player.title) == (None, "Untitled - generation 0")
    press(player, "r home right right 6 enter")
    assert player.pattern.rule == Rule.parse("B36/S23:T20,20")


def test_a_name_is_completed_and_a_notation_finds_its_name(player):
    press(player, "r h i g tab")
    assert player.prompt.text == "HighLife"
    press(player, "enter")
    assert player.pattern.rule == Rule.parse("B36/S23")
    press(player, "r b 3 6 7 8 / s 3")
    assert list(listed(player)) == ["Day and Night"]


def test_every_name_listed_is_a_rule_and_every_named_rule_is_listed(player, monkeypatch):
    monkeypatch.setattr("hashlife.rules._known.rule_folders", list)
    press(player, "r")
    assert {Rule.parse(name) for name in listed(player)} > {
        Rule.parse(notation) for notation in NAMES.values()
    }


def test_rule_files_are_listed_from_the_users_folders_and_beside_the_pattern(player, tmp_path, monkeypatch):
    folder = tmp_path / "rules"
    (folder / "QqFolder.rule").mkdir(parents=True)
    (folder / "QqMine.rule").write_text(f"@RULE QqMine\n\nSpreads \x1b fast.\nMore.\n{TABLE}")
    (folder / "Qq-shared.rule").write_text("@RULE Qq-shared\n")
    (tmp_path / "QqNear.rule").write_text(f"@RULE QqNear\n{TABLE}")
    (tmp_path / "dot.rle").write_text("o!")
    monkeypatch.setenv("HASHLIFE_RULES", str(folder))
    player.open(tmp_path / "dot.rle")
    player.wait()
    press(player, "r q q")
    assert listed(player) == {"QqNear": f"A file in {tmp_path}", "QqMine": r"Spreads \x1b fast."}
    answer(player, "down", "")
    assert str(player.pattern.rule) == "QqNear"

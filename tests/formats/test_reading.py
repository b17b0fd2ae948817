"""What is left out of a pattern is said, and the caller's say in the rule."""

import subprocess
import sys
import warnings

import pytest

from hashlife import HashlifeWarning, Pattern, Rule, dumps, load, load_all, loads, loads_all
from hashlife.formats._reading import read_file, read_text

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
SCRIPTED = "3o!\n#C [[ PASTE 2o$2o! 0 0 ]]"


def test_a_warning_names_the_file_and_points_at_the_caller(tmp_path):
    path = tmp_path / "scripted.rle"
    path.write_text(SCRIPTED)
    with pytest.warns(HashlifeWarning) as caught:
        load(path), load_all(path), loads(SCRIPTED), loads_all(SCRIPTED)
    assert [warning.filename for warning in caught] == [__file__] * 4
    starts = [str(warning.message).partition("line 2: ")[0] for warning in caught]
    assert starts == [f"{path}: ", f"{path}: ", "", ""]


def test_a_reading_issues_no_warning(tmp_path):
    (tmp_path / "scripted.rle").write_text(SCRIPTED)
    with warnings.catch_warnings(action="error"):
        assert len(read_file(tmp_path / "scripted.rle").left_out) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#C [[ ZOOM 4\n#C PASTET 8 PASTE glider 0 0\n#C ]]\n3o!", "line 2: LifeViewer.*PASTE"),
        ("x = 3, y = 1\n3o!\n[[ paste 2o! ]]", "line 3: LifeViewer.*PASTE"),
        ("[[ RANDOMIZE ]]\nx = 3, y = 1\n3o!", "line 1: LifeViewer.*RANDOMIZE"),
        ("!\n! [[ PASTE 2o! ]]\nOOO", "line 2: LifeViewer"),
        ("[M2]\n#C [[ PASTE 2o! ]]\n***$", "line 2: LifeViewer"),
        ("x = 3, y = 1\n3o!\n@RULE Lava\n@TABLE", "line 3: the embedded rule 'Lava' was not"),
        ("```\nrun it\n```\n```\n3o!\n```", "line 2: no pattern found here"),
    ],
)
def test_what_is_not_run_is_a_warning(text, cause):
    with pytest.warns(HashlifeWarning, match=cause):
        assert loads(text).population == 3


@pytest.mark.parametrize(
    "comment",
    [
        "[[ PASTEMODE XOR ]]",
        '[[ LABEL 0 0 4 "now PASTE it" ]]',
        "[[ ZOOM 4 ]] PASTE it",
        "[[PASTE]]",
        "[[ COLOR PASTE Red ]]",
    ],
)
def test_a_script_that_adds_no_cells_is_only_a_comment(comment):
    assert read_text(f"#C {comment}\n3o!").left_out == ()


@pytest.mark.parametrize(
    "text",
    [
        "!Name: Row\n!Rule: {}\nOOO",
        "rule = {}\nx = 3, y = 1\n3o!",
        "#C Rule: {} (see below)\n3o!",
        "#C rule = {}\n3o!",
        "# rule {}\nxp2_7",
    ],
)
def test_a_rule_that_is_only_in_a_comment_is_a_warning(text):
    with pytest.warns(HashlifeWarning, match="mention b36s23, but it was read as B3/S23"):
        loads(text.format("b36s23"))
    assert not any("mention" in message for message in read_text(text.format("b3s23")).left_out)
    assert not any("mention" in message for message in read_text(text.format("b36s23"), rule="Life").left_out)


def test_a_comment_does_not_question_the_headers_rule():
    assert read_text("#C Rule: B36/S23 works too\nx = 3, y = 1, rule = B3/S23\n3o!").left_out == ()


@pytest.mark.parametrize("comma", ["", ","])
def test_a_header_may_be_wrapped_before_its_rule(comma):
    text = f"x = 3, y = 3{comma}\nrule = B36/S23\nbo$2bo$3o!"
    assert read_text(text) == (Pattern(GLIDER, "B36/S23"), ())


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_a_common_format_is_read_without_importing_the_rare_ones(format):
    text = dumps(Pattern(GLIDER, name="Glider"), format)
    script = f"import hashlife, sys; hashlife.loads({text!r}); print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "hashlife.formats._reading" in imported
    assert not imported & {
        f"hashlife.formats.codecs.{name}" for name in ("_life", "_mcell", "_picture", "_plaintext")
    }


@pytest.mark.parametrize("format", ["mc", "cells", "life106"])
def test_a_file_that_was_joined_into_one_line_is_a_warning(format):
    text = dumps(Pattern(GLIDER, name="Glider"), format).replace("\n", " ")
    with pytest.warns(HashlifeWarning, match="all the text is on one line"):
        loads(text)
    assert read_text(dumps(Pattern(name="Nothing at all"), format)).left_out == ()


@pytest.mark.parametrize(
    "text",
    [
        "#CXRLE Pos=-3,0\nx = 6, y = 1, rule = B3/S23:T4,4\n6o!",
        "#CXRLE Pos=-3,0\nx = 6, y = 1, rule = LifeHistory:P4,0\n6A!",
        dumps(Pattern((x, 0) for x in range(-3, 3)), "mc").replace("B3/S23", "B3/S23:S4"),
        "#Life 1.05\n#R 23/3:T4,4\n#P -3 0\n******",
        "#MCell\n#BOARD 4x1\n#L 6A",
    ],
)
def test_cells_outside_the_grid_are_dropped(text):
    with pytest.warns(HashlifeWarning, match="outside the grid .* 2 of 6"):
        pattern = loads(text)
    assert set(pattern.cells()) == {(x, 0) for x in range(-2, 2)}


@pytest.mark.parametrize("rule", ["B36/S23", Rule.parse("HighLife")])
def test_a_rule_stands_in_for_the_files(rule):
    assert loads("x = 3, y = 3, rule = Odd\nbo$2bo$3o!", rule=rule) == Pattern(GLIDER, "B36/S23")
    assert str(load("xs4_33", rule=rule).rule) == "B36/S23"


@pytest.mark.parametrize(
    "text",
    ["9o!", "x = 9, y = 1\n9A!", "O" * 9, "!\n9O", "#P 0 0\n" + "*" * 9, "#MCell\n#L 9A", "xs9_111111111"],
)
def test_a_default_rule_is_used_without_its_grid(text):
    row = Pattern([(x, 0) for x in range(9)], "345/2/4")
    assert read_text(text, default_rule="345/2/4:T4,4") == (row, ())


@pytest.mark.parametrize(
    "text", ["x = 1, y = 1, rule = Life\no!", "#R 23/3\no!", "#Life 1.05\n#N\n*", "#MCell\n#GAME Life\n#L A"]
)
def test_a_default_rule_gives_way_to_the_texts(text):
    assert read_text(text, default_rule="B2/S").pattern == Pattern([(0, 0)])

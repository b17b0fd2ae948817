import pytest

from hashlife import FormatError, HashlifeWarning, Pattern, loads, loads_all
from hashlife.formats._reading import read_text

GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
BLOCK = Pattern([(0, 0), (1, 0), (0, 1), (1, 1)])


@pytest.mark.parametrize(
    "rows", [".O.\n..O\nOOO", "\t.*\n\t..*\n\t***", "   o\n    o\n  ooo", ".#.\n..#\n###", ".O. ..O OOO"]
)
@pytest.mark.parametrize(
    "text",
    [
        ":glider: (c/4 diagonally, p4) The smallest spaceship.\n{}",
        "{}\nFound by Richard Guy, 1970.\n",
        "{}\nWow!",
        "Hello,\n\nlook at this...\n\n{}\n\nNo. 5 in my list.\n-- \nAnn\n",
        "1. Glider\n-----\n{}\n1970",
        "#N Glider\n#C In B3/S23\n{}",
        "Here:\n!Name: Glider\n{}",
        "グライダー\n{}\nПланер",
    ],
)
def test_words_may_stand_above_and_below_a_picture(rows, text):
    assert read_text(text.format(rows)) == (GLIDER, ())


@pytest.mark.parametrize("rows", ["OO\nOO", "\t**\n\t**", "**\n**", "*****\nOO\nOO\n\n#####"])
def test_a_picture_among_words_needs_no_dead_cell(rows):
    assert read_text(f"The block\n{rows}\nis still.") == (BLOCK, ())


def test_an_empty_line_between_rows_is_a_row():
    assert set(loads("Two cells:\nO.\n\n.O").cells()) == {(0, 0), (1, 2)}


@pytest.mark.parametrize("line", ["...", "* * *", "*****", "####", "o", "#\n#\n#", "***\n\n***"])
def test_the_marks_in_prose_are_no_picture(line):
    with pytest.raises(FormatError, match="no pattern found"):
        loads(f"Some words\n{line}\nand some more")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Glider\n.O.\n..O\nOO0", 4),
        ("Glider\n-O-\n..O\nOOO", 2),
        ("Glider\n.O.\n..0\nOOO", 3),
        ("Glider\n.O.\n..O\nOOO <- the base", 4),
        ("Glider: .O.\n..O\nOOO", 1),
    ],
)
def test_a_doubtful_row_is_not_taken_for_words(text, line):
    with pytest.raises(FormatError, match=f"line {line}: expected a row"):
        loads(text)


@pytest.mark.parametrize(
    "text",
    [
        ":glider:\n\t.*.\n\t..*\n\t***\n:block:\n\t**\n\t**\n",
        "!Name: Glider\n.O.\n..O\nOOO\n\n!Name: Block\n!Still\nOO\nOO\n",
    ],
)
def test_several_pictures(text):
    assert loads_all(text) == [GLIDER, BLOCK]
    with pytest.warns(HashlifeWarning, match="2 patterns"):
        assert loads(text) == GLIDER


@pytest.mark.parametrize("cells", [".O.\n..O\nOOO", "bo$2bo$3o!"])
def test_a_rule_in_the_words_is_a_warning_unless_one_is_given(cells):
    text = f"A ship in B36/S23:\n{cells}"
    with pytest.warns(HashlifeWarning, match="mention B36/S23, but it was read as B3/S23"):
        assert loads(text) == GLIDER
    assert read_text(text, rule="HighLife") == (GLIDER.replace(rule="B36/S23"), ())

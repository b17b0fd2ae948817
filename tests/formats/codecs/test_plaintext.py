import pytest

from hashlife import FormatError, HashlifeWarning, Pattern, Rect, dumps, loads
from hashlife.formats._reading import read_text

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    "text",
    [
        "!\n.O\n..O\nOOO",
        "\n\n! O, $5\n.o.\n!half way: OO\n..*  \nXXX\n\n",
        "  !Name: G\n  . O\n  . . O\n  O O O\n",
        "!counts\n.O3\n2.O\n3O\n",
        "!\n.O\n..O\nOOO\nFound by Richard Guy, 1970\n",
        ".O\n..O\nOOO",
        "\x1b[1;32m!Name: G\x1b[0m\n.\x1b[31mO\n..O\nOOO",
        "\n\t.*.\n\t..*\n\t***\n",
        ".#.\n..#\n###\n",
        "    O\n     O\n   OOO",
        ",O\n,,O\nOOO",
        ".O. ..O OOO",
        "\t.* ..*\t***  \n",
        ".#.  ..#  ###",
        "!Name: G\n.O ..O OOO\nwww.conwaylife.com/wiki\n",
        ".O. ..O OOO\n!A glider",
        ".O\n..O\nOOO\n!",
        ".O\n..O\nOOO\n!A glider, 1970",
        "Look:\n```\n.O\n..O\nOOO\n```",
        "[code].#.\n..#\n###[/code]",
        "> !Name: G\n> .O\n> ..O\n> OOO",
    ],
)
def test_spellings_of_a_glider(text):
    assert set(loads(text).cells()) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("!\n\nO\n\n.O", {(0, 1), (1, 3)}),
        ("!\nwww.conwaylife.com/wiki\nO", {(0, 1)}),
        ("O\n\n.O", {(0, 0), (1, 2)}),
        ("*$*\n*", {(0, 0), (11, 0), (0, 1)}),
        ("!Name: nothing\n...\n", set()),
    ],
)
def test_rows_and_columns(text, cells):
    assert set(loads(text).cells()) == cells


@pytest.mark.parametrize("text", ["OO OO", ".O. ..O\nOOO", "!\n.O. ..O\nOOO"])
def test_blanks_that_may_be_lost_line_ends_are_a_warning(text):
    with pytest.warns(HashlifeWarning, match="read as one row"):
        loads(text)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("O OO", {(0, 0), (2, 0), (3, 0)}),
        ("O. .O\n.O O.", {(0, 0), (4, 0), (1, 1), (3, 1)}),
        ("!\nO . O", {(0, 0), (2, 0)}),
    ],
)
def test_other_blanks_do_not_end_a_row(text, cells):
    assert read_text(text) == (Pattern(cells), ())


def test_description():
    pattern = loads("!Name: Glider\n! author: Guy\n!\n! one\n!Name: two\nO")
    assert (pattern.name, pattern.author, pattern.comments) == ("Glider", "Guy", ("", "one", "Name: two"))


@pytest.mark.parametrize("format", ["cells", "life106"])
def test_a_comment_does_not_become_the_name(format):
    back = loads(dumps(Pattern([(0, 0)], comments=["Name: a", "author: b"]), format))
    assert (back.name, back.author, back.comments) == ("", "", ("Name: a", "author: b"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("!\n.O\nand then\nOO", "line 3: expected a row"),
        ("!\n...\n.#.\n", "line 3: expected a row"),
        (". O .\n. . O\nO O O\n", "blank after every cell"),
    ],
)
def test_what_would_give_wrong_cells_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        loads(text)


def test_the_text_written():
    pattern = Pattern([(-5, 7), (-3, 9)], name="N", author="A", comments=["c"])
    assert dumps(pattern, "cells") == "!Name: N\n!Author: A\n!c\nO..\n...\n..O\n"
    assert loads(dumps(pattern, "cells")).bbox == Rect(0, 0, 3, 3)
    assert loads(dumps(Pattern(), "cells")) == Pattern()


@pytest.mark.parametrize("rule", ["B36/S23", "B3/S23:T8,8", "/2/3"])
def test_plaintext_holds_only_life(rule):
    with pytest.raises(FormatError, match="cannot hold the rule"):
        dumps(Pattern([(0, 0)], rule), "cells")


@pytest.mark.parametrize(
    "text",
    ["!G\r\r\n.O\r\r\n..O\r\r\nOOO\r\r\n", ".O.\n\t..O\n\tOOO\n", ".*.\n        ..*\n        ***"],
    ids=["line ends converted twice", "first tab not copied", "first blanks not copied"],
)
def test_a_glider_damaged_on_its_way(text):
    assert set(loads(text).cells()) == GLIDER


def test_an_ellipsis_is_three_dead_cells():
    pattern = loads("!Well…\n….O\nO")
    assert (set(pattern.cells()), pattern.comments) == ({(4, 0), (0, 1)}, ("Well…",))


@pytest.mark.parametrize(
    "row", ["-O-", "_O_", ".#O", "..#", ".0.", "OOO ! the base", ".OO  a block", "bo$2bo$3o!", " O", "O O"]
)
def test_a_row_is_never_read_with_marks_left_out(row):
    with pytest.raises(FormatError, match="line 3: expected"):
        loads(f"!Name: G\nOO\n{row}\n")

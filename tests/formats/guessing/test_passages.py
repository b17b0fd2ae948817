import textwrap

import pytest

from hashlife import FormatError, loads

pytestmark = pytest.mark.filterwarnings("ignore:there are 2 patterns")

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
TEXTS = {
    "rle": "#C a glider, not in [code]\nx = 3, y = 3\nbo$2bo$\n3o!",
    "bare": "bo$2bo$3o!",
    "mc": "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
}
WRAPPERS = [
    "Look!\n[code]{}[/code] Good, no?",
    "Look: [CODE]\n{}\n[/CODE]\n[code]9o![/code]",
    "[code=rle]{}[/code]",
    "A `glider`:\n```\n{}\n```\nand\n[code]9o![/code]",
    "# Heading\n```life\n{}\n```",
    "try ```{}``` now",
    "~~~\n{}\n~~~\nBye!",
    "```\n{}",
]


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@pytest.mark.parametrize("wrapper", ["{}", *WRAPPERS])
@pytest.mark.parametrize("quoting", ["", "> ", ">", " > > ", "    "])
def test_a_wrapped_pattern_is_found(text, wrapper, quoting):
    assert set(loads(textwrap.indent(wrapper.format(text), quoting)).cells()) == GLIDER


@pytest.mark.parametrize("notes", ["~~~~~~\nNotes\n~~~~~~", "It becomes [code]2o$2o![/code]", "```"])
def test_a_block_in_the_notes_after_a_pattern_is_not_the_pattern(notes):
    assert set(loads(f"x = 3, y = 3\nbo$2bo$3o!\n{notes}\n").cells()) == GLIDER


def test_line_numbers_are_those_of_the_whole_text():
    with pytest.raises(FormatError, match="line 5"):
        loads("One\nTwo\n```\nx = 3, y = 3\nbo?!\n```")


def test_an_empty_block_is_refused():
    with pytest.raises(FormatError, match="empty"):
        loads("Here: [code] [/code]")


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@pytest.mark.parametrize("wrapper", ["Look:\nCode: Select all\n{}", "CODE: SELECT ALL{}", "`{}`\n"])
def test_a_forum_box_or_inline_code_is_found(text, wrapper):
    assert set(loads(wrapper.format(text)).cells()) == GLIDER


def test_a_quoted_pattern_is_read_only_if_the_reply_has_none():
    quotation = "Ann wrote:\n> x = 3, y = 3\n> bo$2bo$\n> 3o!\nNice.\n"
    assert set(loads(quotation).cells()) == GLIDER
    assert set(loads(quotation + "x = 1, y = 1\no!").cells()) == {(0, 0)}

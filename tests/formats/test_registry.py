import pytest
from hypothesis import given, strategies as st

from hashlife import (
    ArgumentError,
    Engine,
    FormatError,
    HashlifeError,
    LimitError,
    Pattern,
    RuleError,
    dumps,
    loads,
)
from hashlife.formats._reading import read_all, read_text
from hashlife.formats._registry import decode_pattern

FORMATS = pytest.mark.parametrize("format", ["rle", "mc", "cells", "life106"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".*$..*$***$", "no pattern found"),
        ("Hello!", "no pattern found.*Hello"),
        ("oops! I forgot the file", "no pattern found"),
        ("#C nothing but a comment!", "no pattern found"),
        ("\x1b[2Jgone", r"no pattern found.*\\x1b"),
    ],
)
def test_other_text_is_refused_for_what_it_is(text, cause):
    with pytest.raises(FormatError, match=cause):
        loads(text)


@pytest.mark.parametrize("format", ["rle", "mc"])
@given(
    cells=st.sets(st.tuples(st.integers(-70, 70), st.integers(-70, 70))),
    offset=st.sampled_from([0, 1_073_741_830, -3_000_000_000, 2**200]),
    generation=st.integers(0, 10**40),
    rule=st.sampled_from(["B3/S23", "B2/S", "B36/S23"]),
)
def test_cells_rule_and_generation_survive(format, cells, offset, generation, rule):
    cells = {(x + offset, y - offset) for x, y in cells}
    back = loads(dumps(Pattern(cells, rule, generation=generation), format))
    assert (set(back.cells()), str(back.rule), back.generation) == (cells, rule, generation)


@FORMATS
@pytest.mark.parametrize(
    "words",
    [
        "3o$o!",
        "x = 1, y = 1, rule = B2/S",
        "[code]o![/code]",
        "```",
        "XRLE Gen=5",
        "#R B2/S",
        "naïve 日本",
        "> a",
        "Name: other",
    ],
)
def test_any_words_survive_as_words(format, words):
    comments = (words, "", f"  {words} ")
    back = loads(dumps(Pattern([(0, 0)], name=words, author=words, comments=comments), format))
    assert (back.name, back.author, back.comments) == (words, words, comments)
    assert (set(back.cells()), str(back.rule), back.generation) == ({(0, 0)}, "B3/S23", 0)


@FORMATS
def test_line_ends_and_control_characters_cannot_break_a_file(format):
    pattern = Pattern([(0, 0)], name="a\n9o!", comments=["b\n9o!\rc", "\0\x1a\x1b[2J"])
    back = loads(dumps(pattern, format))
    assert (set(back.cells()), back.name) == ({(0, 0)}, "a 9o!")
    assert back.comments == ("b", "9o!", "c", "\ufffd\ufffd\ufffd[2J")


PIECES = [
    "x = 3, y = 3",
    ", rule = ",
    "B3/S23",
    "History",
    "[M2]",
    "#CXRLE ",
    "Pos=",
    "Gen=",
    "#R ",
    "#G ",
    "#",
]
PIECES += ["#Life 1.05\n", "#MCell\n", "#L ", "#P ", "#BOARD 3x3", "#RULE ", "xq4_", ":T4,4", *"yz"]
PIECES += ["[code]", "[/code]", "```", "4 0 0 0 1", "é", "\ud800", *"\n\n\n\r >$!*.,-/:=12boABO"]


@pytest.mark.filterwarnings("ignore::hashlife.HashlifeWarning")
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_or_refused_with_one_of_our_errors(text):
    try:
        pattern = loads(text)
    except HashlifeError as error:
        message = str(error)
    else:
        message = ""
        assert loads(dumps(pattern, "mc")) == pattern
    assert message.isprintable()


@given(st.lists(st.sampled_from([*PIECES, "3o!", "\nx = 1, y = 1\n", "words"]), max_size=14).map("".join))
def test_the_pattern_that_is_read_is_one_of_those_listed(text):
    try:
        pattern, left_out = read_text(text)
    except HashlifeError:
        return
    patterns = [listed.pattern for listed in read_all(text).patterns]
    assert pattern in patterns
    assert len(patterns) == 1 or "patterns, and only" in left_out[0]


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_only_a_generation_that_can_be_read_again_is_written(format):
    last = Pattern([(0, 0)], generation=10**100_000 - 1)
    assert loads(dumps(last, format)).generation == last.generation
    with pytest.raises(LimitError, match="generation of at most 100,000 digits"):
        dumps(last.replace(generation=10**100_000), format)


def test_no_cell_is_dropped_from_a_file_that_we_wrote():
    with pytest.raises(RuleError, match="outside"):
        decode_pattern(b"x = 8, y = 1, rule = B3/S23:T4,4\n8o!")


def test_the_engine_is_the_one_given():
    engine = Engine()
    assert loads("3o!", engine=engine).engine is engine


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(ArgumentError, match="'png': choose 'rle', 'mc', 'cells' or 'life106'"):
        dumps(Pattern(), "png")

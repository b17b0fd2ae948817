"""Past a limit, a refusal is small in memory. Text that could stall a regular expression is simply read."""

import tracemalloc

import pytest

from hashlife import HashlifeError, LimitError, dumps, load, loads

LONG = 300_000  # at this length, quadratic work would take many minutes


@pytest.mark.parametrize(
    "text",
    [
        "999999999999999o!",
        "9" * LONG + "o!",
        "!\n999999999999999O",
        "#MCell\n#L 999999999999999A",
        "[M2]\n1000000000 0 0 0 0",
        "#Life 1.06\n0 " + "9" * LONG,
        "#Life 1.06\n0 " + "9" * 50_000,
        "x = 1, y = " + "9" * LONG,
        "x = 1, y = 1, rule = B" + "3" * LONG,
        "x = 1, y = 1" + ", a = 1" * LONG,
        "[M2]\n#R B" + "3" * LONG,
        "#C\n" * LONG + "o!",
        "!\n" * LONG,
        "#Life 1.05\n" + "#D\n" * LONG,
        "#MCell\n" + "#D\n" * LONG,
    ],
    ids=range(15),
)
def test_reading_past_a_limit(text):
    tracemalloc.start()
    try:
        with pytest.raises(LimitError) as raised:
            loads(text)
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()
    assert len(str(raised.value)) < 300


@pytest.mark.parametrize("format", ["rle", "cells", "life106"])
def test_writing_past_a_limit_names_the_format_to_use(format):
    with pytest.raises(LimitError, match="macrocell"):
        dumps(load("gosper").advance(2**100), format)


@pytest.mark.parametrize(
    "start",
    [
        "",
        "~~~",
        "```",
        "x = 1, y = 1, rule = a",
        "#CXRLE Pos=",
        "!\nb",
        "Words\n",
        "o!\n",
        "o!\n[[ ",
        "#R ",
        "xs4_33\n",
    ],
)
@pytest.mark.parametrize("filler", [" ", "\n", "o", "1", "> ", ". ", "o$", "[[ "])
@pytest.mark.filterwarnings("ignore::hashlife.HashlifeWarning")
def test_long_runs_of_one_thing_give_a_short_answer(start, filler):
    message = ""
    try:
        loads(start + filler * LONG + "?")
    except HashlifeError as error:
        message = str(error)
    assert len(message) < 300

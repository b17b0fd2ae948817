"""Whatever bytes a terminal sends, the viewer goes on, and takes for keys only what was typed."""

import random

import pytest

PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"

# Each holds a letter or a blank that would quit, step or open a box if it were taken for a key.
NOT_KEYS = [
    b"\xe9",
    b"\xff\xfe\x80",
    b"\xf0\x9f\x98",
    b"\xed\xa0\x80",
    b"\xc0\xaf",
    b"\x1c",
    b"\x1b[32;3u",
    b"\x1b[99;99q",
    b"\x1b[1 q",
    b"\x1b[99999999999u",
    b"\x1b[" + b"9" * 5000 + b"u",
    b"\x1b[27;5;99999999999~",
    b"\x1b[M q\xe9",
    b"\x1b[<0;10;10M",
    b"\x1bOg",
    b"\x1b]11;rgb:00/00/00 q\x07",
    b"\x1b]0;g q\x1b\\",
    b"\x1bP1+r544e=g q\x1b\\" * 1200,
    b"\x1b[1;\x1b[1;2q",
    PASTE_END,
]


def test_bytes_that_are_no_key_do_nothing(start):
    console = start("glider")
    console.until("Generation 0 ")
    for generation, data in enumerate(NOT_KEYS, 1):
        console.type(data + b" ")
        console.until(f"Generation {generation} ")
    console.type("q")
    assert console.finish() == 0


@pytest.mark.parametrize(
    "data", [b"\xe9", b"\x1b[", b"\x1b[1;", b"\x1bO", b"\x1b]0;", b"\x1bP1+r", b"\x1b[M"]
)
def test_input_that_breaks_off_does_not_hold_the_keyboard(start, data):
    console = start("glider")
    console.until("Generation 0 ")
    console.type(data + b"\x11")
    assert console.finish() == 0
    assert console.is_restored


def test_a_broken_byte_typed_before_the_start_does_nothing(start):
    console = start("glider")
    console.type(b"\xe9")
    console.until("Generation 0 ")
    console.type(" ")
    console.until("Generation 1 ")


def test_letters_beyond_ascii_are_typed_beside_broken_ones(start):
    console = start("", LC_ALL="C.UTF-8")
    console.until("Filter:")
    console.type(b"caf\xe9\xc3")
    console.until("Filter: caf█")
    console.type(b"\xa9\xffs")
    console.until("Filter: cafés█")


def test_escape_and_the_next_key_may_arrive_together(start):
    console = start("glider")
    console.until("Generation 0 ")
    console.type("g\x1b ")
    console.until("Generation 1 ")


def test_a_pasted_pattern_is_placed_and_a_pasted_number_is_typed(start):
    console = start("block")
    console.until("Population 4 ")
    assert b"\x1b[?2004h" in console.output
    console.type(b"\x0e" + PASTE_START + b"#C q\rx = 3, y = 3\rbo$2bo$3o!\r" + PASTE_END + b"\r")
    console.until("Population 5 ")
    console.type(b"g" + PASTE_START + b"1000" + PASTE_END + b"\r")
    console.until("Generation 1,000 ")
    console.type("q")
    assert console.finish() == 0
    assert console.output.rfind(b"\x1b[?2004l") > console.output.rfind(b"\x1b[?2004h")


@pytest.mark.parametrize("end", [PASTE_END, b""])
def test_pasted_binary_is_an_error_and_no_keys(start, end):
    console = start("glider")
    console.until("Generation 0 ")
    console.type(PASTE_START + random.Random(1).randbytes(50_000) + end)
    console.until("Error:")
    console.type(" ")
    console.until("Generation 1  Population 5 ")

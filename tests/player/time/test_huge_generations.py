"""How a huge generation is shown and copied."""

import pytest
from hypothesis import given, strategies as st
from player.driving import go_to, press

from hashlife import Pattern
from hashlife._support.numbers import concise, parse_count

BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]
SUMS = ["2^200", "2^200 + 1", "2^200 - 1", "10^100 + 1", "2^200 + 2^100 + 3", "2^200 - 2^100 + 5"]
SUMS += ["12,345*2^200 + 7", "6.000e+30", "1.2345e+60 - 1", "10^5000 + 2^40"]


@pytest.mark.parametrize("text", SUMS)
def test_what_is_shown_at_any_width_is_what_was_typed(start, text):
    player = start(Pattern(BLOCK))
    go_to(player, text)
    player.wait()
    assert player.title == f"Untitled - generation {text}"
    assert {player.status(max_digits=digits)["Generation"] for digits in (6, 15, 30)} == {text}


@pytest.mark.parametrize(
    ("generation", "max_digits", "text"),
    [
        (3**200, 30, "2.656e+95 …044,001"),
        (2**64, 30, "18,446,744,073,709,551,616"),
        (2**64 + 1, 15, "2^64 + 1"),
        (1_234_567_890_123, 6, "1,234,567,890,123"),
    ],
)
def test_other_forms(start, generation, max_digits, text):
    assert start(Pattern(generation=generation)).status(max_digits=max_digits)["Generation"] == text


ROUND = st.builds(
    lambda factor, base, power: factor * base**power, *map(st.integers, (-99, 2, 0), (99, 10, 300))
)


@given(st.lists(ROUND, max_size=4).map(sum).map(abs), st.integers(0, 30))
def test_a_single_step_is_visible_and_no_form_is_wrong(number, max_digits):
    text = concise(number, max_digits)
    assert text != concise(number + 1, max_digits)
    assert len(text) <= 40
    if "…" in text:
        assert f"{number:,}".endswith(text.partition("…")[2])
    else:
        assert parse_count(text) == number


def test_the_generation_is_copied_with_every_digit(start):
    player, copied = start(Pattern(generation=10**5000 + 1)), []
    player.write_clipboard = copied.append
    press(player, "ctrl+shift+c")
    assert copied == ["1" + "0" * 4999 + "1"]
    assert player.message == "Copied the generation: 10^5000 + 1, in all its 5,001 digits"


def test_exact_numbers(start):
    player = start(Pattern(BLOCK, generation=2**200 + 1))
    press(player, "e")
    assert player.status(max_digits=6)["Generation"] == f"{2**200 + 1:,}"
    go_to(player, "10^5000 + 1")
    player.wait()
    leading, last = player.status()["Generation"].split("…")
    assert (leading.rstrip("0,"), leading[:4], last.lstrip("0,")) == ("1", "100,", "1")
    press(player, "e")
    assert player.status()["Generation"] == "10^5000 + 1"

import unicodedata

import pytest

from hashlife._support.text import printable, quoted


@pytest.mark.parametrize("text", ["", "Gosper's gun", "Noël × 生命 🙂", "a\\b <i>", "no\u00a0break"])
def test_ordinary_text_is_unchanged(text):
    assert printable(text) == text


def test_escapes_are_spelt_out():
    assert printable("\x1b[2Jé\x9b\x00\u202e") == r"\x1b[2Jé\x9b\x00\u202e"


def test_line_ends_and_tabs_become_spaces():
    assert printable("a\nb\rc\td\u2028e") == "a b c d e"


def test_no_control_character_surrogate_or_line_end_is_left():
    shown = printable("".join(map(chr, range(0x10000))))
    assert not {unicodedata.category(character) for character in shown} & {"Cc", "Cs", "Zl", "Zp"}


def test_quoted_text_is_short_and_harmless():
    assert quoted("a\x07") == r"'a\x07'"
    assert quoted("abcd", max_length=3) == "'abc...'"

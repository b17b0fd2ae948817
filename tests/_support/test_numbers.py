import sys
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_NUMBER_DIGITS
from hashlife._support.numbers import abbreviated, from_decimal, grouped, parse_count, parse_size, to_decimal

# Decimal has no limit on digits, and so is the second opinion. Ints this long cannot be a test's id or be
# printed by Hypothesis, so they are made inside the tests.


@given(st.integers(-12, 12), st.integers(0, 12_000), st.integers())
def test_decimal_text_agrees_with_the_decimal_module(base, power, offset):
    number = base**power + offset
    text = f"{Decimal(number):f}"
    assert to_decimal(number) == text
    assert from_decimal(text) == number
    assert grouped(number) == f"{Decimal(number):,f}"


def test_conversion_works_under_pythons_lowest_limit_and_leaves_it_alone():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        for digits in [*range(570, 660), 1200, 1201, 6021]:
            assert to_decimal(10**digits - 1) == "9" * digits
            assert from_decimal("1" + "0" * digits) == 10**digits
        assert sys.get_int_max_str_digits() == 640
    finally:
        sys.set_int_max_str_digits(limit)


@pytest.mark.parametrize("text", ["", "-", "1.0", "1e3", "1_000", "1 2", "0x10", "--1", "²"])
def test_from_decimal_takes_only_digits(text):
    with pytest.raises(ArgumentError, match="not a whole number"):
        from_decimal(text)


@pytest.mark.parametrize("read", [from_decimal, parse_count])
def test_the_limit_on_digits_is_exact(read):
    assert read("9" * MAX_NUMBER_DIGITS) == 10**MAX_NUMBER_DIGITS - 1
    with pytest.raises(LimitError, match="100,000 digits") as refusal:
        read("1" + "0" * MAX_NUMBER_DIGITS)
    assert len(str(refusal.value)) < 200


def test_abbreviated():
    assert abbreviated(0) == "0"
    assert abbreviated(-1234) == "-1,234"
    assert abbreviated(10**30 - 1) == ",".join(["999"] * 10)
    assert abbreviated(10**30) == "1.000e+30"
    assert abbreviated(2**100) == "2^100"
    assert abbreviated(-(2**100) - 1) == "-1.267e+30"
    assert abbreviated(2**20000) == "2^20000"
    assert abbreviated(2**20000 + 1) == "3.980e+6020"
    assert abbreviated(10**5000 - 1) == "9.999e+4999"
    assert abbreviated(123, max_digits=2) == "1.230e+2"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0", 0),
        (" 007 ", 7),
        ("+5", 5),
        ("1,000", 1000),
        ("999,999,999,999", 999_999_999_999),
        ("1_000", 1000),
        ("1e12", 10**12),
        ("1E+23", 10**23),  # a float would give 99999999999999991611392
        ("1.5e3", 1500),
        ("1.2500e2", 125),
        ("120e-1", 12),
        ("2^100", 2**100),
        ("2**100", 2**100),
        ("2 ^ 1,000 - 1", 2**1000 - 1),
        ("10^30+7", 10**30 + 7),
        ("3*2^10+2*5", 3082),
        ("1e3+1", 1001),
        ("1^99999999999999999999", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_parse_count(text, value):
    assert parse_count(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *["", "ten", "inf", "nan", "0x10", "1 000", "1+", "2^", "e5", "1__0", "len('ab')"],
        *["1.5", "1.000", "1,5", "1,0000", "1.25e1", "1e-1", "2^-1", "2^0.5", "2^2^2", "1e3^2"],
    ],
)
def test_parse_count_refuses_what_is_not_plainly_a_whole_number(text):
    with pytest.raises(ArgumentError, match="not a whole number"):
        parse_count(text)


@pytest.mark.parametrize("text", ["-1", "-2^2", "3-4"])
def test_parse_count_refuses_negatives(text):
    with pytest.raises(ArgumentError, match="negative"):
        parse_count(text)


@pytest.mark.parametrize(
    "text", ["2^10000000000", "1e10000000000", "1e-10000000000", "1e100000", "9^200000", "1e60000*1e60000"]
)
def test_parse_count_refuses_absurd_sizes(text):
    with pytest.raises(LimitError):
        parse_count(text)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("4096", 4096),
        ("64k", 2**16),
        ("512M", 2**29),
        ("512 MB", 2**29),
        ("4GiB", 2**32),
        ("1.5G", 3 * 2**29),
        ("2T", 2**41),
    ],
)
def test_parse_size(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize("text", ["", "M", "-1G", "1.5", "4X", "1,5G", "4GG", "lots"])
def test_parse_size_refuses_the_rest(text):
    with pytest.raises(ArgumentError, match="512M"):
        parse_size(text)

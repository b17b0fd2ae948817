"""Whole numbers of any size, to and from text.

`str` and `int` refuse more than 4,300 digits. That limit belongs to the host program, so long numbers are
converted in pieces. Nothing here goes through a float.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import index
from typing import SupportsIndex

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_NUMBER_DIGITS
from hashlife._support.text import quoted

_PIECE_DIGITS = 600  # a host program can lower Python's limit, but not below 640
_MAX_BITS = MAX_NUMBER_DIGITS * 3_321_929 // 1_000_000 + 1  # log2(10), rounded up

_LAST_DIGITS = 6
_MAX_TERMS = 3
_ROOM_FOR_A_SUM = 24  # characters, however few digits are asked for

# Commas must group by three: "1,5" is one and a half to much of the world, and never 15.
_WHOLE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:_[0-9]+)*)"
_FACTOR = (
    rf"\s*(?P<digits>{_WHOLE})"
    rf"(?:(?:\.(?P<fraction>[0-9]*))?[eE](?P<tens>[+-]?{_WHOLE})|\s*(?:\^|\*\*)\s*(?P<power>{_WHOLE}))?"
    r"\s*(?P<operator>[*+-]|\Z)"
)
_SIZE = r"([0-9]{1,20})(?:\.([0-9]{1,20}))?\s*(?:([KMGT])I?)?B?"


def as_int(number: SupportsIndex) -> int:
    """`operator.index(number)`, for use as an attrs converter.

    attrs reads a converter's signature. To read a built-in's takes milliseconds, at every start.
    """
    return index(number)


@lru_cache(32)
def _power_of_ten(exponent: int) -> int:
    return int(10**exponent)  # to a type checker, a power may be a float


# Numbers as text


def to_decimal(number: int) -> str:
    """`str(number)`, at any size."""
    if number < 0:
        return "-" + to_decimal(-number)
    most_digits = number.bit_length() * 31 // 100 + 1
    if most_digits <= _PIECE_DIGITS:
        return str(number)
    low_digits = most_digits // 2
    high, low = divmod(number, 10**low_digits)
    return to_decimal(high) + to_decimal(low).zfill(low_digits)


def grouped(number: int) -> str:
    """Every digit, in threes: `1,234`."""
    digits = to_decimal(abs(number))
    groups = [digits[max(end - 3, 0) : end] for end in range(len(digits), 0, -3)]
    return ("-" if number < 0 else "") + ",".join(reversed(groups))


def abbreviated(number: int, max_digits: int = 30) -> str:
    """The number in full up to `max_digits`; beyond, `2^20000` if that is exact, else like `1.267e+6020`."""
    if number < 0:
        return "-" + abbreviated(-number, max_digits)
    if number < 10**max_digits:
        return grouped(number)
    if number.bit_count() == 1:
        return f"2^{number.bit_length() - 1}"
    # A status line calls this on every frame, so convert only the leading digits. 0.30102 < log10(2).
    dropped = max(number.bit_length() * 30_102 // 100_000 - 5, 0)
    digits = to_decimal(number // _power_of_ten(dropped))
    return f"{digits[0]}.{digits[1:4]:0<3}e+{dropped + len(digits) - 1}"


@lru_cache(16)
def concise(number: int, max_digits: int = 30) -> str:
    """A count in full up to `max_digits`, and beyond that in a form that still shows a change of 1.

    That is a sum which `parse_count` reads back, such as `2^200 + 1`, if there is a short one. Otherwise it
    is the size and the last digits: `2.656e+95 …044,001`.
    """
    if number < 10 ** max(max_digits, _LAST_DIGITS):
        return grouped(number)
    short = _shortest_sum(number)
    if short is None or len(short) > max(max_digits * 4 // 3, _ROOM_FOR_A_SUM):
        short = f"{abbreviated(number, 0)} …{_last_digits(number, _LAST_DIGITS)}"
    # A sum that is hardly shorter than the digits is a coincidence, and harder to read.
    return grouped(number) if number < 10 ** (len(short) + 1) else short


@lru_cache(16)
def spelt_out(number: int, max_digits: int) -> str:
    """Every digit up to `max_digits`; beyond, about that many, from both ends: `1,606,938…301,377`."""
    if abs(number) < 10**max_digits:
        return grouped(number)
    kept = max(max_digits // 6, 1) * 3
    dropped = max(_least_digits(abs(number)) - kept, 0) // 3 * 3
    leading = grouped(abs(number) // _power_of_ten(dropped))
    return f"{'-' * (number < 0)}{leading}…{_last_digits(abs(number), kept)}"


def cell_text(x: int, y: int) -> str:
    """A cell as `(1489, -170)`. Its digits are not grouped, since a comma parts the two numbers."""
    return f"({abbreviated(x).replace(',', '')}, {abbreviated(y).replace(',', '')})"


def _least_digits(number: int) -> int:
    """How many digits a positive number has, or one or two fewer. The factor is just under log10(2)."""
    return number.bit_length() * 30_102_999 // 100_000_000


def _last_digits(number: int, count: int) -> str:
    """The last digits, in threes. `count` is a multiple of three."""
    return grouped(_power_of_ten(count) + number % _power_of_ten(count)).removeprefix("1,")


@lru_cache(16)
def _shortest_sum(number: int) -> str | None:
    """The number as a few round terms and a remainder, if it is such. Plain powers are preferred."""
    return min(_sums(number, _MAX_TERMS), key=lambda text: len(text) + 3 * text.count("*"), default=None)


def _sums(number: int, terms: int) -> Iterator[str]:
    """The ways to write a number's size as at most so many round terms and a remainder.

    A negative number is what follows a minus in a longer sum, so the signs between its terms are for that
    place.
    """
    size = abs(number)
    if size < 10**30:
        yield grouped(size)
    if size < 10**_LAST_DIGITS or not terms:
        return
    for term, text in _round_numbers_near(size):
        rest = number - term if number > 0 else number + term
        if not rest:
            yield text
        elif abs(rest) <= size >> 8:
            yield from (f"{text} {'+' if rest > 0 else '-'} {tail}" for tail in _sums(rest, terms - 1))


def _round_numbers_near(number: int) -> Iterator[tuple[int, str]]:
    """Powers of 2 and of 10, and small multiples of them, each with its text."""
    for kept_bits in (1, 24):
        dropped = max(number.bit_length() - kept_bits, 1)
        multiple = ((number >> dropped - 1) + 1) >> 1
        zeros = (multiple & -multiple).bit_length() - 1
        factor = f"{grouped(multiple >> zeros)}*" if multiple >> zeros > 1 else ""
        yield multiple << dropped, f"{factor}2^{dropped + zeros}"
    dropped = max(_least_digits(number) - _LAST_DIGITS, 0)
    unit = _power_of_ten(dropped)
    multiple = (number + unit // 2) // unit
    digits, tens = str(multiple).rstrip("0"), dropped + len(str(multiple)) - 1
    yield multiple * unit, f"10^{tens}" if digits == "1" else f"{digits[0]}.{digits[1:]:0<3}e+{tens}"


# Numbers from text


def from_decimal(text: str) -> int:
    """The value of plain digits with an optional sign. Raises ArgumentError, or LimitError if too long."""
    match = re.fullmatch(r"([+-]?)([0-9]+)", text.strip())
    if not match:
        raise ArgumentError(f"{quoted(text)} is not a whole number")
    sign, digits = match.groups()
    if len(digits) > MAX_NUMBER_DIGITS:
        raise _too_large(text)
    return -_value_of_digits(digits) if sign == "-" else _value_of_digits(digits)


def small_number(digits: str) -> int | None:
    """The value of plain digits if it is under 1,000, and otherwise None."""
    match = re.fullmatch(r"0*([0-9]{1,3})", digits)
    return int(match[1]) if match else None


def parse_count(text: str) -> int:
    """The exact value of `1,000`, `1_000`, `1.5e3`, `2^100` or `2**100`, or of several joined by `+ - *`.

    Raises ArgumentError unless that is a whole number from 0 up, and LimitError, before computing it, if it
    is far too large.
    """
    factor_syntax = re.compile(_FACTOR)
    total, product, operator = 0, 1, "+"
    rest = text.strip()
    position = 0
    if rest.startswith(("+", "-")):
        product, position = (-1 if rest[0] == "-" else 1), 1
    while operator:
        match = factor_syntax.match(rest, position)
        if not match:
            raise ArgumentError(
                f"{quoted(text)} is not a whole number: write it like 1000, 1,000, 1e12, 2**100 or 10**30+7"
            )
        product *= _value_of_factor(match, text)
        if product.bit_length() > _MAX_BITS:
            raise _too_large(text)
        operator, position = match["operator"], match.end()
        if operator != "*":
            total += product
            product = -1 if operator == "-" else 1
    if total < 0:
        raise ArgumentError(f"{quoted(text)} is negative: expected a whole number from 0 up")
    if total.bit_length() >= _MAX_BITS - 1 and total >= 10**MAX_NUMBER_DIGITS:
        raise _too_large(text)
    return total


def parse_relative(text: str, start: int) -> int:
    """A count as `parse_count` reads it. With a sign, as in `+100` or `-2^10`, it is counted from `start`."""
    direction = {"+": 1, "-": -1}.get(text[:1])
    return start + direction * parse_count(text[1:]) if direction else parse_count(text)


def parse_coordinate(text: str) -> int:
    """A number as `parse_count` reads it, which may also be negative."""
    try:
        return parse_count(text)
    except ArgumentError as error:  # a negative sum is a count once each term has changed its sign
        signed = text if text.lstrip().startswith(("+", "-")) else f"+{text}"
        try:
            return -parse_count(re.sub(r"(?<![eE])[+-]", lambda sign: "+-"[sign[0] == "+"], signed))
        except ArgumentError:
            raise error from None


def parse_size(text: str) -> int:
    """The bytes in `512M`, `1.5G`, `4GiB` or a bare number. Each unit is 1,024 of the one before."""
    match = re.fullmatch(_SIZE, text.strip().upper())
    if not match or (match[2] and not match[3]):
        raise ArgumentError(f"{quoted(text)} is not a size: write it like 512M or 4G")
    whole, fraction, unit = match.groups("")
    scaled = int(whole + fraction) << 10 * ["", "K", "M", "G", "T"].index(unit)
    return scaled // _power_of_ten(len(fraction))


def _value_of_digits(digits: str) -> int:
    if len(digits) <= _PIECE_DIGITS:
        return int(digits)
    low_digits = len(digits) // 2
    high, low = _value_of_digits(digits[:-low_digits]), _value_of_digits(digits[-low_digits:])
    return high * _power_of_ten(low_digits) + low


def _value_of_factor(match: re.Match[str], text: str) -> int:
    def value(digits: str) -> int:
        return from_decimal(digits.replace(",", "").replace("_", ""))

    if match["power"]:
        base, power = value(match["digits"]), value(match["power"])
        if (base.bit_length() - 1) * power > _MAX_BITS:
            raise _too_large(text)
        return int(base**power)

    fraction = match["fraction"] or ""
    significand = value(match["digits"] + fraction)
    tens = value(match["tens"] or "0") - len(fraction)
    if abs(tens) > MAX_NUMBER_DIGITS:
        raise _too_large(text)
    if tens >= 0:
        return significand * _power_of_ten(tens)
    whole, remainder = divmod(significand, _power_of_ten(-tens))
    if remainder:
        raise ArgumentError(f"{quoted(text)} is not a whole number")
    return whole


def _too_large(text: str) -> LimitError:
    return LimitError(f"{quoted(text)} is beyond the limit of {MAX_NUMBER_DIGITS:,} digits in a number")

"""Whole numbers of any size, to and from text.

`str` and `int` refuse more than 4,300 digits. That limit belongs to the host program, so long numbers are
converted in pieces. Nothing here goes through a float.
"""

import re
from operator import index
from typing import SupportsIndex

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_NUMBER_DIGITS
from hashlife._support.text import quoted

_PIECE_DIGITS = 600  # a host program can lower Python's limit, but not below 640
_MAX_BITS = MAX_NUMBER_DIGITS * 3_321_929 // 1_000_000 + 1  # log2(10), rounded up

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
    digits = to_decimal(number // 10**dropped)
    return f"{digits[0]}.{digits[1:4]:0<3}e+{dropped + len(digits) - 1}"


def cell_text(x: int, y: int) -> str:
    """A cell as `(1489, -170)`. Its digits are not grouped, since a comma parts the two numbers."""
    return f"({abbreviated(x).replace(',', '')}, {abbreviated(y).replace(',', '')})"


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


def parse_coordinate(text: str) -> int:
    """A count, or a sum that comes out negative: that is a count once each term has changed its sign."""
    try:
        return parse_count(text)
    except ArgumentError as error:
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


def _power_of_ten(exponent: int) -> int:
    return int(10**exponent)  # to a type checker, a power may be a float


def _too_large(text: str) -> LimitError:
    return LimitError(f"{quoted(text)} is beyond the limit of {MAX_NUMBER_DIGITS:,} digits in a number")

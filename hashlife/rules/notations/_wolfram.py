"""Wolfram's numbers, such as W110, for one-dimensional rules. Each row follows from the one above."""

from hashlife._support.errors import RuleError
from hashlife._support.numbers import small_number
from hashlife.rules._table import CENTRE, INDICES, NE


def parse(digits: str) -> bytes:
    """The table for the digits after `W`."""
    number = small_number(digits)
    if number is None or number > 254 or number % 2:
        raise RuleError("a Wolfram rule has an even number from 0 to 254")
    return _table_of(number)


def spell(table: bytes) -> str | None:
    """The digits of the even number that gives this table, if any does."""
    number = sum(table[above * NE] << above for above in range(1, 8))
    return str(number) if _table_of(number) == table else None


def _table_of(number: int) -> bytes:
    """The table in which live cells stay, and the three cells above a dead one choose a bit of `number`."""
    return bytes(1 if index & CENTRE else number >> (index // NE) & 1 for index in INDICES)

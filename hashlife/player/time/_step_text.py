"""The step 2^k, to and from what is typed."""

import re

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_GENERATIONS_LOG2
from hashlife._support.numbers import abbreviated, parse_count
from hashlife._support.text import quoted


def parse_step_log2(text: str) -> int:
    """The k of `40`, or of the step itself: `2^40`, `8^3`, or a plain power of two too large to be a k."""
    try:
        number = parse_count(text)
    except ArgumentError:
        raise ArgumentError(f"{quoted(text)} is not a step: type k, such as 40, for a step of 2^40") from None
    is_plain = re.fullmatch(r"[0-9,_+\s-]+", text)
    if is_plain and number <= MAX_GENERATIONS_LOG2:
        return number
    below = max(number.bit_length() - 1, 0)
    if below > MAX_GENERATIONS_LOG2 or (is_plain and number.bit_count() != 1):
        raise LimitError(f"{quoted(text)} is too large: k is at most {MAX_GENERATIONS_LOG2:,}")
    if number.bit_count() != 1:
        raise ArgumentError(
            f"{quoted(text)} is not a power of two: try 2^{below} or 2^{below + 1}. Jump goes by any number."
        )
    return below


def step_size(step_log2: int) -> str:
    """A step as a number of generations: `1,024 generations`."""
    if step_log2 == 0:
        return "1 generation"
    if step_log2 < 64:
        return f"{1 << step_log2:,} generations"
    return f"about {abbreviated((1 << step_log2) + 1, 0)} generations"  # without the 1, it is written 2^k

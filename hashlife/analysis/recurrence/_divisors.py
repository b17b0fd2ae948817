"""The divisors of a lap, among which is the least period."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from math import gcd

_SMALL = 2**10  # factors below this are found by trying each
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)  # no composite below 3 × 10^24 passes them all


def divisors(number: int) -> list[int]:
    """The divisors of a number, from the least up."""
    found = [1]
    for prime, power in Counter(_prime_factors(number, lambda: None)).items():
        found = [divisor * prime**exponent for divisor in found for exponent in range(power + 1)]
    return sorted(found)


def least_divisor(number: int, holds: Callable[[int], object], check: Callable[[], object]) -> int:
    """The least divisor of a number for which something holds.

    It must hold for `number`, and for just the multiples of the answer. `check` is called now and then, and
    may raise.
    """
    small, rest = _small_factors(number)
    # Large factors are slow to find, and seldom needed.
    if rest > 1 and holds(number // rest):
        number, rest = number // rest, 1
    for prime, power in Counter([*small, *_prime_factors(rest, check)]).items():
        # Bisection, since a lap found by doubling has the factor 2 many times over.
        low, high = 0, power
        while low < high:
            middle = (low + high + 1) // 2 if low else 1
            low, high = (middle, high) if holds(number // prime**middle) else (low, middle - 1)
        number //= prime**low
    return number


def _small_factors(number: int) -> tuple[list[int], int]:
    """The small prime factors, and what is left."""
    factors = []
    for factor in range(2, _SMALL):
        if factor > number:
            break
        while number % factor == 0:
            factors.append(factor)
            number //= factor
    return factors, number


def _prime_factors(number: int, check: Callable[[], object]) -> Iterator[int]:
    small, rest = _small_factors(number)
    yield from small
    waiting = [rest] if rest > 1 else []
    while waiting:
        if _is_prime(large := waiting.pop()):
            yield large
        else:
            factor = _some_factor(large, check)
            waiting += [factor, large // factor]


def _is_prime(number: int) -> bool:
    """The Miller-Rabin test, for a number with no small factor."""
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    return all(
        pow(witness, odd, number) == 1
        or any(pow(witness, odd << doublings, number) == number - 1 for doublings in range(twos))
        for witness in _WITNESSES
    )


def _some_factor(composite: int, check: Callable[[], object]) -> int:
    """A proper factor, by Pollard's rho."""
    for offset in count(1):
        slow, fast, factor = 2, 2, 1
        while factor == 1:
            check()
            slow, fast = (slow**2 + offset) % composite, ((fast**2 + offset) ** 2 + offset) % composite
            factor = gcd(slow - fast, composite)
        if factor < composite:
            break
    return factor

from hypothesis import given, strategies as st

from hashlife.analysis.recurrence._divisors import divisors, least_divisor


@given(st.integers(1, 3000), st.integers(1, 50))
def test_divisors_against_trying_every_number(least, factor):
    number = least * factor
    assert divisors(least) == [each for each in range(1, least + 1) if least % each == 0]
    assert least_divisor(number, lambda each: each % least == 0, lambda: None) == least


def test_a_least_divisor_among_large_primes():
    small, middle, large = 1_000_003, 2**31 - 1, 2**89 - 1
    for least in (1, small, middle, large, small * large):
        holds = lambda each, least=least: each % least == 0  # noqa: E731
        assert least_divisor(small**2 * middle * large, holds, lambda: None) == least

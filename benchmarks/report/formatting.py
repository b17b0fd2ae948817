"""Numbers and names as the page shows them."""

import math

_SCALES = {"s": 1, "ms": 1e3, "µs": 1e6}


def number(value, digits=3):
    """A measurement rounded to so many significant digits, with no exponent: 0.0560, 4.80, 16,000."""
    if value == 0:
        return "0"
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.{max(digits - 1 - math.floor(math.log10(abs(rounded))), 0)}f}"


def ratio(value):
    return number(value, 2)


def close_ratio(value):
    """A ratio whose distance from 1 is what matters."""
    return f"{value:,.2f}"


def in_unit(value, unit):
    """A number of seconds in "s", "ms" or "µs", or of mebibytes in "MiB", without the unit."""
    if unit == "MiB":
        return f"{value:,.1f}"
    return f"{value:,.2f}" if unit == "s" else number(value * _SCALES[unit])


def count(value):
    """An exact count, as a power if it is a large one: 120, 2^21, 10^9, 33,699,586."""
    for base, least in (2, 8), (10, 6):
        exponent = round(math.log(value, base))
        if exponent >= least and base**exponent == value:
            return f"{base}^{exponent}"
    return f"{value:,}"


def precise(value):
    """A target or its result, with enough digits to tell them apart."""
    return f"{value:,.4g}" if value < 1000 else f"{value:,.0f}"


def listed(words):
    """The words as in a sentence: "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def label(contender, cores):
    """A contender's name in a heading."""
    if contender == "all threads":
        return f"hashlife, {cores} threads"
    if contender.startswith("1 thread"):
        return f"hashlife, {contender}"
    others = {
        "tree": "hashlife, tree only",
        "dense": "Dense stepper",
        "hashlife": "hashlife",
        "lifelib": "lifelib",
    }
    return others.get(contender, contender[0].upper() + contender[1:])


def setting(contender):
    """The setting that one of our contenders stands for."""
    return "default" if contender in ("hashlife", "all threads") else contender

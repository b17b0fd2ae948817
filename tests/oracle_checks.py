"""Holding a pattern to the dense stepper, cell for cell at absolute positions."""

import numpy as np
import pytest
from hypothesis import strategies as st

from hashlife import Pattern, Rect, Rule
from hashlife.core.kernel.circuit import available_kernels
from hashlife.dense import DenseLife

LIFE = Rule.conways_life()
SMALLEST_CAP = 2**20

every_kernel = pytest.mark.parametrize("kernel", available_kernels())

# Leaves are 32 cells wide and every larger node ends at a power of two, so these start a pattern on a border
# of some level, or near enough to cross it.
borders = st.sampled_from([0, *(2**level for level in (4, 5, 6, 7, 8, 10, 31, 32, 62, 63, 64, 65, 200))])
offsets = st.builds(
    lambda sign, border, nudge: sign * border + nudge, st.sampled_from([1, -1]), borders, st.integers(-40, 8)
)
# A base case runs up to 16 generations, so powers of two and their neighbours take different paths.
step_counts = st.sampled_from([1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128]) | st.integers(0, 100)


def both(array, rule, engine, x=0, y=0, generation=0):
    pattern = Pattern.from_array(array, rule, x=x, y=y, engine=engine).replace(generation=generation)
    return pattern, DenseLife(array, rule, x=x, y=y, generation=generation)


def assert_same_after_each(steps, pattern, oracle):
    for step in steps:
        pattern = pattern.advance(step)
        oracle.advance(step)
        assert_same(pattern, oracle)


def assert_same(pattern, oracle):
    assert pattern.generation == oracle.generation
    assert pattern.population == oracle.population
    assert pattern.bbox == oracle.bbox
    height, width = oracle.array.shape
    np.testing.assert_array_equal(pattern.to_array(Rect(oracle.x, oracle.y, width, height)), oracle.array)

"""Every build of the kernel, with every kind of circuit, against the dense stepper."""

import platform
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import (
    FAMILIES,
    rule_text,
    seeds,
    state_soup,
)
from oracle_checks import assert_same, assert_same_after_each, both, every_kernel, offsets, step_counts

from hashlife import Engine, Pattern, Rule, RuleError
from hashlife.core.kernel.circuit import Circuit, available_kernels
from hashlife.dense import DenseLife
from hashlife.rules import transition_of

BASELINES = {"x86_64": "SSE2", "amd64": "SSE2", "aarch64": "NEON", "arm64": "NEON"}


@pytest.mark.skipif(platform.machine().lower() not in BASELINES, reason="no vectors are written for this CPU")
@every_kernel
def test_each_build_uses_the_instructions_that_it_is_chosen_for(kernel):
    expected = {"portable": BASELINES[platform.machine().lower()], "avx2": "AVX2", "avx512": "AVX-512"}
    assert import_module(f"hashlife.core.kernel.kernel_{kernel}").instructions() == expected[kernel]


def test_the_wide_builds_are_available_where_numpy_finds_their_instructions():
    features = import_module("numpy._core._multiarray_umath").__cpu_features__
    assert ("avx2" in available_kernels()) == features.get("AVX2", False)
    assert ("avx512" in available_kernels()) == features.get("AVX512F", False)


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=5)
@given(seeds, offsets, offsets, st.integers(0, 1), st.lists(step_counts, min_size=2, max_size=2))
def test_each_family_in_every_kernel(family, seed, x, y, start, steps):
    rule = Rule.parse(rule_text(family, seed))
    array = state_soup(seed, 50, 40, rule.states)
    for kernel in available_kernels():
        assert_same_after_each(
            [1, *steps], *both(array, rule, Engine(method="tree", _kernel=kernel), x, y, start)
        )


@every_kernel
@pytest.mark.parametrize(
    "text", [*(f"B{count}/S" for count in range(1, 9)), *(f"B/S{count}" for count in range(9)), "B3/S23"]
)
def test_each_count_in_every_neighbourhood(kernel, text):
    neighbourhoods = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(16, 32, 3, 3)
    array = neighbourhoods.transpose(0, 2, 1, 3).reshape(48, 96)
    pattern, oracle = both(array, Rule.parse(text), Engine(method="tree", _kernel=kernel), -40, -20)
    oracle.advance(1)
    assert_same(pattern.advance(1), oracle)


@pytest.mark.parametrize(
    "text", ["B3/S2-i34q", "B2-a/S12", "B3-cnqy/S23-a4itz", "B2/S34H", "B0123-a478/S01234-q678"]
)
def test_rows_passed_over_as_settled_wake_when_they_should(text):
    """Many leaves at once, for long enough that lively patches lie among still and blinking ones."""
    array, steps = state_soup(1, 200, 200, 2), [128, 67, 128]
    patterns = [
        Pattern.from_array(array, text, engine=Engine(method="tree", _kernel=kernel))
        for kernel in available_kernels()
    ]
    oracle = DenseLife(array, Rule.parse(text))
    for step in steps:
        oracle.advance(step)
        patterns = [pattern.advance(step) for pattern in patterns]
        for pattern in patterns:
            assert_same(pattern, oracle)


INTRICATE = "MAPeerw69LO35jaJYd5zv4rIMTKIUWPE/rFOTH6jJh47SJkF5QRMCGqaSqM/FpREDL0Nc5R6ojg0D97ZuEUkORAZw"


@every_kernel
def test_a_table_that_needs_over_a_hundred_gates(kernel):
    array = state_soup(1, 70, 70, 2)
    assert_same_after_each(
        [1, 20], *both(array, Rule.parse(INTRICATE), Engine(method="tree", _kernel=kernel))
    )


def test_a_table_with_no_network_is_refused_rather_than_run_as_all_dead(monkeypatch):
    monkeypatch.setattr("hashlife.core.kernel.synthesis.OPENINGS", [])
    with pytest.raises(RuleError, match="too intricate"):
        Circuit(transition_of(Rule.parse(INTRICATE)).logic(0), "portable")

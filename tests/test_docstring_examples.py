"""The examples in docstrings are shown in the Python reference, so they must be true."""

import doctest

import pytest

from hashlife import Grid, Pattern, Rule
from hashlife.dense import DenseLife


@pytest.mark.parametrize("public", [DenseLife, Grid, Pattern, Rule])
def test_the_examples_print_what_they_show(public):
    runner = doctest.DocTestRunner()
    for docstring in doctest.DocTestFinder().find(public):
        runner.run(docstring)
    assert runner.tries
    assert not runner.failures

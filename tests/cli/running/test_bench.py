import pytest

from hashlife.runs import _benchmark


def test_both_engines_run_to_each_horizon(cli):
    result = cli("bench gosper -g 300 --json").json
    assert (result["generations"], result["population"], result["agree"]) == (300, 86, True)
    assert result["speedup"] == pytest.approx(result["dense_seconds"] / result["hashlife_seconds"])
    assert [(row["generations"], row["agree"]) for row in result["rows"]] == [
        (n, True) for n in (16, 64, 256, 300)
    ]
    assert result["dense_stopped"] is None


def test_the_dense_stepper_is_stopped_when_too_slow(cli, monkeypatch):
    monkeypatch.setattr(_benchmark, "DENSE_BUDGET_SECONDS", 0.1)
    result = cli("bench glider -g 2^100 --json").json
    assert (result["population"], result["dense_seconds"], result["speedup"]) == (5, None, None)
    assert "more than 0.1 seconds" in result["dense_stopped"]


def test_agreement_is_not_claimed_without_a_comparison(cli):
    far_apart = b"3o1000000$1000000b3o!"
    assert cli("bench - -g 20 --json", far_apart).json["agree"] is None
    assert (
        "stopped short of 16 generations: the bounding box is too large"
        in cli("bench - -g 20", far_apart).out
    )


def test_the_table(cli):
    heading, *rows = (line.split() for line in cli("bench glider -g 20").out.splitlines())
    assert heading == ["generations", "population", "HashLife", "dense", "speed-up", "cells"]
    assert [(row[0], row[1], row[-1]) for row in rows] == [("16", "5", "agree"), ("20", "5", "agree")]


@pytest.mark.usefixtures("faulty_oracle")
def test_a_difference_is_reported(cli):
    result = cli("bench glider -g 4 --json")
    assert (result.status, result.json["agree"]) == (1, False)
    assert "disagree" in result.err


def test_too_many_generations_are_refused_before_any_row(cli):
    assert cli("bench gosper -g 2^100001")[:2] == (1, "")

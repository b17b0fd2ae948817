"""The commands that use the dense stepper, under other rules and on grids."""

import pytest

RULES = ["B03/S23", "AntiLife", "StarWars", "tlife:K9*,8", "B03/S23:P8,8", "/2/3:T0,8", "B2/S34H:S11"]


def glider(rule):
    """At an odd generation, which matters under B0."""
    return f"#CXRLE Pos=-1,-1 Gen=1\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!".encode()


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("generations", [20, 21])
def test_both_steppers_save_the_same_file(cli, tmp_path, rule, generations):
    assert cli(f"run - -g {generations} --verify -o tree.rle --json", glider(rule)).json["verified"]
    cli(f"run - -g {generations} --engine dense -o dense.rle", glider(rule))
    assert (tmp_path / "dense.rle").read_text() == (tmp_path / "tree.rle").read_text()


@pytest.mark.parametrize("rule", RULES)
def test_bench_agrees(cli, rule):
    assert cli("bench - -g 21 --json", glider(rule)).json["agree"] is True


def test_a_huge_grid_is_too_large_however_few_its_cells(cli):
    pattern = glider("Life:T1000000")
    assert "1,000,000 by 1,000,000" in cli("run - -g 4 --verify", pattern).err
    assert cli("bench - -g 4 --json", pattern).json["dense_seconds"] is None

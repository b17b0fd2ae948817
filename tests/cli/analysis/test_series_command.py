import json
import sys
from pathlib import Path

import pytest
from PIL import Image


def test_csv_is_alone_on_standard_output(cli):
    table = "generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n"
    assert cli("series - -g 8 --samples 3", b"bo$2bo$3o!") == (0, table, "growth exponent 0.000\n")


def test_json(cli):
    result = cli("series gosper -g 2^100 --log --json").json
    assert [sample["generation"] for sample in result["samples"]] == [2**power for power in range(101)]
    assert result["growth_exponent"] == pytest.approx(1)


def test_files(cli):
    assert cli("series acorn -g 5206 -o a.json --plot a.png")[:2] == (0, "")
    assert json.loads(Path("a.json").read_text())["samples"][-1]["population"] == 633
    with Image.open("a.png") as image:
        assert image.format == "PNG"


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-o a.txt", ".csv or .json"), ("--plot no/a.png", "folder"), ("--plot a.png", "install matplotlib")],
)
def test_destinations_are_refused_before_the_pattern_is_read(cli, monkeypatch, options, cause):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    status, out, err = cli(f"series no-such-pattern {options}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err

def test_json(cli):
    result = cli("census - --json", b"3o$bo!").json
    assert result.pop("generation") >= 9
    assert result == {
        "settled": True,
        "lifespan": 9,
        "population": 12,
        "objects": {"xp2_7": 4},
        "names": {"xp2_7": "blinker"},
        "rule": "B3/S23",
    }


def test_text(cli):
    lines = [line.split() for line in cli("census acorn").out.splitlines()]
    assert ["lifespan", "5,206"] in lines
    assert ["41", "blinker", "xp2_7"] in lines


def test_an_unsettled_pattern_names_the_flag_to_raise(cli):
    result = cli("census gosper --max-generations 1e3")
    assert result.status == 0
    assert "unsettled at generation 1,000" in result.out
    assert "--max-generations" in result.out
    assert "--max-population" in cli("census gosper --max-population 100").out
    assert cli("census pulsar --max-period 2 --json").json["lifespan"] is None


def test_the_parts_of_a_pattern_on_a_torus(cli):
    line = "census xq4_153 --rule B3/S23:T20,20 --parts"
    assert [row.split() for row in cli(line).out.splitlines()[-2:]] == [
        ["x", "y", "size", "name", "apgcode"],
        ["-1", "-1", "3", "by", "3", "glider", "xq4_153"],
    ]
    (part,) = cli(f"{line} --json").json["parts"]
    assert (part["bbox"], part["rle"]) == ({"x": -1, "y": -1, "width": 3, "height": 3}, "3o$2bo$bo!")

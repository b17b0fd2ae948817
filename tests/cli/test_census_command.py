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


def test_a_bounded_grid_is_an_error(cli):
    result = cli("census glider --rule B3/S23:T20,20")
    assert result.status == 1
    assert "T20,20" in result.err

def test_identify_as_json(cli):
    assert cli("identify - --json", b"bo$2bo$3o!").json == {
        "kind": "spaceship",
        "period": 4,
        "displacement": [1, 1],
        "speed": "c/4 diagonal",
        "apgcode": "xq4_153",
        "name": "glider",
        "heat": 4,
        "generation": 4,
    }


def test_identify_in_words(cli):
    assert cli("identify gosper").out.split() == ["kind", "gun", "period", "30"]


def test_unknown_says_how_far_it_looked(cli):
    result = cli("identify acorn --max-generations 1e3")
    assert result.status == 0
    assert result.out.split() == ["kind", "unknown", "looked", "to", "generation", "1,000"]


def test_find(cli):
    assert cli("find xq4_153 acorn -g 5206 --any-orientation --any-phase").out.endswith("\n13 matches\n")
    match = {"bbox": {"x": 4, "y": 0, "width": 2, "height": 2}, "orientation": "identity", "phase": 0}
    assert cli("find xs4_33 - --json", b"o3b2o$4b2o!").json == {"count": 1, "matches": [match]}


def test_find_reads_standard_input_once(cli):
    assert cli("find - -").status == 2

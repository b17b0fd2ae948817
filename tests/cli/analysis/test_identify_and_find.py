import hashlife


def test_identify_as_json(cli):
    printed = cli("identify - --json", b"bo$2bo$3o!").json
    assert printed == hashlife.identify(hashlife.loads("bo$2bo$3o!")).to_dict()
    assert dict(list(printed.items())[:8]) == {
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
    assert cli("identify gosper").out.splitlines() == [
        "kind    gun",
        "period  30",
        "emits   1 × glider going south-east at c/4, stream period 30",
    ]
    assert "leaves        8 × block" in cli("identify switch-engine").out
    assert " ".join(cli("identify -", b"3o$bo!").out.split()).startswith(
        "kind settles settled at generation 9 into oscillator period 2"
    )


def test_an_estimate_is_marked_as_one(cli):
    result = cli("identify - --rule B2/S", b"2o$obo!")
    assert result.out.splitlines()[-1].split(None, 1) == ["growth", "quadratic (an estimate, not proved)"]
    assert "--max-seconds" in result.err


def test_a_period_and_a_time_can_be_given(cli):
    assert cli("identify pulsar --period 3e30 --json").json["period"] == 3
    assert "That period was not proved" in cli("identify pulsar --period 4").err
    assert cli("identify pulsar --max-seconds 0 --json").json["kind"] == "unknown"
    assert cli("identify pulsar --max-seconds -1").status == 1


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

import gzip
from pathlib import Path

import pytest

from hashlife import Pattern, load


@pytest.mark.parametrize(
    ("count", "generation", "population"),
    [
        ("0", 0, 36),
        ("999,999,999,999", 10**12 - 1, 166_666_666_707),
        ("1e12", 10**12, 166_666_666_713),
        ("2^14400", 2**14400, 44 + 2**14400 // 30 * 5),  # 44 cells at generation 16, and 5 more every 30
    ],
    ids=range(4),
)
def test_json_is_exact(cli, count, generation, population):
    result = cli(f"run gosper -g {count} --json")
    assert (result.status, result.err) == (0, "")
    assert (result.json["generation"], result.json["population"]) == (generation, population)


@pytest.mark.parametrize(
    ("options", "methods"),
    [
        ("", ["tree"]),
        ("--engine dense", []),
        ("--verify", ["tree"]),
        ("--verify --engine dense", ["tree"]),
        ("--memory 8M --threads 2", ["tree"]),
        ("--method streams", ["streams"]),
        ("--method STREAMS --verify", ["streams"]),
        ("--method streams --checkpoint run.mc.gz", ["streams"]),
    ],
)
def test_every_way_of_running_moves_the_glider(cli, options, methods):
    result = cli(f"run - -g 40 --json -o out.mc {options}", b"#CXRLE Pos=-5,7 Gen=2\n#N G\nbo$2bo$3o!").json
    assert result.pop("seconds") > 0
    assert result == {
        "generation": 42,
        "population": 5,
        "bbox": {"x": 5, "y": 17, "width": 3, "height": 3},
        "rule": "B3/S23",
        "methods": methods,
        "verified": "verify" in options,
    }
    saved = load("out.mc")
    assert set(saved.cells()) == {(6, 17), (7, 18), (5, 19), (6, 19), (7, 19)}
    assert (saved.generation, saved.name) == (42, "G")


@pytest.mark.parametrize("options", ["", "--engine dense", "--verify"])
@pytest.mark.parametrize("text", [b"o!", b"x = 0, y = 0\n!"])
def test_no_cells(cli, options, text):
    result = cli(f"run - -g 3 --json {options}", text).json
    assert (result["population"], result["bbox"]) == (0, None)


def test_text_for_people(cli):
    assert cli("run r-pentomino -g 1103").out.splitlines()[:-1] == [
        "name          R-pentomino",
        "rule          B3/S23",
        "generation    1,103",
        "population    116",
        "bounding box  501 by 525, from x = -240, y = -258",
    ]


def test_a_name_cannot_drive_the_terminal(cli):
    assert r"\x1b]0;title" in cli("run -", b"#N \x1b]0;title\x07\n3o!").out


def test_standard_input_may_be_gzip(cli):
    assert cli("run - --json", gzip.compress(b"3o!")).json["population"] == 3


def test_the_rule_given_replaces_even_one_that_cannot_run(cli):
    result = cli("run - -g 1 --rule b2/s --json", b"x = 2, y = 1, rule = NoSuchRule\n2o!").json
    assert (result["rule"], result["population"]) == ("B2/S", 4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("no-such-file.rle", "no-such-file.rle"),
        ("-", "standard input: the input is empty"),
        ("gosper --rule B9/S", "B9/S"),
        ("gosper -g 2^10000000000", "limit"),
        ("gosper -g 2^100001", "100"),
        ("gosper --memory 1K", "MiB"),
        ("gosper -g 2^100 --engine dense", "cannot finish"),
        ("gosper -g 100000 --verify", "cannot finish"),
        ("gosper -g 8000 --engine dense --memory 8M", "cannot hold"),
    ],
)
def test_bad_input_is_one_line_and_status_1(cli, line, cause):
    status, out, err = cli(f"run {line}")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_dense_refuses_a_box_that_is_too_large_from_the_start(cli):
    assert "cannot hold the 1,000,001 by" in cli("run - --engine dense", b"o1000000$1000000bo!").err


@pytest.mark.parametrize(
    "line", ["", "gosper -g 1.5", "gosper -g -1", "gosper --memory lots", "gosper --threads 0"]
)
def test_wrong_usage_is_status_2(cli, line):
    status, out, err = cli(f"run {line}")
    assert (status, out) == (2, "")
    assert "Usage: hashlife run" in err


@pytest.mark.usefixtures("faulty_oracle")
def test_verify_notices_a_difference(cli):
    status, out, err = cli("run glider -g 4 --verify -o out.rle")
    assert (status, out, list(Path().iterdir())) == (1, "", [])
    assert "disagree at generation 4" in err


@pytest.mark.parametrize(
    ("output", "cause"),
    [("no/a.rle", "folder does not exist"), ("a.png", ".rle, .mc, .cells"), ("in.rle", "is a folder")],
)
def test_a_bad_destination_is_refused_before_the_work(cli, monkeypatch, output, cause):
    Path("in.rle").mkdir()
    monkeypatch.setattr(Pattern, "advance", lambda *_, **__: pytest.fail("the work was started"))
    status, _, err = cli(f"run gosper -g 10 -o {output}")
    assert status == 1
    assert cause in err


def test_a_result_too_large_for_rle_is_kept_and_overwrites_nothing(cli):
    Path("far.rle").write_text("old")
    Path("far.mc").write_text("other")
    result = cli("run gosper -g 2^100 -o far.rle --json")
    assert (result.status, result.json["generation"]) == (1, 2**100)
    assert "kept as macrocell in far-2.mc" in result.err
    assert load("far-2.mc").bbox.width == 2**98 + 18
    assert (Path("far.rle").read_text(), Path("far.mc").read_text()) == ("old", "other")


def test_a_conversion_that_cannot_be_done_writes_nothing(cli):
    assert cli("run gosper -g 2^100 -o far.mc.gz").status == 0
    assert cli("run far.mc.gz -o far.rle").status == 1
    assert [path.name for path in Path().iterdir()] == ["far.mc.gz"]


def test_long_standard_input_is_read_whole(cli):
    assert cli("run - --json", b"o" + b"\n" * 3_000_000 + b"2o!").json["population"] == 3


def test_an_apgcode_is_a_pattern_and_is_centred_on_a_grid(cli):
    result = cli("run xq4_153 --rule B3/S23:T3,3 --json")
    assert result.json["bbox"] == {"x": -1, "y": -1, "width": 3, "height": 3}


@pytest.mark.parametrize("options", ["--rule B36/S23 -o out.cells", "--rule B03/S23 -o out.lif"])
def test_a_format_that_cannot_hold_the_result_is_refused_before_the_run(cli, options):
    result = cli(f"run glider -g 1 {options}")
    assert (result.status, result.out, list(Path().iterdir())) == (1, "", [])
    assert "cannot hold" in result.err


def test_a_result_too_large_for_a_list_of_cells_is_kept(cli):
    assert "kept as macrocell in far.mc.gz" in cli("run gosper -g 2^100 -o far.life.gz").err


def test_the_result_can_go_to_standard_output(cli):
    status, out, err = cli("run r-pentomino -g 1103 -o -")
    assert (status, cli("run - --json", out.encode()).json["population"]) == (0, 116)
    assert "population    116" in err
    assert cli("run glider -o - --json").status == 2


@pytest.mark.parametrize("line", ["run gosper -g 9", "series gosper -g 9", "render gosper -g 9 -o gun.png"])
def test_a_method_that_cannot_run_the_rule_says_so(cli, line):
    result = cli(f"{line} --rule B36/S23 --method streams")
    assert result.status == 1
    assert "the method streams cannot run the rule B36/S23" in result.err

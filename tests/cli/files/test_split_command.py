from pathlib import Path

import pytest

from hashlife import load

RESULTS = (
    b"#N Glider\x1b[2J\nx = 3, y = 3\nbo$2bo$3o!\n"
    b"x = 1, y = 1, rule = Odd\no!\n"
    b"x = 2, y = 2, rule = B2/S\n2o$2o!\n"
)


def test_the_patterns_are_listed(cli):
    status, out, err = cli("split -", RESULTS)
    assert (status, [line.split() for line in out.splitlines()]) == (
        0,
        [
            ["number", "line", "population", "size", "rule", "name"],
            ["1", "2", "5", "3", "by", "3", "B3/S23", r"Glider\x1b[2J"],
            ["2", "6", "4", "2", "by", "2", "B2/S"],
        ],
    )
    (warning,) = err.splitlines()
    assert warning.startswith("hashlife: warning: standard input: line 4: rule 'Odd'")


def test_json(cli):
    result = cli("split - -n 2 -o block.mc --json", RESULTS).json
    assert result["patterns"] == [
        {
            "number": 2,
            "member": None,
            "line": 6,
            "name": None,
            "rule": "B2/S",
            "generation": 0,
            "population": 4,
            "bbox": {"x": 0, "y": 0, "width": 2, "height": 2},
            "output": "block.mc",
        }
    ]
    assert (len(result["warnings"]), load("block.mc").population) == (1, 4)


def test_each_is_saved_under_a_number_that_sorts(cli):
    assert cli("split - -o row.v1.rle.gz", b"".join(b"%do!\n" % n for n in range(1, 11))).status == 0
    paths = sorted(Path().iterdir())
    assert (paths[0].name, [load(path).population for path in paths]) == ("row.v1-01.rle.gz", [*range(1, 11)])


def test_one_can_be_piped_on(cli):
    assert (
        cli("split - -n 2 -o - --rule Life", b"xp2_7\nxs4_33").out == "x = 2, y = 2, rule = B3/S23\n2o$2o!\n"
    )


def test_a_file_is_replaced_only_by_force(cli):
    Path("p-2.rle").write_text("mine")
    status, _, err = cli("split - -o p.rle", RESULTS)
    assert (status, "p-2.rle exists" in err, [path.read_text() for path in Path().iterdir()]) == (
        1,
        True,
        ["mine"],
    )
    assert cli("split - -o p.rle --force", RESULTS).status == 0
    assert load("p-2.rle").population == 4


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("-n 3", RESULTS, "no pattern 3: the last is 2"),
        ("-o p.cells", RESULTS, "p-2.cells: plaintext cannot hold"),
        ("-o p", RESULTS, "cannot tell which format"),
        ("", b"xs4_", "no pattern could be read"),
    ],
    ids=range(4),
)
def test_a_refusal_comes_before_any_file_is_written(cli, options, text, cause):
    status, out, err = cli(f"split - {options}", text)
    assert (status, out, cause in err, list(Path().iterdir())) == (1, "", True, [])


@pytest.mark.parametrize("command", ["run", "identify", "census"])
def test_other_commands_say_in_one_line_that_there_are_more(cli, command):
    result = cli(f"{command} - --json", RESULTS)
    (warning,) = result.err.splitlines()
    assert warning.startswith("hashlife: warning: standard input: there are 3 patterns")
    assert (result.status, bool(result.json)) == (0, True)

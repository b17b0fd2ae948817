import gzip
import itertools
from pathlib import Path

import pytest

from hashlife import Pattern, load, load_all, loads, loads_all, save

GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], name="Glider", author="Guy", comments=["Small."])
MARKED = b"x = 3, y = 2, rule = LifeHistory\n3A$BDC!\n"
OWN_RULE = "@RULE Stay\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0,1,1,1,1,1,1,1,1,1\n"


def test_any_format_to_any_other_keeps_the_cells_and_the_notes(cli):
    for one, other in itertools.product(["rle", "mc", "cells", "lif", "mc.gz"], repeat=2):
        save(GLIDER, f"a.{one}")
        assert cli(f"convert a.{one} b.{other}") == (0, "", "")
        copy = load(f"b.{other}")
        assert (copy, copy.name, copy.author, copy.comments) == (GLIDER, "Glider", "Guy", ("Small.",))


def test_pipes_and_formats_by_name(cli):
    assert cli("convert - --format cells", gzip.compress(b"x = 3, y = 1\n3o!")).out == "!Name:\nOOO\n"
    assert cli("convert xp2_7 -o odd.txt.gz --format life106").status == 0
    assert gzip.decompress(Path("odd.txt.gz").read_bytes()) == b"#Life 1.06\n0 0\n0 1\n0 2\n"
    assert cli("convert xp2_7 --json").json == {
        "generation": 0,
        "population": 3,
        "bbox": {"x": 0, "y": 0, "width": 1, "height": 3},
        "rule": "B3/S23",
        "pattern": "x = 1, y = 3, rule = B3/S23\no$o$o!\n",
    }


def test_marks_are_kept_unless_they_cannot_be_or_are_not_wanted(cli):
    assert loads(cli("convert - --format mc", MARKED).out, marks=True) == loads(MARKED, marks=True)
    assert loads(cli("convert - --no-marks", MARKED).out, marks=True) == loads(MARKED)
    result = cli("convert - --format cells", MARKED)
    assert (loads(result.out), "marks" in result.err) == (loads(MARKED), True)


@pytest.mark.parametrize(
    ("text", "format", "words"),
    [
        ("#CXRLE Pos=5,-3\nx = 3, y = 1\n3o!", "cells", "position, x = 5, y = -3"),
        ("#CXRLE Pos=0,0 Gen=77\nx = 3, y = 1\n3o!", "life106", "generation, 77"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "apgcode", "--rule B36/S23"),
        ("#N Blinker\nx = 3, y = 1\n3o!", "apgcode", "name"),
        ("xs4_33\nxp2_7", "mc", "only the first"),
    ],
)
def test_what_is_left_out_is_a_warning(cli, text, format, words):
    result = cli(f"convert - --format {format}", text.encode())
    assert (result.status, words in result.err) == (0, True)


@pytest.mark.parametrize(
    ("text", "format", "words"),
    [
        ("x = 3, y = 1, rule = B36/S23\n3o!", "cells", "B36/S23"),
        ("x = 3, y = 1, rule = LifeHistory\nAAF!", "life106", "boundary"),
        ("x = 3, y = 2\n3o$bo!", "apgcode", "'settles'"),
    ],
)
def test_what_cannot_be_held_is_an_error_and_nothing_is_written(cli, text, format, words):
    result = cli(f"convert - out --format {format}", text.encode())
    assert (result.status, words in result.err, Path("out").exists()) == (1, True, False)


def test_a_list_of_apgcodes_to_rle_and_back(cli):
    codes = "xq4_153\nxp2_7\nxs4_33\n"
    rles = cli("convert -", codes.encode()).out
    assert loads_all(rles) == loads_all(codes)
    assert cli("convert - --format apgcode", rles.encode()).out == codes


def test_each_of_several_patterns_keeps_its_notes_and_its_rule_file(cli):
    Path("Stay.rule").write_text(OWN_RULE)
    Path("in.txt").write_text(
        "".join(f"#N p{n}\n#C c{n}\nx = 1, y = 1, rule = Stay\n{n}o!\n" for n in (1, 2))
    )
    assert cli("convert in.txt out.rle") == (0, "", "")
    Path("Stay.rule").unlink()
    assert [(p.name, p.comments, p.advance(1).population) for p in load_all("out.rle")] == [
        ("p1", ("c1",), 1),
        ("p2", ("c2",), 2),
    ]


def test_one_of_several_patterns_that_has_no_apgcode_is_left_out(cli):
    result = cli("convert - --format apgcode", b"3o!\n3o$bo!\n2o$2o!\n")
    assert (result.status, result.out) == (0, "xp2_7\nxs4_33\n")
    assert "line 2: only a still life" in result.err
    assert cli("convert - --format apgcode", b"o!\n2o!\n").status == 1

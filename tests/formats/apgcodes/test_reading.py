import pytest

from hashlife import FormatError, load, loads


@pytest.mark.parametrize("read", [load, loads])
@pytest.mark.parametrize(
    ("code", "cells"),
    [
        ("xq4_153", {(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)}),
        ("XP2_7", {(0, 0), (0, 1), (0, 2)}),
        ("xs4_101w1xg", {(0, 0), (2, 0), (5, 0), (9, 4)}),
        ("xs3_1yzy01zz1", {(0, 0), (44, 0), (0, 10)}),
        ("xs0_0", set()),
    ],
)
def test_cells(read, code, cells):
    assert set(read(code).cells()) == cells


def test_a_file_of_that_name_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "xs4_33").write_text("o!")
    assert load("xs4_33").population == 1


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "no cells"),
        ("zz_LINEAR", "no cells"),
        ("ov_p30", "no cells"),
        ("xs4_", "no cells"),
        ("xs4_33y", "cut short"),
        ("xq1_3_03", "layers"),
    ],
)
def test_codes_that_give_no_pattern(code, cause):
    with pytest.raises(FormatError, match=cause):
        loads(code)

import pytest

from hashlife import FormatError, Rect, RuleError, loads
from hashlife.formats.codecs import _mcell


def mcell(*lines):
    return loads("\n".join(["#MCell 4.20", *lines]))


@pytest.mark.parametrize("chunk_bytes", [1, 2**20])
def test_prefixes_and_a_count_cut_by_a_line_end(monkeypatch, chunk_bytes):
    monkeypatch.setattr(_mcell, "_CHUNK_BYTES", chunk_bytes)
    pattern = mcell("#GAME Generations", "#RULE 2/3/60", "#L aA1", "#D between", "#L 0.bA2$X")
    assert set(pattern.states()) == {(0, 0, 25), (11, 0, 49), (0, 2, 24)}
    assert pattern.comments == ("between",)


def test_a_state_that_the_rule_lacks_is_alive():
    assert set(mcell("#GAME Life", "#L C.aB").states()) == {(0, 0, 1), (2, 0, 1)}


def test_the_first_rule_counts():
    assert str(mcell("#GOLLY B36/S23", "#RULE 23/3", "#L A").rule) == "B36/S23"


@pytest.mark.parametrize(("wrap", "grid"), [("#WRAP 1", "T10,7"), ("#WRAP 0", "P10,7"), ("", "P10,7")])
def test_empty_rows_and_columns_push_a_centred_body(wrap, grid):
    pattern = mcell("#RULE 23/3", "#BOARD 10x7", wrap, "#L $..3A")
    assert (str(pattern.rule), pattern.bbox) == (f"B3/S23:{grid}", Rect(1, 1, 3, 1))


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ("#GAME Weighted Life", RuleError, "Weighted Life"),
        ("#GAME Generations", FormatError, "#RULE"),
        ("#RULE 9/9", RuleError, "9"),
        ("#BOARD big", FormatError, "#BOARD 80x60"),
        ("#L 2Az", FormatError, "2Az"),
        ("2A$A", FormatError, "#L"),
    ],
)
def test_a_bad_line_is_named(line, error, cause):
    with pytest.raises(error, match=f"line 2: .*{cause}"):
        mcell(line, "#L A")


@pytest.mark.parametrize("lines", [["#GOLLY WireWorld", "#RULE 1,0,0"], ["#RULE 1,0,0", "#GOLLY WireWorld"]])
def test_any_game_is_read_by_the_rule_on_its_golly_line(lines):
    pattern = mcell("#GAME Rules table", *lines, "#BOARD 60x60", "#WRAP 0", "#L ABC")
    assert str(pattern.rule) == "WireWorld:P60,60"
    assert set(pattern.states()) == {(-1, 0, 1), (0, 0, 2), (1, 0, 3)}


def test_larger_than_life_is_unbounded_unless_it_has_a_board():
    lines = "#GAME Larger than Life", "#RULE R5,C0,M1,S34..58,B34..45,NM", "#L 3A"
    assert str(mcell(*lines).rule) == "R5,C0,M1,S34..58,B34..45,NM"
    assert str(mcell(*lines, "#BOARD 100x90", "#WRAP 1").rule) == "R5,C0,M1,S34..58,B34..45,NM:T100,90"

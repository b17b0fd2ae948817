import pytest
from hypothesis import given, strategies as st

from hashlife import (
    Engine,
    FormatError,
    HashlifeWarning,
    LimitError,
    Pattern,
    Rect,
    Rule,
    RuleError,
    dumps,
    load,
    loads,
)
from hashlife.formats._reading import read_text

BODY = "bo$2bo$3o!"
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    "top",
    [
        "x=3,y=3,rule=B36/S23\n",
        "X = 3, Y = 3, Rule = b36/s23\n",
        "x = 1, y = 1, rule = 23/36\n",
        "x = 3 y = 3 rule = B36/S23\n",
        "\tx\t=\t3,\ty\t=\t3,\trule\t=\tB36/S23\t\n",
        "x = 3, y = 3, rule = B36 / S23\n",
        "x = 3, y = 3, rule = B36/ S23 ",
        "x = 3, y = 3, rule = B36 S23\n",
        "x = 3, y = 3, rule = B36/S23,\n",
        "x = 3, y = 3, rule = B36/S23, color = red\n",
        "x = 3, y = 3, skip = 2, rule = B36/S23\n",
        "x = 3, y = 3, rule = B36/S23 (HighLife)\n",
        "x = 3, y = 3, rule = B36/S23 # costs $5!\n",
        "x = 3, y = 3, rule = B36/S23 ",
        "x = 3, y = 3, rule = HighLife ",
        "x = 3, y = 3, rule = B36/S23History\n",
        "#r 23/36\nx = 3, y = 3\n",
        "#r B3/S23\nx = 3, y = 3, rule = B36/S23\n",
        "#rB36/S23\n",
        "#R B36/S23\n",
        "#R 23/36\nx = 3, y = 3\n",
        "#R -1 -1\n#R B36 / S23 (HighLife)\n",
        "#R HighLife\n",
        "#Rule: B36/S23\n",
        "#R B2/S\nx = 3, y = 3, rule = B36/S23\n",
        "In this post\nx = the width!\nx = 3, y = 3, rule = B36/S23\n",
        "#C x = 9, y = 9, rule = B2/S\nx = 3, y = 3, rule = B36/S23\n",
    ],
)
def test_spellings_of_the_header(top):
    pattern = loads(top + BODY)
    assert (set(pattern.cells()), str(pattern.rule)) == (GLIDER, "B36/S23")


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [
        ("Life without Death", "B3/S012345678"),
        ("Day & Night", "B3678/S34678"),
        ("34 Life", "B34/S34"),
        ("Life", "B3/S23"),
        ("Live Free or Die", "B2/S0"),
        ("B2/", "B2/S"),
        ("/2", "B2/S"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", " ", ", skip = 1\n", " skip = 1\n"])
def test_a_rule_is_not_cut_at_a_blank(spelling, rule, ending):
    pattern = loads(f"x = 3, y = 3, rule = {spelling}{ending}{BODY}")
    assert (set(pattern.cells()), str(pattern.rule)) == (GLIDER, rule)


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo\n$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 1970\nbo$2bo$3o!",
        "x = 3, y = 3, rule =\nbo$2bo$3o!",
        "x = 3, y = 3\nBO$2BO$\n#C lower case here\n3O! and here",
        "x = 3, y = 3\n.O$..O$OOO!",
        "x = 3, y = 3\nb0o$02bo$3o!",
        "x = 3, y = 3, rule = lifehistory\nBA$2DC$EAC!",
        "bo$2bo$3o",
        "bo$2bo$3o! A glider.",
        "#N Glider!\nbo$\n  #C half way, z\n2bo$3o!",
    ],
)
def test_spellings_of_the_body(text):
    assert set(loads(text).cells()) == GLIDER


def test_a_count_before_a_dollar_skips_rows():
    assert loads("2o$2o3$2o$2o!").bbox == Rect(0, 0, 2, 6)


def test_remarks():
    pattern = loads(
        "#N  Glider \n#O Guy\n#C one\n#c two\n#D three\n# four\n#Five\n#C\n#N six\n#P 3 4\n#R 5 6\n"
        "x = 3, y = 3\nbo$\n#C   seven!\n2bo$3o!\n#C notes are not kept"
    )
    assert (pattern.name, pattern.author, set(pattern.cells())) == ("Glider", "Guy", GLIDER)
    assert pattern.comments == ("one", "two", "three", "four", "Five", "", "six", "  seven!")


@pytest.mark.parametrize(
    ("top", "corner", "generation"),
    [
        ("#CXRLE Pos=-3000000000,7", (-3_000_000_000, 7), 0),
        ("#CXRLE Gen=12 Pos=1, -2", (1, -2), 12),
        ("\n#CXRLE Pos=1,2\n#CXRLE Gen=1,000", (1, 2), 1000),
        ("#CXRLE Gen=1" + "0" * 5000, (0, 0), 10**5000),
        ("#C first\n#CXRLE Pos=1,2 Gen=3", (0, 0), 0),
    ],
    ids=range(5),
)
def test_position_and_generation(top, corner, generation):
    pattern = loads(f"{top}\nx = 3, y = 3\n{BODY}")
    assert (pattern.bbox, pattern.generation) == (Rect(*corner, 3, 3), generation)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("x = 3, y = 3\nbo$\n2bk!", FormatError, "line 3.*k"),
        ("x = 3, y = 3\n.A$\n2B!", FormatError, "line 3: state 2 .* 0 to 1"),
        ("x = 3, y = 3\n2.B$.B!", FormatError, "line 2: state 2"),
        ("x = 3, y = 3, rule = LifeHistory\nAG!", FormatError, "line 2: state 7 .* 0 to 6"),
        ("x = 3, y = 3, rule = B03/S23Super\nAF!", FormatError, "line 2: state 6 .boundary"),
        ("x = 3, y = 3, rule = LifeInvestigator\nV!", FormatError, "line 2: state 22 .* 0 to 20"),
        ("x = 3, y = 3, rule = OddHistory\nA!", RuleError, "OddHistory"),
        ("#C\nx = 3, y = 3, rule = B9/S23\no!", RuleError, "line 2"),
        ("#R B9/S23\no!", RuleError, "line 1.*9 cannot"),
        ("#R R5,C0,M1,S34..58,NM\no!", RuleError, "line 1.*Larger than Life"),
        ("x = 3, y = 3, rule = B3/S23 | B36/S23\no!", RuleError, "line 1.*alternating"),
        ("x = 3, y = 3, rule = B4/S456 L\no!", RuleError, "line 1.*triangular"),
        ("#C\nx = three\no!", FormatError, "line 2: expected a header"),
        ("x = 3, y = 3, rule: B36/S23\no!", FormatError, "line 1: expected 'rule ="),
        ("x = 3, y = 3.5, rule = B36/S23\no!", FormatError, "line 1: expected 'rule ="),
        ("#CXRLE Pos=1.5,2\no!", FormatError, "line 1: expected a position"),
        ("#CXRLE Gen=-1\no!", FormatError, "line 1: the generation"),
        ("#CXRLE Gen=1e6\no!", FormatError, "line 1: the generation"),
    ],
)
def test_bad_rle_is_refused_with_its_line(text, error, cause):
    with pytest.raises(error, match=cause):
        loads(text)


def test_the_text_written():
    pattern = Pattern(
        {(x - 20, y + 7) for x, y in GLIDER}, generation=9, name="G", author="R", comments=["c"]
    )
    assert (
        dumps(pattern) == f"#CXRLE Pos=-20,7 Gen=9\n#N G\n#O R\n#C c\nx = 3, y = 3, rule = B3/S23\n{BODY}\n"
    )
    assert dumps(Pattern(GLIDER, "23/36")) == f"x = 3, y = 3, rule = B36/S23\n{BODY}\n"
    assert dumps(Pattern()) == "x = 0, y = 0, rule = B3/S23\n!\n"


def test_too_many_cells_for_rle():
    with pytest.raises(LimitError):
        dumps(load("gosper").advance(2**100))


@pytest.mark.parametrize(
    ("top", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23:T11,8", (-1, -1)),
        ("x = 3, y = 9, rule = B3/S23:T11,8", (-5, -4)),
        ("x = 40, y = 3, rule = B3/S23:T0,8", (-20, -1)),
        ("#CXRLE Gen=4\nx = 3, y = 3, rule = LifeHistory:P11,8", (-1, -1)),
        ("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T11,8", (0, 0)),
    ],
)
def test_placing_on_a_bounded_grid(top, corner):
    pattern = loads(f"{top}\n{BODY}")
    assert pattern.bbox == Rect(*corner, 3, 3)
    assert loads(dumps(pattern)) == pattern


@pytest.mark.parametrize("line", ["#R 5 6", "#R -22,-57", "#R 0", "#R", "#Rules of thumb", "#C Rules: B2/S"])
def test_a_remark_that_gives_no_rule(line):
    assert read_text(f"{line}\n{BODY}") == (Pattern(GLIDER), ())


def test_an_unknown_name_in_a_remark_is_a_warning():
    with pytest.warns(HashlifeWarning, match="line 1: 'Richard Guy' is not a known rule"):
        assert loads(f"#R Richard Guy\n{BODY}") == Pattern(GLIDER)


@pytest.mark.parametrize("header", ["", "x = 6, y = 2\n", "x = 6, y = 2, rule = LifeHistory\n"])
def test_x_y_and_z_are_live_cells(header):
    cells = {(0, 0), (1, 0), (2, 0), (3, 0), (5, 0), (0, 1), (1, 1)}
    assert set(loads(f"{header}xy2zbz$zA!").cells()) == cells


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [("LifeHHistory", "B3/S23H"), ("lifevsuper:T9,9", "B3/S23V:T9,9"), ("Pseudo Life History", "B357/S238")],
)
def test_history_follows_a_name(spelling, rule):
    pattern = loads(f"x = 3, y = 1, rule = {spelling}\nABC!")
    assert (str(pattern.rule), pattern.population) == (rule, 2)


def test_many_states_are_written_with_prefixes():
    pattern = Pattern({(0, 0): 1, (2, 0): 24, (3, 0): 25, (0, 1): 255}, "/2/256")
    assert dumps(pattern) == "x = 4, y = 2, rule = /2/256\nA.XpA$yO!\n"
    assert loads(dumps(pattern)) == loads(dumps(pattern, "mc")) == pattern


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [
        ("B3/S23:T10, 20", "B3/S23:T10,20"),
        ("B3/S23: T10,20", "B3/S23:T10,20"),
        ("B3/S23 : K10* , 20", "B3/S23:K10*,20"),
        ("B3/S23:T10", "B3/S23:T10,10"),
        ("B2/S34 H", "B2/S34H"),
        ("B3/S2 3", "B3/S23"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", ", skip = 1\n"])
def test_no_part_of_a_rule_is_lost_after_a_blank(spelling, rule, ending):
    pattern = loads(f"x = 3, y = 3, rule = {spelling}{ending}{BODY}")
    assert (pattern.population, str(pattern.rule)) == (5, rule)


@pytest.mark.parametrize(
    "text",
    [
        f"x = 3, y = 3, B36/S23\n{BODY}",
        f"x = 3, y = 3, 23/36\n{BODY}",
        f"x = 3, y = 3, rule = B3/S2, 3\n{BODY}",
        f"x = 3, y = 3, rule = B3/S23:T10,x\n{BODY}",
        "x = 3, y = 3\n.O.\n..O\nOOO\n",
        "x = 3, y = 3\n.O. ..O OOO\n",
    ],
)
def test_what_would_run_as_something_else_is_refused(text):
    with pytest.raises((FormatError, RuleError), match=r"line [12]"):
        loads(text)


def test_a_row_of_many_states_may_start_on_the_header_line():
    pattern = loads("x = 3, y = 2, rule = /2/3 A.B\n$A!")
    assert set(pattern.states()) == {(0, 0, 1), (2, 0, 2), (0, 1, 1)}


@pytest.mark.parametrize(("suffix", "moved_to"), [("", (0, -1)), ("History", (1, 1)), ("/3", (1, 1))])
def test_history_orders_a_hexagonal_map_as_generations_does(suffix, moved_to):
    # A cell copies the neighbour with the highest bit: S in a plain rule, and otherwise NW.
    pattern = loads(f"x = 1, y = 1, rule = MAPAAAAAAAAAAD//////////w{suffix}\nA!").advance(1)
    assert [(x, y) for x, y, state in pattern.states() if state == 1] == [moved_to]


@pytest.mark.parametrize("text", ["x = 30, y = 30\nbo$2b", "x = 3, y = 3"])
def test_a_body_that_stops_in_mid_line_and_rows_early_is_cut_short(text):
    with pytest.raises(FormatError, match="cut short"):
        loads(text)


def test_a_missing_bang_alone_is_no_fault():
    assert read_text("x = 3, y = 3\nbo$2bo$3o") == (Pattern(GLIDER), ())


def test_a_body_that_stops_rows_early_at_a_line_end_is_a_warning():
    with pytest.warns(HashlifeWarning, match="line 2: .*cut short.* row 3 of 30"):
        assert loads("x = 30, y = 30\nbo$2bo$3o\n").population == 5


@pytest.mark.parametrize("length", [33, 1024, 1025, 3_000_000])
def test_long_runs_of_live_cells(length):
    pattern = loads(f"o$5b{length}o$o!")
    assert (pattern.population, pattern.bbox.width, (length + 4, 1) in pattern) == (
        length + 2,
        length + 5,
        True,
    )


def test_runs_that_only_together_pass_the_limit_are_refused_before_any_is_stored():
    engine = Engine()
    with pytest.raises(LimitError, match="live cells"):
        loads("200000000o$200000000o!", engine=engine)
    assert engine.used_bytes == Engine().used_bytes


@pytest.mark.parametrize(
    ("header", "rule"),
    [
        ("R5,C0,M1,S34..58,B34..45,NM:T100,90\n", "R5,C0,M1,S34..58,B34..45,NM:T100,90"),
        ("R5, C0, M1, S34..58, B34..45, NM :T100,90\n", "R5,C0,M1,S34..58,B34..45,NM:T100,90"),
        ("5, 34, 45, 34, 58\n", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R2,C2,S2-3,B3, 5, NN\n", "R2,C2,S2-3,B3,5,NN"),
        ("R2,C2,S2-3,B3,N#, speed = 4\n", "R2,C2,S2-3,B3,N#"),
        ("R2,C2,S,B3, ", "R2,C2,S,B3"),
    ],
)
def test_a_rule_with_commas_is_read_whole_and_written(header, rule):
    pattern = loads(f"x = 3, y = 1, rule = {header}3o!")
    assert (pattern.rule, pattern.population) == (Rule.parse(rule), 3)
    assert loads(dumps(pattern)) == pattern


@pytest.mark.parametrize("format", ["rle", "mc", "life106"])
def test_a_rule_that_spells_out_a_wide_neighbourhood_is_read_back(format):
    pattern = loads("3o!", rule="R40,C2,S2-3,B3,NW" + "12" * 81**2)
    assert loads(dumps(pattern, format)) == pattern


@given(st.lists(st.tuples(st.sampled_from(["", "0", "1", "2", "07", "999", "1000"]), st.sampled_from("bo$"))))
def test_a_bare_body_reads_alike_as_a_string_and_as_a_file(runs):
    text = "".join(count + symbol for count, symbol in runs) + "!"
    short, file = read_text(text), read_text(text.encode())
    assert short == file
    assert dumps(short.pattern, "rle") == dumps(file.pattern, "rle")

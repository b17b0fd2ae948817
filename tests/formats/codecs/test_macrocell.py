import pytest

from hashlife import FormatError, HashlifeWarning, Rect, RuleError, dumps, load, loads

NODES = ".*$..*$***$\n4 0 0 0 1\n"


def test_rule_generation_and_position():
    pattern = loads(f"\n[M2] (any text)\n#R 23/36\n#G 500\n#N Glider\n#C one\n{NODES}")
    assert (str(pattern.rule), pattern.generation, pattern.bbox) == ("B36/S23", 500, Rect(0, 1, 3, 3))
    assert (pattern.name, pattern.comments) == ("Glider", ("one",))


def test_a_timeline_is_neither_nodes_nor_comments():
    pattern = loads("[M2]\n#FRAMES 1 0 2^3\n.*$..*$***$\n\n4 0 0 0 1\n#FRAME 0 2")
    assert (pattern.bbox, pattern.comments) == (Rect(0, 1, 3, 3), ())


@pytest.mark.parametrize(("node", "population"), [(0, 0), (2, 5), (4, 1)])
def test_a_timeline_gives_the_node_of_its_last_frame(node, population):
    text = f"[M2]\n#FRAMES 3 0 2^0\n{NODES}#FRAME 0 2\n*$\n4 0 0 0 3\n#FRAME 1 4\n#FRAME 2 {node}\n"
    with pytest.warns(HashlifeWarning, match="last of the timeline's 3 frames"):
        assert loads(text).population == population


def test_no_nodes_is_an_empty_pattern():
    assert loads("[M2]").population == 0


def test_history_states_reduce_to_the_live_ones():
    assert set(loads("[M2]\n#R LifeHistory\n1 1 2 4 3\n").cells()) == {(-1, 0), (0, 1)}


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (f"[M2]\n#R Nowhere\n{NODES}", RuleError, "line 2.*Nowhere"),
        (f"[M2]\n#G soon\n{NODES}", FormatError, "line 2: the generation"),
        (f"[M2]\n{NODES}#FRAME 0 3", FormatError, "node 3, which is not defined"),
        (f"[M2]\n{NODES}#FRAME 0", FormatError, "line 4: expected a frame"),
        ("[M2]\n1 0 0 0 2\n", FormatError, "line 2: state 2"),
        ("[M2]\n#R B03/S23History\n1 0 0 0 6\n", FormatError, "line 3: state 6"),
    ],
)
def test_bad_macrocell_is_refused_with_its_line(text, error, cause):
    with pytest.raises(error, match=cause):
        loads(text)


def test_a_generation_of_six_thousand_digits_survives():
    far = load("glider").advance(2**20000)
    back = loads(dumps(far, "mc"))
    assert back == far
    assert back.generation == 2**20000

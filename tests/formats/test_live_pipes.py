import gzip

import pytest
from hypothesis import given, settings, strategies as st

from hashlife import Engine, dumps, load
from hashlife.formats import _live_pipes
from hashlife.formats._reading import Listed, read_each
from hashlife.formats._sources import Source

MESSAGES = ["Queue full, depth 12\n", "Search complete.\n", "\n", "12%\r24%\r\n"]
RLES = [
    "#CXRLE Pos=5,7\n#N ship!\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n#C a note\n\n",
    "x = 2, y = 2, rule = B3/S23, by = Markov_1\n2o$2o!\n",
    "x = 3, y = 1\r\n3o\r\n!\r\n",
    "x = 3, y = 1\n3o!\n\nOther generations:\nbo$\nbo$\nbo\n\nooo$\nbbb\n\n",
    "xp2_7\n",
]
CODES = [
    "xq4_153\n",
    "Rare oscillator detected: \x1b[1mxp2_7\x1b[0m\n",
    '"xs4_33","5"\n',
    "xs4-33\n",
    "zz_A\n",
]
OTHERS = [
    dumps(load("glider").replace(comments=["3o!"]), "mc"),
    "[code]\nx = 2, y = 1\n2o!\n[/code]\n",
    "@RULE Stay\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\nx = 1, y = 1, rule = Stay\no!\n",
]


def found_in(monkeypatch, arrivals):
    """All that is read from a pipe in which these things happen."""
    monkeypatch.setattr(_live_pipes, "can_be_followed", lambda _: True)
    monkeypatch.setattr(_live_pipes, "_arrivals", lambda _: arrivals.pop(0))
    pipe = type("Pipe", (), {"fileno": lambda _: 0})()
    return read_each(Source(pipe, 0, "pipe"), None, Engine(threads=1), marks=False)


def described(each):
    return [(*found, found.pattern.name) if isinstance(found, Listed) else found for found in each if found]


@settings(max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(RLES + MESSAGES + OTHERS), max_size=8).map(lambda rest: [RLES[0], *rest])
    | st.lists(st.sampled_from(CODES + MESSAGES[:3]), max_size=8).map(lambda rest: [CODES[0], *rest]),
    st.integers(1, 60),
    st.randoms(use_true_random=True),
)
def test_where_the_writer_pauses_makes_no_difference(parts, size, chance):
    text = "".join(parts).encode()
    arrivals = [(text[at : at + size], chance.choice(["busy", "paused"])) for at in range(0, len(text), size)]
    with pytest.MonkeyPatch.context() as monkeypatch:
        pieces = described(found_in(monkeypatch, [*arrivals, (b"", "finished")]))
        whole = described(found_in(monkeypatch, [(text, "finished")]))
    assert sorted(pieces, key=repr) == sorted(whole, key=repr)


@pytest.mark.parametrize("text", [RLES[2], CODES[0], CODES[1]])
def test_a_pattern_is_read_as_soon_as_the_writer_pauses(monkeypatch, text):
    each = found_in(monkeypatch, [(text.encode(), "busy"), (b"", "paused")])
    assert next(each) is None
    assert next(each).line == 1


@pytest.mark.parametrize(
    "data", [b"!a comment!\n.O\nOO!\n", gzip.compress(b"3o!\n" * 9, 0, mtime=0), b"> 3o!\n"]
)
def test_other_files_are_not_cut(monkeypatch, data):
    assert next(found_in(monkeypatch, [(data, "paused")])) is None

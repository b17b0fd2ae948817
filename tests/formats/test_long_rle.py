"""Dense rows are read by table and long files in pieces. Neither changes a cell, a warning or an error."""

import gzip
import os
import random
import threading
import tracemalloc
from itertools import groupby

import pytest
from hypothesis import given, settings, strategies as st

from hashlife import Engine, FormatError, HashlifeError, LimitError, Pattern, load, loads
from hashlife.engine import store_of
from hashlife.formats import _long_rle, _reading
from hashlife.formats._reading import read_file, read_text

HEADER = "x = 100, y = 40, rule = B3/S23\n"
SYMBOLS = {0: "b", 1: "o"}


def random_rows(width=100, height=40, density=0.5, states=(1,), seed=0):
    draw = random.Random(seed)
    return [[draw.choice(states) * (draw.random() < density) for _ in range(width)] for _ in range(height)]


def body_of(rows, symbols=SYMBOLS, row_end="$\n"):
    def spelt(state, run):
        length = len(list(run))
        return f"{length if length > 1 else ''}{symbols[state]}"

    return row_end.join("".join(spelt(*run) for run in groupby(row)) for row in rows)


def states_of(rows, left=0, top=0):
    return {(left + x, top + y): state for y, row in enumerate(rows) for x, state in enumerate(row) if state}


def cells_of(pattern):
    return {(x, y): state for x, y, state in pattern.states()}


def wrapped(text, width, line_end="\n"):
    """Cut anywhere, even inside a count or a state."""
    return line_end.join(text[start : start + width] for start in range(0, len(text), width))


ROWS = random_rows()
BODY = body_of(ROWS)
SOUP = Pattern(states_of(ROWS))


@pytest.fixture
def in_pieces(monkeypatch):
    """Short files are read in pieces, and none may be read whole."""
    monkeypatch.setattr(_long_rle, "_TOP_BYTES", 300)
    monkeypatch.setattr(_long_rle, "_PIECE_BYTES", 50)
    monkeypatch.setattr(_reading, "read_to_end", lambda *_: pytest.fail("the file was read whole"))


@pytest.mark.parametrize("density", [0.02, 0.3, 0.5, 0.8, 0.99])
@pytest.mark.parametrize("left", [0, 1, 31, -33, 2**70 + 5])
@pytest.mark.parametrize("symbols", [SYMBOLS, {0: ".", 1: "A"}])
def test_wide_rows_of_any_density_at_any_place(density, left, symbols):
    rows = random_rows(9000, 2, density)
    text = f"#CXRLE Pos={left},7\nx = 9000, y = 2\n{wrapped(body_of(rows, symbols, '$'), 71)}!"
    assert loads(text) == Pattern(states_of(rows, left, 7))


@pytest.mark.parametrize(
    ("runs", "cells"),
    [
        ("9o", "1" * 9),
        ("o9o", "1" * 10),
        ("9b9o", "0" * 9 + "1" * 9),
        ("1o1b", "10"),
        ("0o0b", "10"),
        ("02o3b", "11000"),
        ("1 2o\n2\nb", "1" * 12 + "00"),
        ("oozbb\t", "11100"),
    ],
)
@pytest.mark.parametrize("blanks", range(8))
def test_runs_that_no_writer_would_choose(runs, cells, blanks):
    assert loads(f"x = 1, y = 1\n{' ' * blanks}{runs * 600}!") == Pattern(states_of([map(int, cells * 600)]))


@pytest.mark.parametrize(
    ("start", "cause"), [(f"{2**28 - 500}o", "live cells"), (f"{2**62 // 5 - 200}b" * 5, "can span")]
)
def test_a_limit_that_is_passed_among_short_runs(start, cause):
    """With 10 live cells and 20 in all on a line, both limits are passed on the 51st."""
    with pytest.raises(LimitError, match=f"line 53: .*{cause}"):
        loads(f"x = 1, y = 1\n{start}\n" + "2o2b3o3b5o5b\n" * 200)


@pytest.mark.usefixtures("in_pieces")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("width", [7, 70, 10**6])
def test_a_file_in_pieces(tmp_path, line_end, pack, width):
    top = "\ufeff#CXRLE Pos=-3,9 Gen=12\n#N Crème\n#C Hot!\nx = 100, y = 40, rule = B36/S23\n"
    text = f"{top}{wrapped(body_of(ROWS, row_end='$'), width)}\n!\nNotes: à la carte\n"
    (tmp_path / "soup").write_bytes(pack(text.replace("\n", line_end).encode()))
    pattern = load(tmp_path / "soup")
    assert cells_of(pattern) == states_of(ROWS, -3, 9)
    assert str(pattern.rule) == "B36/S23"
    assert (pattern.generation, pattern.name, pattern.comments) == (12, "Crème", ("Hot!",))


@pytest.mark.usefixtures("in_pieces")
def test_states_of_two_letters_in_pieces():
    rows = random_rows(60, states=(1, 2, 25, 255))
    body = body_of(rows, {0: ".", 1: "A", 2: "B", 25: "pA", 255: "yO"}, "$")
    assert cells_of(loads(f"x = 60, y = 40, rule = 23/3/256\n{wrapped(body, 11)}!")) == states_of(rows)


@pytest.mark.usefixtures("in_pieces")
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_long_run_among_the_pieces(pack):
    """It has the whole body checked, while the first pass waits."""
    rows = [*ROWS, [1] * 2000, *ROWS]
    assert loads(pack(f"{HEADER}{body_of(rows)}!".encode())) == Pattern(states_of(rows))


@pytest.mark.usefixtures("in_pieces")
def test_the_pieces_are_read_again_after_a_collection():
    engine = Engine(max_bytes=2**20)
    for seed in range(8):
        rows = random_rows(32, 1500, seed=seed)  # a leaf for each row
        expected = {(x, 32 * y): 1 for x, y in states_of(rows)}
        assert cells_of(loads(f"{HEADER}{body_of(rows, row_end='32$')}!", engine=engine)) == expected
    assert store_of(engine).collection_count


@pytest.mark.usefixtures("in_pieces")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}{BODY}!\n#C [[ PASTE 2o! ]]\n", "line 42: LifeViewer scripts are not run"),
        (f"{HEADER.replace('40', '50')}{BODY}\n", "line 41: the pattern may be cut short"),
        (f"{HEADER}{BODY}!\n{HEADER}{BODY}!\n", "there are 2 patterns, and only the one at line 1 was read"),
    ],
    ids=["script", "cut short", "two patterns"],
)
def test_warnings_in_pieces_give_true_lines(text, message, line_end):
    pattern, (left_out,) = read_text(text.replace("\n", line_end))
    assert pattern == SOUP
    assert left_out.startswith(message)


@pytest.fixture(scope="module")
def long_body():
    return f"{BODY}$\n" * 200


def test_a_long_file_is_never_held(tmp_path, long_body):
    (tmp_path / "soup.rle").write_text(f"{HEADER}{long_body * 10}!")
    engine = Engine()
    tracemalloc.start()
    try:
        assert load(tmp_path / "soup.rle", engine=engine).population == 2000 * len(states_of(ROWS))
        assert tracemalloc.get_traced_memory()[1] < (tmp_path / "soup.rle").stat().st_size / 3
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("ending", "error"),
    [
        ("2o?o!", "soup.rle: line 8002: expected a count, .* not '\\?'"),
        ("oB!", "soup.rle: line 8002: state 2 is out of range"),
        ("2o", "soup.rle: line 8002: the pattern is cut short: it stops in row 8001 of 9000"),
        ("o!\0", "soup.rle: this is binary data"),
    ],
)
def test_a_fault_far_down_a_long_file(tmp_path, long_body, ending, error):
    (tmp_path / "soup.rle").write_text(f"x = 100, y = 9000\n{long_body}{ending}")
    with pytest.raises(FormatError, match=error):
        load(tmp_path / "soup.rle")


def test_damage_to_gzip_below_the_pattern_is_found(monkeypatch):
    monkeypatch.setattr(_long_rle, "_TOP_BYTES", 300)
    with pytest.raises(FormatError, match="gzip data is cut short"):
        loads(gzip.compress(f"{HEADER}{BODY}!".encode())[:-4])


def test_a_comment_far_down_a_long_file_is_kept(long_body):
    assert loads(f"{HEADER}{long_body}#C 2o$o!\no!").comments == ("2o$o!",)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_long_file_from_a_pipe(tmp_path, long_body):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_text, args=(f"{HEADER}{long_body}!",), daemon=True)
    writer.start()
    assert read_file(pipe).pattern.population == 200 * len(states_of(ROWS))
    writer.join()


def outcome(data):
    try:
        pattern, left_out = read_text(data)
    except HashlifeError as error:
        return type(error), str(error)
    return pattern, pattern.generation, pattern.name, pattern.comments, left_out


INSERTS = [
    *(bytes([byte]) for byte in b"\n\r\t !$#>`.=:_0opAB\0\x1a\xe9"),
    *("é\N{NO-BREAK SPACE}".encode(), b"\x1b[0m", b"\r\r\r\n", b"99b", b"2000o"),
    *(b"\n#C so\n", b"\n#r 23/36\n"),
    *(b"[code]", b"[/code]", b"\n```\n", b"\n[M2]\n", b"\n#Life 1.06\n", b"\nxs4_33\n", b"\n@RULE a\n"),
    *(b"\nx = 2, y = 9\n", b"\nrule = B2/S\n", b"!\n2o$2o!", b"\n#C [[ PASTE o! ]]\n", b"\n!Rule: B36/S23\n"),
]


@settings(max_examples=500, deadline=None)
@given(
    st.sampled_from(
        ["x = 12, y = 8\n", "x = 12, y = 9, rule = B3/S23:T10,10 ", "#N A\nx=1,y=1,rule=23/3/3\n"]
    ),
    st.sampled_from(["$", "$\n"]),
    st.sampled_from(["", "\n", "!", "\n!\n"]),
    st.lists(st.tuples(st.integers(0, 130), st.sampled_from(INSERTS)), max_size=3),
    st.integers(20, 90),
    st.integers(3, 30),
)
def test_pieces_give_what_the_whole_text_gives(top, row_end, ending, inserts, top_bytes, piece_bytes):
    data = f"{top}{body_of(random_rows(12, 8), row_end=row_end)}{ending}".encode()
    for place, insert in inserts:
        data = data[:place] + insert + data[place:]
    whole = outcome(data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_long_rle, "_TOP_BYTES", top_bytes)
        patch.setattr(_long_rle, "_PIECE_BYTES", piece_bytes)
        assert outcome(data) == whole

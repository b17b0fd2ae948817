"""Texts and zips that hold several patterns."""

import gzip
import zipfile

import pytest
from zip_archives import zipped

from hashlife import (
    Engine,
    FormatError,
    HashlifeWarning,
    LimitError,
    Pattern,
    dumps,
    load_all,
    loads,
    loads_all,
)
from hashlife.formats import _reading
from hashlife.formats._reading import read_all, read_text

pytestmark = pytest.mark.filterwarnings("error::hashlife.HashlifeWarning")

GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
BLOCK = Pattern([(0, 0), (1, 0), (0, 1), (1, 1)])
BLINKER = Pattern([(0, 0), (0, 1), (0, 2)])
THREE = [GLIDER, BLOCK, BLINKER]
RLES = ["x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!", "x = 2, y = 2\n2o$2o!", "X=1,Y=3\no$o$o!"]
BODIES = ["bo$2bo$\n3o!", "2o$2o!", "o$o$o!"]


@pytest.mark.parametrize("parts", [RLES, BODIES, [RLES[0], *BODIES[1:]]], ids=["headers", "bare", "mixed"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}\n{}",
        "{}{}{}",
        "{} {} {}",
        "{}\r\n\r\n{}\r\n\r\n{}\r\n",
        "Searching, width = 3\n{} c/4!\nDepth 12, 3.1M nodes\np2\n{}\n\n17\n{}\nSearch complete!\n",
        "One\n[code]{}[/code] two [code]{}[/code]\n```\n{}\n```",
        "Code: Select all\n{}\nCode: Select all\n{}\nCode: Select all\n{}",
        "```\n{}\n{}\n```\nand\n{}",
    ],
)
def test_each_rle_is_found(parts, layout):
    text = layout.format(*parts)
    assert loads_all(text) == THREE
    with pytest.warns(HashlifeWarning, match="3 patterns"):
        assert loads(text) == GLIDER


@pytest.mark.parametrize(
    "text",
    [
        "p4\nbo$2bo$3o!\np1\n2o$2o!\np2\no$o$o!",
        "SHIP\nbo$2bo$3o!\nSTILL\n2o$2o!\nOSC\no$o$o!",
        "1: bo$2bo$3o!\n2: 2o$2o!\nThe last one: o$o$o!",
        f".O.\n..O\nOOO\n\n{RLES[1]}\nand\nO\nO\nO",
    ],
)
def test_titles_labels_and_pictures_among_rle(text):
    assert loads_all(text) == THREE


@pytest.mark.parametrize("format", ["rle", "mc", "cells", "life106"])
def test_joined_files_come_apart(format):
    patterns = [pattern.replace(name=f"No {n}", comments=[f"{n}!"]) for n, pattern in enumerate(THREE)]
    back = loads_all("".join(dumps(pattern, format) for pattern in patterns))
    assert back == THREE
    assert [(each.name, each.comments) for each in back] == [(each.name, each.comments) for each in patterns]


FILES = {
    "rle": "#N Row\nx = 4, y = 1\n4o!\n",
    "macrocell": "[M2]\n*****$\n4 0 0 0 1\n#FRAME 0 2\n",
    "life105": "#Life 1.05\n#P 0 0\n******\n",
    "life106": "#Life 1.06\n0 0\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#L 2A\n",
    "plaintext": "!Name: Dash\nOOO\n",
}


@pytest.mark.parametrize("second", FILES.values(), ids=FILES)
@pytest.mark.parametrize("first", FILES.values(), ids=FILES)
def test_joined_files_of_any_two_formats_come_apart(first, second):
    assert loads_all(first + second) == [loads(first), loads(second)]


@pytest.mark.parametrize("first", ["macrocell", "life105", "mcell"])
def test_rle_below_a_titled_file_keeps_its_comments(first):
    second = BLOCK.shift(5, -7).replace(name="Block", comments=["still"])
    _, back = loads_all(FILES[first] + dumps(second))
    assert (back, back.name, back.comments) == (second, "Block", ("still",))


@pytest.mark.parametrize("between", ["", "\n", "\n#C a note\n", "\n#C a note\n\n", " a note\n"])
def test_each_keeps_its_own_rule_place_and_generation(between):
    second = BLOCK.shift(5, -7).replace(rule="B36/S23", generation=9, name="Block")
    first, back = loads_all(RLES[0] + between + dumps(second))
    assert (first, back, back.generation, back.name, back.comments) == (GLIDER, second, 9, "Block", ())


def test_a_pattern_with_no_bang_ends_at_the_next():
    patterns = loads_all("#N A\nx = 2, y = 2\n2o$2o\n#N B\nx = 1, y = 3\no$o$o\n")
    assert (patterns, [pattern.name for pattern in patterns]) == ([BLOCK, BLINKER], ["A", "B"])


def test_the_first_with_a_header_is_read_but_all_are_listed_in_order():
    text = f"xs4_33\no$o$o!\n> x = 2, y = 2\n> 2o$2o!\n{RLES[0]}"
    assert loads_all(text) == [BLOCK, BLINKER, BLOCK, GLIDER]
    with pytest.warns(HashlifeWarning, match="4 patterns, and only the one at line 5"):
        assert loads(text) == GLIDER


@pytest.mark.parametrize(
    "notes",
    [
        "It costs $5! Wow!",
        "#C It becomes 2o$2o! or x = 2, y = 2",
        "x = the width",
        "Its code is xq4_153.",
        "1970\n\nBob",
        "```\nhashlife run glider\n```",
    ],
)
def test_notes_are_not_further_patterns(notes):
    assert read_text(f"{RLES[0]}\n{notes}\n") == (GLIDER, ())


@pytest.mark.parametrize(
    "text",
    [
        "xs4_33\nxp2_7",
        "# census\n\n  xs4_33 1234\r\nXP2_7\t99\r\n",
        '"xs4_33","12"\n"xp2_7","9"\n',
        "xs4_33, xp2_7\n",
        '"apgcode","occurrences"\n"xs4_33","12"\n"xp2_7","9"\n',
        "1. xs4_33\n2. xp2_7\n",
        "- xs4_33\n- xp2_7\n",
        "Still life detected: xs4_33\nOscillator detected: xp2_7\n",
        "Version: 5\nUsing seed k_abc\nRare: xs4_33\n1000 soups done\n-----\nRare: xp2_7\nSearch complete.\n",
        "@ROOT k\n@CENSUS TABLE\nxs4_33 12\nxp2_7 9\n",
    ],
)
def test_a_list_of_apgcodes(text):
    assert loads_all(text) == [BLOCK, BLINKER]
    with pytest.warns(HashlifeWarning, match="2 patterns"):
        assert loads(text) == BLOCK


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("x = 1, y = 1, rule = Odd\no!", "line 3: rule 'Odd'"),
        ("x = 1, y = 1\no?!", "line 4: expected a count"),
        ("x = 1, y = , rule = B2/S\n2o$o!", "line 3: expected a header"),
        ("x = 1, y = 1\n999999999999o!", "line 4: RLE can hold"),
        ("2o$o?o!", "line 3: expected a count"),
        ("yl144_1_16_afb5", "line 3: the apgcode .* no cells"),
    ],
)
def test_a_bad_entry_is_a_warning_with_its_line(bad, cause):
    with pytest.warns(HashlifeWarning, match=cause) as caught:
        assert loads_all(f"{RLES[1]}\n{bad}\n{RLES[2]}") == [BLOCK, BLINKER]
    assert len(caught) == 1


@pytest.mark.parametrize("bad", ["xs4_33y", "xs4-33", "PATHOLOGICAL 1", "a ship", "Rare: xs4-33", "\x1b[2J"])
def test_a_bad_line_among_apgcodes_is_a_warning(bad):
    patterns, (message,) = read_all(f"xs4_33\n{bad}\nxp2_7\n")
    assert [(listed.pattern, listed.line) for listed in patterns] == [(BLOCK, 1), (BLINKER, 3)]
    assert message.startswith("line 2: ")
    assert message.isprintable()


def test_generations_with_no_header_or_bang_end_at_an_empty_line():
    text = "x = 3, y = 1\nooo!\n\nOther generations:\no$\no$\no\n\noo$\noo\n\nTotal solver time: 0.01\n"
    assert loads_all(text) == [loads("3o!"), loads("o$o$o!"), loads("2o$2o!")]


@pytest.mark.parametrize("text", ["", "Nothing was found.", b"PK\x03\x04 and no more"])
def test_a_text_with_no_entry_is_refused(text):
    with pytest.raises(FormatError):
        loads_all(text)


def test_a_rule_and_an_engine_apply_to_all():
    engine = Engine()
    patterns = loads_all("x = 1, y = 1, rule = Odd\no!\nxs4_33", rule="B2/S", engine=engine)
    assert [(str(each.rule), each.engine) for each in patterns] == [("B2/S", engine)] * 2


def test_counting_stops_for_one_pattern_and_listing_at_the_limit(monkeypatch):
    monkeypatch.setattr(_reading, "_COUNTED_ENTRIES", 5)
    monkeypatch.setattr(_reading, "MAX_PATTERNS", 8)
    assert "at least 6 patterns" in read_text("2o!\n" * 9).left_out[0]
    assert len(loads_all("2o!\n" * 8)) == 8
    with pytest.raises(LimitError, match="at most 8 patterns"):
        loads_all("2o!\n" * 9)


def test_a_zip_gives_the_patterns_of_each_file(tmp_path):
    files = {
        "ships/": "",
        "ships/two.rle": "\n".join(RLES[:2]),
        "__MACOSX/ships/._two.rle": b"\0\5",
        "README": "Some patterns.",
        "damaged.rle": "5o!",
        "blinker.mc.gz": gzip.compress(dumps(BLINKER, "mc").encode()),
    }
    path = tmp_path / "all.zip"
    path.write_bytes(zipped(files, zipfile.ZIP_STORED).replace(b"5o!", b"6o!"))
    with pytest.warns(HashlifeWarning) as caught:
        assert load_all(path) == THREE
    assert [str(warning.message).split(": ")[:3] for warning in caught] == [
        [str(path), "README", "no pattern found"],
        [str(path), "damaged.rle", "it cannot be unpacked"],
    ]


def test_a_zip_is_measured_before_it_is_unpacked(monkeypatch):
    archive = zipped(dict.fromkeys("abc", "b" * 2**19 + "o!"))
    monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", 2**20)
    with pytest.raises(LimitError, match="1 MiB"):
        loads_all(archive)

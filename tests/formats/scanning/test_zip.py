"""Patterns and their rules in a zip."""

import gzip
import zipfile
from pathlib import Path

import pytest
from rule_samples import EAST, PATTERN, WEST, heading
from zip_archives import zipped

from hashlife import FormatError, HashlifeWarning, LimitError, RuleError, load, load_all, loads, loads_all

pytestmark = pytest.mark.filterwarnings("error::hashlife.HashlifeWarning")

LITTER = {"__MACOSX/one.rle": b"\0\5", ".hidden.rle": "o!", "start.lua": "x = 1, y = 1\no!", "empty/": ""}


@pytest.fixture
def archive(tmp_path):
    def write(files):
        (path := tmp_path / "all.zip").write_bytes(zipped(files))
        return path

    return write


@pytest.mark.parametrize(
    "member", [{"one.rle": PATTERN}, {"a/ONE.RLE": PATTERN}, {"one.rle.gz": gzip.compress(PATTERN.encode())}]
)
def test_a_lone_pattern_finds_its_rule_at_any_depth_and_nothing_is_written(archive, tmp_path, member):
    (tmp_path / "Drift.rule").write_text(WEST)
    path = archive(LITTER | member | {"rules/new/Drift.rule": EAST, "Unused.table": "nonsense"})
    assert list(map(heading, [load(path), loads(path.read_bytes()), *load_all(path)])) == ["east"] * 3
    assert {file.name for file in tmp_path.iterdir()} == {"all.zip", "Drift.rule"}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_member_that_was_added_again_replaces_the_earlier_one(archive):
    path = archive({"one.rle": "o!", "Drift.rule": WEST})
    with zipfile.ZipFile(path, "a") as writer:
        writer.writestr("one.rle", PATTERN)
        writer.writestr("Drift.rule", EAST)
    assert [heading(load(path)), heading(load(path / "one.rle"))] == ["east", "east"]


@pytest.mark.parametrize("name", ["./a/one.rle", "/a/one.rle", "a//./one.rle", "../one.rle"])
def test_a_member_opens_by_its_name_even_once_that_is_tidied(archive, name):
    path = archive({name: "3o!", "two.rle": "o!"})
    assert load(f"{path}/{name}").population == load(Path(f"{path}/{name}")).population == 3


def test_a_rule_may_be_beside_the_zip(archive, tmp_path):
    (tmp_path / "Drift.rule").write_text(WEST)
    assert heading(load(archive({"one.rle": PATTERN, "README.txt": "3o!"}))) == "west"


def test_one_of_several_patterns_is_chosen_by_its_path(archive):
    path = archive({"e/one.rle": PATTERN, "e/Drift.rule": EAST, "w\\one.rle": PATTERN, "w\\Drift.rule": WEST})
    with pytest.raises(FormatError, match=r"2 patterns: 'e/one.rle', 'w/one.rle'; add '/'") as raised:
        load(path)
    assert [heading(load(path / name)) for name in raised.value.members] == ["east", "west"]
    assert list(map(heading, load_all(path))) == ["east", "west"]
    assert list(map(heading, load_all(path / "w/one.rle"))) == ["west"]
    with pytest.raises(FormatError, match=r"no file 'two.rle', but it has 'e/one.rle'"):
        load(path / "two.rle")


def test_a_zip_with_no_pattern_file_says_what_it_has(archive):
    path = archive({"row.txt": "3o!", "Drift.rule": EAST})
    with pytest.raises(FormatError, match=r"no pattern file .*'row.txt', 'Drift.rule'"):
        load(path)
    assert load(path / "row.txt").population == 3


def test_a_zip_of_rules_alone_has_no_patterns():
    with pytest.raises(FormatError, match=r"no pattern file .*'Drift.rule'"):
        loads_all(zipped({"Drift.rule": EAST}))


def test_messages_name_the_member(archive):
    with pytest.raises(RuleError, match=r"all\.zip: one\.rle: line 1: r/Drift\.rule, line 14: "):
        load(archive({"one.rle": PATTERN, "r/Drift.rule": EAST.replace("a,b,c,b", "a,b")}))
    with pytest.warns(HashlifeWarning, match=r"all\.zip: \\x1b\.rle: there are 2 patterns"):
        load(archive({"\x1b.rle": "3o!\n2o$2o!"}))


@pytest.mark.parametrize("read", [loads, loads_all])
def test_a_zip_that_unpacks_to_too_much_is_refused(monkeypatch, read):
    monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", 2**20)
    with pytest.raises(LimitError, match=r"1 MiB.*zip"):
        read(zipped({"one.rle": "o!", "a.rule": " " * 2**19, "b.rule": " " * 2**19}))


def test_gzipped_members_count_towards_the_limit_together(monkeypatch):
    monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", 2**20)
    with pytest.raises(LimitError, match=r"1 MiB.*zip"):
        loads_all(zipped({f"{name}.rle.gz": gzip.compress(b"b" * 2**19 + b"o!") for name in "abc"}))


def test_a_long_rule_file_is_refused_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr("hashlife.rules._places.MAX_RULE_FILE_BYTES", len(EAST) - 1)
    data = zipped({"one.rle": PATTERN, "Drift.rule": EAST})
    with pytest.raises(LimitError, match=r"Drift\.rule: a rule file can be at most"):
        loads(data[:100] + bytes(20) + data[120:])  # its data is damaged, which unpacking would find

from pathlib import Path

from hashlife import bundled_names


def test_each_pattern_has_a_line(cli):
    lines = cli("patterns").out.splitlines()
    assert [line.split()[0] for line in lines] == bundled_names()
    assert "smallest spaceship" in lines[0]


def test_json_describes_the_bundled_pattern_even_if_a_file_has_its_name(cli):
    Path("gosper").write_text("3o!")
    rows = {row["name"]: row for row in cli("patterns --json").json["patterns"]}
    assert (rows["gosper"]["author"], rows["gosper"]["population"]) == ("Bill Gosper", 36)
    assert (rows["block"]["author"], rows["replicator"]["rule"]) == (None, "B36/S23")

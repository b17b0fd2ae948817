import pytest
from rule_samples import EAST

from hashlife import Engine, Pattern, RuleError, loads
from hashlife.player.recovery._texts import pattern_of, text_of


def test_a_keyframe_with_cells_outside_its_grid_is_refused_rather_than_cropped():
    with pytest.raises(RuleError, match="outside"):
        pattern_of("x = 8, y = 1, rule = B3/S23:T4,4\n8o!", Engine())


def test_marks_are_kept():
    pattern = loads("ABCDE!", rule="LifeHistory")
    assert pattern_of(text_of(pattern), pattern.engine) == pattern


@pytest.mark.parametrize("max_bytes", [2**20, 1000])
def test_a_rule_outlasts_its_file_even_if_that_was_gollys(tmp_path, monkeypatch, max_bytes):
    (file := tmp_path / "Drift.rule").write_text(EAST)
    monkeypatch.setattr("hashlife.rules._finding.gollys_own_folders", lambda: [str(tmp_path)])
    monkeypatch.setattr("hashlife.formats.scanning._decoding.MAX_FILE_BYTES", max_bytes)
    pattern = Pattern.soup(64, 64, "Drift", seed=1)
    text = text_of(pattern)
    file.unlink()
    assert pattern_of(text, pattern.engine) == pattern

import pytest

from hashlife import Engine, RuleError
from hashlife.player.recovery._texts import pattern_of


def test_a_keyframe_with_cells_outside_its_grid_is_refused_rather_than_cropped():
    with pytest.raises(RuleError, match="outside"):
        pattern_of("x = 8, y = 1, rule = B3/S23:T4,4\n8o!", Engine())

import pytest

from hashlife import load
from hashlife.runs._saving import rescue


@pytest.mark.parametrize(
    ("name", "spare"), [("far.lif", "far.mc"), ("far.lif.gz", "far.mc.gz"), ("far", "far.mc")]
)
def test_a_result_is_kept_under_a_name_like_the_one_that_failed(tmp_path, name, spare):
    error = rescue(load("glider"), str(tmp_path / name), "it is too large")
    assert [path.name for path in tmp_path.iterdir()] == [spare]
    assert str(error).endswith(spare)
    assert load(tmp_path / spare) == load("glider")

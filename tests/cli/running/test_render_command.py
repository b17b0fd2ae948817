import pytest
from PIL import Image

from hashlife._support.numbers import parse_coordinate
from hashlife.picture import Theme


def test_a_region_at_negative_coordinates(cli):
    line = "render - -g 4e20 --region -1e20-1,-10^20,5,4 --cell-size 2 --theme light -o a.png"
    assert cli(line, b"3o$o$bo!") == (0, "", "")
    with Image.open("a.png") as image:
        assert image.size == (10, 8)
        assert (5 * 4, Theme.light().cell) in image.convert("RGB").getcolors()


@pytest.mark.parametrize(("text", "value"), [("-2^4+1", -15), ("3-5", -2), ("-1e+2", -100), ("-1+4", 3)])
def test_coordinates(text, value):
    assert parse_coordinate(text) == value


def test_follow(cli):
    assert cli("render lwss --follow -o a.gif").status == 0
    with Image.open("a.gif") as image:
        assert image.n_frames == 4


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("", 2, "--output"),
        ("-o a.png --region 1,2,3", 2, "X,Y,WIDTH,HEIGHT"),
        ("-o a.png --region a,2,3,4", 2, "'a' is not a whole number"),
        ("-o a.png --region 1,2,-3,4", 2, "negative"),
        ("-o a.bmp", 1, ".png or .svg or .gif"),
        ("-o a.png --doubling", 1, "only a .gif"),
        ("-o a.png -g 2^100 --cell-size 1", 1, "beyond the limit"),
    ],
)
def test_refusals(cli, tmp_path, options, status, cause):
    result = cli(f"render gosper {options}")
    assert result.status == status
    assert cause in result.err
    assert not list(tmp_path.iterdir())

"""Every cell in view lights a spot, wherever the camera is."""

from fractions import Fraction

from hashlife_terminal.drawing._cells import Picture
from hypothesis import given, strategies as st

from hashlife import Pattern
from hashlife.picture import Theme
from hashlife.player import Camera

offsets = st.fractions(-8, 8, max_denominator=50)


@given(st.integers(-(2**80), 2**80), offsets, offsets, st.floats(-4, 70))
def test_a_lone_cell_near_the_middle_is_drawn_once(far, right, down, scale_log2):
    pixel = Fraction(2**scale_log2)
    camera = Camera(width=160, height=160, x=far + right * pixel, y=down * pixel - far, scale_log2=scale_log2)
    picture = Picture(camera, Theme(), 20, 10)
    picture.add_cells(Pattern([(far, -far)]))
    text = "".join(span.text for line in picture.lines(has_color=True) for span in line)
    assert len(text) == 200
    assert 1 <= len(text.replace(" ", "")) <= 4


def test_dying_cells_have_their_own_colour():
    picture = Picture(Camera(width=64, height=64), Theme(), 8, 4)
    picture.add_cells(Pattern({(0, 0): 1, (1, 0): 2}, "/2/3"))
    lit = [span.color for line in picture.lines(has_color=True) for span in line if span.text != " "]
    assert lit == [Theme().cell] * 2 + [Theme().dying] * 2

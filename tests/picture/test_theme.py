import numpy as np
import pytest

from hashlife import Pattern, Rect
from hashlife.picture import Theme, rasterize

themes = pytest.mark.parametrize("theme", [Theme.dark(), Theme.light()], ids=["dark", "light"])


def contrast(*colors):
    """The contrast ratio as WCAG 2 defines it."""
    channels = np.array(colors) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ (0.2126, 0.7152, 0.0722))
    return (lighter + 0.05) / (darker + 0.05)


@themes
def test_text_and_cells_are_legible(theme):
    for color in (theme.text, theme.muted, theme.accent, theme.warning):
        assert contrast(color, theme.panel) >= 4.5
    for color in (theme.cell, theme.sparse, theme.dying):
        assert contrast(color, theme.background) >= 3


@themes
@pytest.mark.parametrize("states", [2, 3, 4, 25])
def test_each_state_has_its_own_colour(theme, states):
    pattern = Pattern.from_array(np.arange(states)[np.newaxis], rule=f"B2/S/C{states}")
    raster = rasterize(pattern, Rect(0, 0, states, 1))
    colors = [tuple(color) for color in theme.palette(raster)[raster.values][0].tolist()]
    assert colors[:3] == [theme.background, theme.cell, theme.dying][:states]
    assert len(set(colors)) == states


def test_colours_may_come_from_an_image():
    theme = Theme(dying=tuple(np.array([200, 100, 0], np.uint8)), faded=(0, 0, 100))
    assert theme.state_colors(np.uint8(5))[2:] == [(200, 100, 0), (100, 50, 50), (0, 0, 100)]

"""A rule's own colours, on either theme and at any scale."""

import base64
import io
import itertools
import math
import re

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import Engine, Pattern, Rect, Rule
from hashlife.picture import Theme, rasterize

themes = pytest.mark.parametrize("theme", [Theme.dark(), Theme.light()], ids=["dark", "light"])
BLACK, WHITE, RED, NAVY, GREY = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 128), (48, 48, 48)
MANY = {state: (64 + state // 16 * 8, 150, 64 + state % 16 * 8) for state in range(1, 256)}


@pytest.fixture
def colored(tmp_path):
    """`colored({1: RED})` is a rule with those colours, under which nothing changes."""

    def make(colors):
        settings = f"n_states:{max(colors) + 1}\nneighborhood:oneDimensional\nsymmetries:none"
        lines = "".join(f"{state} {red} {green} {blue}\n" for state, (red, green, blue) in colors.items())
        (tmp_path / "Still.rule").write_text(f"@RULE Still\n@TABLE\n{settings}\n@COLORS\n{lines}")
        return Rule.load(tmp_path / "Still.rule")

    return make


def seen(pattern, rect, scale_log2, theme, **options):
    raster = rasterize(pattern, rect, scale_log2=scale_log2, **options)
    return theme.palette(raster)[raster.values]


def test_colours_made_for_a_dark_ground_stay_as_they_are_on_one(colored):
    colors = {0: GREY, 1: WHITE, 2: RED, 3: NAVY}
    assert Theme.dark().rule_colors(colored(colors)) == list(colors.values())


def test_a_ground_is_the_rules_only_on_the_theme_that_is_like_it(colored):
    dark, light = Theme.dark(), Theme.light()
    on_grey, on_cream = colored({0: GREY, 1: RED}), colored({0: (255, 250, 230), 1: RED})
    assert (dark.for_rule(on_grey).background, light.for_rule(on_grey)) == (GREY, light)
    assert (light.for_rule(on_cream).background, dark.for_rule(on_cream)) == ((255, 250, 230), dark)
    assert sum(dark.for_rule(on_grey).grid) > sum(GREY)


def test_white_and_black_change_places_when_the_ground_does(colored):
    assert Theme.light().rule_colors(colored({1: WHITE, 2: RED}))[1:] == [BLACK, RED]
    assert Theme.dark().rule_colors(colored({0: WHITE, 1: BLACK, 2: RED}))[1:] == [WHITE, RED]


def test_a_trail_stays_fainter_than_the_live_cells_on_white(colored):
    _, live, trail = Theme.light().rule_colors(colored({1: (0, 255, 0), 2: NAVY}))
    assert (np.argmax(live), np.argmax(trail)) == (1, 2)
    assert min(trail) > max(live)


@themes
@pytest.mark.parametrize("ground", [BLACK, WHITE, GREY, (128, 128, 128), (0, 0, 255)])
def test_no_state_is_lost_on_the_ground_at_any_scale(colored, theme, ground):
    colors = [*itertools.product((0, 40, 128, 225, 255), repeat=3), theme.background]
    rule = colored({0: ground} | dict(enumerate(colors, 1)))
    pattern = Pattern({(32 * state, 1): state for state in range(1, rule.states)}, rule)
    for scale_log2 in 0, 4:
        row = seen(pattern, Rect(0, 1, 32 * rule.states, 1), scale_log2, theme)[
            0, :: 32 >> scale_log2
        ].tolist()
        assert min(math.dist(color, row[0]) for color in row[1:]) >= 60


@pytest.mark.parametrize("states", [2, 4, 30, 128, 255, 256])
def test_from_afar_a_full_block_has_the_colour_of_its_state(colored, states):
    colors = dict(itertools.islice(MANY.items(), states - 1))
    pattern = Pattern.from_array(np.arange(states).repeat(4)[np.newaxis].repeat(4, 0), colored(colors), y=1)
    row = seen(pattern, Rect(0, 1, 4 * states, 4), 2, Theme(), glow=True)[0].tolist()
    assert list(map(tuple, row)) == [Theme().background, *colors.values()]


def test_from_afar_a_sparse_block_is_fainter_and_glows(colored):
    rule = colored({0: BLACK, 1: RED, 2: RED})
    pixels = seen(Pattern({(70, 70): 2}, rule), Rect(0, 1, 192, 192), 6, Theme(), glow=True)
    assert not pixels[..., 1:].any()
    assert 0 < pixels[0, 0, 0] < 120 < pixels[1, 1, 0] < 255


@pytest.mark.parametrize("method", ["tree", "tiles"])
@pytest.mark.parametrize("scale_log2", range(1, 9))
def test_from_afar_a_block_shows_a_state_that_it_holds_and_marks_hide_no_live_cell(method, scale_log2):
    random, side = np.random.default_rng(scale_log2), 1 << scale_log2
    states = np.zeros((512, 512), np.uint8)
    states[:400] = random.choice([0, 2, 4], (400, 512))
    for x, y in random.integers(0, 63, (5, 2)) * 8:
        states[y : y + 2, x : x + 2] = 5 if x & 8 else 1  # blocks, which stay as they are
    pattern = Pattern.from_array(states, "LifeHistory", y=1, engine=Engine(method=method)).advance(6)
    theme = Theme(background=BLACK)
    hues = np.array(theme.rule_colors(pattern.rule)[1:], float)
    hues /= np.linalg.norm(hues, axis=1, keepdims=True)
    pixels = seen(pattern, Rect(0, 1, 512, 512), scale_log2, theme)
    shown = np.where(pixels.any(axis=2), (pixels @ hues.T).argmax(axis=2) + 1, 0)
    blocks = states.reshape(512 // side, side, 512 // side, side)
    assert (blocks == shown[:, None, :, None]).any(axis=(1, 3)).all()
    assert np.array_equal(shown > 0, blocks.any(axis=(1, 3)))
    assert np.array_equal(shown & 1, (blocks & 1).any(axis=(1, 3)))


def test_a_cell_keeps_its_colour_from_any_distance(colored):
    pattern = Pattern({(3, 3): 2}, colored({0: BLACK, 1: RED, 2: (0, 255, 0)}))
    assert (seen(pattern, Rect(3, 3, 1, 1), 5000, Theme())[0, 0] > 0).tolist() == [False, True, False]


@pytest.mark.parametrize("suffix", ["png", "gif", "svg"])
def test_a_rendered_picture_has_all_256_colours(colored, tmp_path, suffix):
    colors, path = {0: GREY} | MANY, tmp_path / f"all.{suffix}"
    pattern = Pattern.from_array(np.arange(256).reshape(16, 16), colored(colors))
    hashlife.render(pattern, path, region=Rect(0, 0, 16, 16), cell_size=8)
    if suffix == "svg":
        drawn = [tuple(bytes.fromhex(text)) for text in re.findall(r'fill="#(\w+)"', path.read_text())]
    else:
        with Image.open(path) as image:
            drawn = list(map(tuple, np.asarray(image.convert("RGB"))[4::8, 4::8].reshape(-1, 3).tolist()))
    assert drawn == list(colors.values())


def test_a_notebook_shows_the_colours(colored):
    bundle = Pattern({(0, 0): 2}, colored({0: GREY, 1: WHITE, 2: RED}))._repr_mimebundle_()
    with Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))) as image:
        assert {GREY, RED} <= {color for _, color in image.convert("RGB").getcolors()}


def test_a_gif_follows_the_live_cells_of_a_marked_spaceship(tmp_path):
    hashlife.render(hashlife.load("glider").replace(rule="LifeHistory"), tmp_path / "ship.gif", follow=True)
    with Image.open(tmp_path / "ship.gif") as image:
        assert image.n_frames == 4

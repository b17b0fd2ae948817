import pytest

RIGHT, DOWN, ESCAPE = "\x1b[C", "\x1b[B", "\x1b"
MOUSE_ON, MOUSE_OFF = b"\x1b[?1002h", b"\x1b[?1002l"
RULE = """@RULE Named
@TABLE
n_states:256
neighborhood:oneDimensional
symmetries:none
@COLORS
2 255 0 0
3 0 255 0
@NAMES
2 red
3 gr\x1b[2Jeen
255 \N{CJK UNIFIED IDEOGRAPH-6700}\N{CJK UNIFIED IDEOGRAPH-5F8C} and a name too long to be shown whole
"""


@pytest.fixture
def console(start, tmp_path):
    """A terminal with one red cell in the middle, and the palette open."""
    (tmp_path / "one.rle").write_text(f"x = 1, y = 1, rule = Named\nB!\n{RULE}", "utf-8")
    console = start(str(tmp_path / "one.rle"), COLORTERM="truecolor")
    console.until("Population 1 ")
    console.type("P")
    console.until("256 states")
    return console


def places_of(console, color):
    """The characters to the left of the palette that have this colour."""
    lines = console.screen.buffer
    return [(x, y) for y in range(1, 22) for x in range(48) if color in (lines[y][x].fg, lines[y][x].bg)]


def test_the_palette_has_names_as_plain_text_and_scrolls_to_the_state_for_drawing(console):
    console.until("[2Jeen")
    console.type("S")
    console.until(lambda: ">██ 255 \N{CJK UNIFIED IDEOGRAPH-6700}" in console.text and "…" in console.text)


def test_the_arrows_move_a_cell_at_a_time_and_a_key_draws(console):
    console.type(f"u3\r{RIGHT}{RIGHT}.")
    console.until("Population 2 ")
    console.until(lambda: places_of(console, "00ff00"))
    (red, row), (green, green_row) = (min(places_of(console, color)) for color in ("ff0000", "00ff00"))
    assert (green - red, green_row) == (2 * 2, row)


def test_the_arrows_nudge_a_selection_rather_than_the_cursor(console):
    console.after("a", "Selection 1x1")
    column, row = min(places_of(console, "ff0000"))
    console.after(RIGHT, lambda: min(places_of(console, "ff0000"), default=None) == (column + 2, row))
    assert "*" in console.screen.display[0]


def test_the_mouse_chooses_a_state_and_draws_where_it_points(console):
    console.until(lambda: MOUSE_ON in console.output)
    console.mouse(0, (70, 2 + 3))
    console.until("Drawing state 3")
    console.mouse(0, (10, 15))
    console.until(lambda: (10, 15) in places_of(console, "00ff00"))
    console.mouse(0, (10, 4), (18, 4))
    console.until("Population 7 ")


@pytest.mark.parametrize("keys", [ESCAPE, "\x03"])
def test_the_terminal_gets_its_mouse_back(console, keys):
    console.until(lambda: MOUSE_ON in console.output)
    console.type(keys)
    console.until(lambda: MOUSE_OFF in console.output)

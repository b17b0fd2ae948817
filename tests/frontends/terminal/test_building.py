"""Steps, selections, pastes, the look-ahead and tabs."""

import base64
import re

from life_facts import GLIDER, live_cells

import hashlife

RIGHT, SHIFT_DOWN, SHIFT_TAB, CTRL_SPACE = "\x1b[C", "\x1b[1;2B", "\x1b[Z", "\x00"
INSERT, SHIFT_DELETE, CTRL_PAGE_UP = "\x1b[2~", "\x1b[3;2~", "\x1b[5;5~"
F4, F5, F6 = "\x1bOS", "\x1b[15~", "\x1b[17~"
CTRL_S, CTRL_T, CTRL_W, CTRL_X = "\x13", "\x14", "\x17", "\x18"
MOUSE_ON, MOUSE_OFF = b"\x1b[?1002h", b"\x1b[?1002l"
WITH_CTRL = 16


def picture_places(console, is_wanted):
    """The characters of the picture in which some (red, green, blue) passes a test."""
    lines = console.screen.buffer
    return {
        (x, y)
        for y in range(1, 21)
        for x in range(80)
        for color in [lines[y][x].bg] + [lines[y][x].fg] * (lines[y][x].data != " ")
        if color != "default" and is_wanted(*bytes.fromhex(color))
    }


def live_places(console):
    return picture_places(console, lambda *color: min(color) > 200)


def test_the_step_and_a_huge_generation_are_shown_and_copied(start):
    console = start("glider")
    console.until("Step 2^0 ")
    console.after("^200\r", "Space Step 1  Tab Step 2^200")
    console.after("\t\t ", "Generation 2^201 + 1 ")
    console.after(SHIFT_TAB, "Generation 2^200 + 1 ")
    console.after("e", lambda: f"{2**200 + 1:,}" in "".join(console.text.split()))
    console.after("/copy generation\r", "Copied")
    assert b"\x1b]52;c;" + base64.b64encode(b"%d" % (2**200 + 1)) + b"\x07" in console.output


def test_a_selection_is_nudged_advanced_cut_and_pasted_by_keys(start, tmp_path):
    path = tmp_path / "glider.rle"
    path.write_text("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!")
    console = start(str(path), NO_COLOR="1")
    console.until("Q Quit")
    console.after("a", lambda: "Selection 3x3" in console.text and "·" in console.text)
    console.after(RIGHT + SHIFT_DOWN + CTRL_SPACE * 4, "glider.rle*")

    def is_saved_as_expected():
        console.type(CTRL_S)
        console.read(0.1)
        return set(hashlife.load(path).cells()) == {(x + 2, y + 11) for x, y in live_cells(GLIDER)}

    console.until(is_saved_as_expected)
    console.after(CTRL_X, "Generation 0  Population 0 ")
    console.after("v", "Paste 3x3  Mode or")
    console.after("M", "Mode copy")
    console.after("\r", "Population 5 ")
    console.after(f"{INSERT}block", "Enter inserts")
    console.after("\r", "Paste 2x2")
    console.after(f"{SHIFT_DOWN}\r", "Population 9 ")
    console.after(SHIFT_DELETE, "Population 4 ")


def test_the_mouse_selects_moves_and_draws_lines_until_it_is_given_back(start):
    console = start("block", COLORTERM="truecolor")
    console.until("Q Quit")
    block = live_places(console)
    column, row = min(block)
    row += console.screen.display[row][column] == "▄"  # A click is on a character's upper half.
    console.after(F4, lambda: MOUSE_ON in console.output)
    console.mouse(0, (column, row))
    console.until("Selection 2x2")
    console.type(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<32;{column + 11};{row + 1}M")
    console.until(lambda: not live_places(console))  # It is lifted, and has the colour of a paste.
    console.type(f"\x1b[<0;{column + 11};{row + 1}m")
    console.until(lambda: live_places(console) == {(x + 10, y) for x, y in block})
    console.mouse(WITH_CTRL, (column + 18, row + 3))
    console.until("Selection 5x4")
    console.type(F6)
    console.mouse(0, (10, 3), (12, 8), (22, 3))
    console.until("Population 11 ")
    # Held at the edge, a drag scrolls, and selects more than the 40 cells that the screen is wide.
    console.type(f"{F4}\x1b[<0;70;18M\x1b[<32;1;18M")
    console.until(lambda: re.search(r"Selection ([5-9]\d|\d{3,})x1 ", console.text))
    console.type("\x1b[<0;1;18m")
    console.after(F5, lambda: MOUSE_OFF in console.output)


def test_the_look_ahead_and_the_envelope_are_drawn_in_green(start):
    def green(least, most):
        return picture_places(console, lambda red, green, blue: least <= green - max(red, blue) < most)

    console = start("block", COLORTERM="truecolor")
    console.until("Q Quit")
    console.after("Oglider\r", "Paste 3x3")
    console.after("\x1b[1;2DG16\r", "Ahead 16: population 9")
    glider = picture_places(console, lambda red, green, blue: blue - red > 100)
    assert len({x for x, _ in glider}) == 2 * 3
    console.until(lambda: green(50, 255) == {(x + 2 * 4, y + 4) for x, y in glider})
    assert not green(10, 50)
    console.after("N", lambda: green(10, 50))
    console.escape("Paste")
    console.until(lambda: "4 cells used" in console.text and not green(10, 255))


def test_the_title_lists_the_tabs_and_keeps_the_one_on_show_in_view(start):
    def title_has(text):
        return lambda: text in console.screen.display[0]

    console = start("glider", size=(40, 12))
    console.until(title_has(" Glider "))
    console.after(f"x{CTRL_T}oblock\r", title_has("Glider* [Block]"))
    console.after(CTRL_PAGE_UP, title_has("[Glider*] Block"))
    console.after("}" + CTRL_T * 4, title_has("6/6  Untitled [Untitled]"))
    console.after("}", title_has("1/6 [Glider*] Block"))
    console.after(CTRL_W * 5, lambda: "[" not in console.screen.display[0])

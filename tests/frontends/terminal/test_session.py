import signal

import pytest
from life_facts import GLIDER, GOSPER_GUN, live_cells

LEFT, DOWN, ESCAPE = "\x1b[D", "\x1b[B", "\x1b"


def at_origin(spots):
    left, top = min((x for x, _ in spots), default=0), min((y for _, y in spots), default=0)
    return {(x - left, y - top) for x, y in spots}


def magnified(array, times):
    return live_cells(array.repeat(times, 0).repeat(times, 1))


def test_keys_step_jump_and_reset(start):
    console = start("gosper")
    console.until("Generation 0 ")
    for keys, generation in [("   ", "3"), ("\x7f", "2"), ("g1e12\r", "1,000,000,000,000"), ("\x12", "0")]:
        console.type(keys)
        console.until(f"Generation {generation} ")


def test_running_and_stopping(start):
    console = start("gosper")
    console.until("Enter Run")
    console.type("\r")
    console.until(lambda: "running" in console.text and "Generation 0 " not in console.text)
    console.type(ESCAPE)
    console.until("paused")


def test_the_cells_are_exact_in_half_blocks_and_in_dots_at_any_distance(start):
    console = start("glider -g 2^100")
    console.until(lambda: "1.267e+30" in console.text or "2^100" in console.text)
    console.type("f")
    console.until(lambda: at_origin(console.spots()) == magnified(GLIDER, 2))
    console.type("[[")
    console.until(lambda: at_origin(console.spots()) == live_cells(GLIDER) and "█" not in console.text)


def test_panning_moves_the_picture(start):
    console = start("gosper")
    console.until("Generation 0 ")
    console.type("[")
    console.until(lambda: at_origin(console.spots()) == live_cells(GOSPER_GUN))
    left, top = min(console.spots())
    console.type(LEFT)
    console.until(
        lambda: at_origin(console.spots()) == live_cells(GOSPER_GUN) and min(console.spots())[0] > left
    )
    assert min(console.spots())[1] == top


def test_it_follows_resizes_down_to_nothing_and_back(start):
    console = start("gosper")
    console.until("Q Quit")
    for columns, rows in [(40, 12), (1, 1), (3, 2), (120, 40)]:
        drawn = len(console.output)
        console.resize(columns, rows)
        console.until(lambda drawn=drawn: len(console.output) > drawn)
        if rows > 2:
            console.until(lambda: "Q Quit" in console.screen.display[-1])
    console.until(lambda: at_origin(console.spots()) == magnified(GOSPER_GUN, 2))


def test_a_wrapped_grid_has_a_border_stops_exactly_and_stays_open(start):
    console = start("50 12 L")
    console.until(lambda: "Generation 12 " in console.text and "paused" in console.text)
    ring = {(x, y) for x in range(52) for y in range(52) if {x, y} & {0, 51}}
    console.until(lambda: ring < at_origin(console.spots()))
    console.type("q")
    assert console.finish() == 0


def test_the_picker_filters_and_opens(start):
    console = start("")
    console.until("Gosper glider gun")
    console.type("queen b")  # a q that must not quit
    console.until("shuttles between two blocks")
    console.type("\r")
    console.until("Population 20 ")


def test_the_help_scrolls_to_its_end(start):
    console = start("glider", size=(50, 12))
    console.until("H Help")
    console.type("h")
    console.until("Up/Down Scroll")
    console.after(DOWN * 300, "Add a command")


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x11", 0), ("\x03", 130), ("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)],
)
def test_the_terminal_is_restored_however_a_long_jump_is_left(start, ending, status):
    console = start("acorn --rule B2/S -g 2^40 --memory 512M")
    console.until("working")
    assert not console.is_restored
    if ending.startswith("SIG"):
        console.process.send_signal(signal.Signals[ending])
    else:
        console.type(ending)
    assert console.finish() == status
    assert console.is_restored
    assert b"Traceback" not in console.output


def test_the_terminal_is_restored_before_a_crash_is_reported(start):
    console = start("glider", prelude="from hashlife.player import Player; Player.press = lambda *_: 1 / 0")
    console.until("Generation 0 ")
    console.type(" ")
    assert console.finish() == 1
    assert console.is_restored
    assert b"'terminal' failed: ZeroDivisionError" in console.output.rpartition(b"\x1b[?1049l")[2]


def test_a_piped_patterns_escapes_stay_text_and_the_keyboard_still_works(start):
    console = start("-", piped="#N a\x1b]0;title\x07b\n#C 日本\x1b[2Jc\x9b31m\n3o!")
    console.until("Population 3 ")
    console.type("i")
    console.until("[2Jc")
    assert "]0;title" in console.text
    assert console.screen.title == ""
    assert "\x9b".encode() not in console.output


def test_a_plain_terminal_gets_ascii_and_no_colour(start):
    console = start("gosper", PYTHONIOENCODING="ascii", NO_COLOR="1")
    console.until("Q Quit")
    assert "##" in console.text
    assert b"38;5" not in console.output


def test_a_dumb_terminal_gets_one_frame(start):
    console = start("glider -g 4", TERM="dumb")
    assert console.finish() == 0
    assert console.output == b".O.\r\n..O\r\nOOO\r\nGlider - generation 4, population 5\r\n"


def test_identifying_and_following(start):
    console = start("glider")
    console.until("Generation 0 ")
    console.type("w")
    console.until("Speed: c/4 diagonal")
    console.type("j")
    console.until("Following")


def test_a_pattern_with_no_name_has_its_files(start, tmp_path):
    path = tmp_path / "mygun.rle"
    path.write_text("x = 3, y = 3\nbo$2bo$3o!")
    console = start(str(path))
    console.until("mygun")
    console.type("x")
    console.until(lambda: "*" in console.screen.display[0])


def test_a_message_or_a_hint_that_is_wider_than_the_screen_is_shown_whole(start, tmp_path):
    def shows(words):
        return lambda: words in " ".join(console.text.split())

    path = tmp_path / "two.rle"
    path.write_text("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n")
    console = start(str(path), size=(60, 24))
    console.until(shows("there are 2 patterns, and only the one at line 1 was read"))
    assert "two.rle" in console.screen.display[0]
    assert "Population 3 " in console.text
    console.type("\x13\r")
    console.until(
        shows("What was left out on opening it would be lost. Enter replaces it, and Esc keeps it.")
    )

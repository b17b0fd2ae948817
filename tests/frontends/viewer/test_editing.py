import contextlib
import signal
import subprocess

import numpy as np
import pytest
from frontends.viewer.screen import PICTURE, THEME, button, cells, corners, has_message, showing, where
from life_facts import GLIDER, GOSPER_GUN
from rule_samples import EAST, PATTERN

import hashlife


@pytest.fixture
def xclip(need_program):
    return [need_program("xclip"), "-selection", "clipboard"]


@contextlib.contextmanager
def clipboard_holding(data, window, xclip):
    """Yields the process that owns the clipboard."""
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*xclip, "-quiet"], env=window.environment, **streams) as owner:
        try:
            owner.stdin.write(data)
            owner.stdin.close()
            window.expect(lambda: read_clipboard(window, xclip) == data, bool)
            yield owner
        finally:
            owner.kill()


def read_clipboard(window, xclip):
    return subprocess.run([*xclip, "-o"], env=window.environment, capture_output=True, timeout=20).stdout


def preview_near(x, y):
    return lambda pixels: (pixels[y - 48 : y + 48, x - 48 : x + 48, 2] > 200).sum() > 5 * 15 * 15


def test_drawing_erasing_undo_and_redo(open_window):
    window = open_window("glider")
    (left, top), _ = corners(window.expect_pixels(showing(GLIDER)))
    drawn = np.vstack([GLIDER, [0, 0, 0], [1, 1, 1]])
    window.click(button("Draw"))
    window.drag((left + 1, top + 4 * 16 + 1), (left + 2 * 16 + 13, top + 4 * 16 + 13))
    window.expect_pixels(showing(drawn))
    window.click(button("Erase"))
    window.click((left + 16 + 8, top + 4 * 16 + 8))
    erased = np.vstack([GLIDER, [0, 0, 0], [1, 0, 1]])
    window.expect_pixels(showing(erased))
    window.click(button("Undo"))
    window.expect_pixels(showing(drawn))
    window.xdotool("key ctrl+z")
    window.expect_pixels(showing(GLIDER))
    window.xdotool("key shift+z ctrl+shift+z")
    window.expect_pixels(showing(erased))


def test_a_selection_is_copied_as_rle_and_deleted(open_window, xclip):
    window = open_window("gosper")
    (left, top), _ = corners(window.expect_pixels(showing(GOSPER_GUN)))
    window.xdotool("key F4")
    window.drag((left + 8, top + 8), (left + 3 * 16, top + 8 * 16))
    window.xdotool("key ctrl+c Delete k")
    window.expect_pixels(showing(GOSPER_GUN[:, 10:]))
    assert hashlife.loads(read_clipboard(window, xclip).decode()).to_array().tolist() == [[1, 1], [1, 1]]


def test_a_copied_rule_reaches_another_program_whole(open_window, xclip, tmp_path):
    name = "\N{GREEK SMALL LETTER ALPHA}" * 9
    (path := tmp_path / "named.rle").write_text(f"{PATTERN}{EAST}@NAMES\n1 {name}\n2 last\n", "utf-8")
    window = open_window(str(path))
    window.xdotool("key a ctrl+c")
    window.expect(lambda: read_clipboard(window, xclip), lambda text: f"1 {name}\n2 last\n".encode() in text)


def test_a_paste_follows_the_pointer_until_it_is_placed(open_window, xclip):
    window = open_window("glider")
    window.xdotool("key ctrl+n mousemove 300 300")
    window.expect_pixels(lambda pixels: not cells(pixels).size)
    # So long a text crosses in pieces.
    data = "#C Größe 𝄞\n".encode() + (b"#C " + b"x" * 997 + b"\n") * 5000 + b"x = 3, y = 3\nbo$2bo$3o!"
    with clipboard_holding(data, window, xclip):
        window.xdotool("key ctrl+v")
        window.expect_pixels(preview_near(300, 300))
    window.xdotool("mousemove 900 500 key x")
    assert not cells(window.expect_pixels(preview_near(900, 500))).size
    window.xdotool("click 1 key k")
    window.expect_pixels(showing(np.fliplr(GLIDER)))


def test_a_paste_after_a_dialog_is_at_the_pointer(open_window):
    window = open_window("glider")
    window.xdotool("key a ctrl+x k mousemove 900 200 key g")
    window.expect_pixels(lambda pixels: where(pixels[PICTURE], THEME.panel).sum() > 40_000)
    window.xdotool("mousemove 200 500 key --delay 0 Escape ctrl+v")
    window.expect_pixels(preview_near(200, 500))


@pytest.mark.parametrize("is_managed", [True, False])
def test_the_clipboard_outlasts_full_screen_and_then_changes_hands(
    open_window, own_desktop, xclip, is_managed
):
    window = open_window("glider", desktop=own_desktop(is_managed=is_managed))
    window.xdotool("key a ctrl+c k")
    copied = window.expect(lambda: read_clipboard(window, xclip), bool)
    window.xdotool("key F11")
    window.expect(window.whole_screen, lambda pixels: tuple(pixels[-1, -1]) == THEME.panel)
    assert read_clipboard(window, xclip) == copied
    with clipboard_holding(b"x = 2, y = 2\n2o$2o!", window, xclip):
        window.find()
        window.expect_frame()
        window.xdotool("key ctrl+shift+o")
        window.expect(window.title, lambda title: "Glider" not in title)
    window.expect_pixels(showing(np.ones((2, 2))))


def test_a_bad_paste_or_a_hung_clipboard_is_a_message(open_window, xclip):
    window = open_window("glider")
    with clipboard_holding(b"x = 3, y = 3\n\xff\xfe what?", window, xclip) as owner:
        window.xdotool("key ctrl+v")
        window.expect_pixels(has_message)
        window.xdotool("key f")
        window.expect_pixels(lambda pixels: not has_message(pixels))
        owner.send_signal(signal.SIGSTOP)
        window.xdotool("key ctrl+v")
        window.expect_pixels(lambda pixels: has_message(pixels) and showing(GLIDER)(pixels))


def test_unsaved_edits_are_offered_at_the_next_start(open_window):
    window = open_window("glider")
    window.xdotool("key a x k")
    window.expect_pixels(showing(np.fliplr(GLIDER)))
    window.quit()
    window = open_window("gosper")
    pixels = window.expect_pixels(lambda pixels: where(pixels[PICTURE][:60], THEME.panel).sum() > 5000)
    right = np.nonzero(where(pixels[100:102], THEME.panel).any(axis=0))[0].max()
    window.click((right - 105, 114))
    window.expect_pixels(showing(np.fliplr(GLIDER)))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_even_the_edits_that_were_not_yet_written(open_window, name):
    number = signal.Signals[name]
    never_in_passing = (
        "from hashlife.player.recovery._autosave import Autosave; Autosave.update = lambda self: None"
    )
    window = open_window("glider", prelude=never_in_passing)
    window.expect_pixels(showing(GLIDER))
    window.xdotool("key x")
    window.expect_pixels(showing(GLIDER[:, ::-1]))
    window.process.send_signal(number)
    assert window.process.wait(30) == 128 + number
    second = open_window("block")
    second.xdotool("key ctrl+e")
    second.expect_pixels(showing(GLIDER[:, ::-1]))

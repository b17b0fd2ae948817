import contextlib
import ctypes
import signal
import subprocess

import numpy as np
import pytest
from frontends.viewer.screen import PICTURE, THEME, button, cells, corners, showing, where
from life_facts import GLIDER, GOSPER_GUN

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


def has_message(pixels):
    return where(pixels[PICTURE][-100:], THEME.warning).sum() > 200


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


def test_a_paste_follows_the_pointer_until_it_is_placed(open_window, xclip):
    def preview_near(x, y):
        return lambda pixels: (pixels[y - 48 : y + 48, x - 48 : x + 48, 2] > 200).sum() > 5 * 15 * 15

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
    right = np.nonzero(where(pixels[70:72], THEME.panel).any(axis=0))[0].max()
    window.click((right - 105, 84))
    window.expect_pixels(showing(np.fliplr(GLIDER)))


def drop(window, path):
    """Play the file manager's part in XDND, offering one type, which goes in the event itself."""
    from pyglet.libs.x11 import xlib

    display = xlib.XOpenDisplay(window.desktop.display.encode())
    source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def send(name, *words):
        event = xlib.XEvent(type=xlib.ClientMessage)
        event.xclient.window, event.xclient.message_type = int(window.handle), atom(name)
        event.xclient.format, event.xclient.data.l[: 1 + len(words)] = 32, (source, *words)
        xlib.XSendEvent(display, int(window.handle), False, 0, ctypes.byref(event))

    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    send("XdndEnter", 5 << 24, atom("text/uri-list"))
    send("XdndPosition", 0, 400 << 16 | 300)
    send("XdndDrop")
    event = xlib.XEvent()
    window.expect(lambda: xlib.XCheckTypedEvent(display, xlib.SelectionRequest, ctypes.byref(event)), bool)
    request, uri = event.xselectionrequest, f"{path.as_uri()}\r\n".encode()
    data = (ctypes.c_ubyte * len(uri))(*uri)
    xlib.XChangeProperty(display, request.requestor, request.property, request.target, 8, 0, data, len(uri))
    answer = xlib.XEvent(type=xlib.SelectionNotify)
    for field in ("requestor", "selection", "target", "property"):
        setattr(answer.xselection, field, getattr(request, field))
    xlib.XSendEvent(display, request.requestor, False, 0, ctypes.byref(answer))
    window.expect(lambda: xlib.XSync(display, False) and window.title(), lambda title: "Gosper" not in title)
    xlib.XCloseDisplay(display)


def test_a_dropped_file_opens(open_window, tmp_path):
    path = tmp_path / "my glïder.rle"
    path.write_text("x = 3, y = 3\nbo$2bo$3o!")
    window = open_window("gosper")
    window.expect_pixels(showing(GOSPER_GUN))
    drop(window, path)
    window.expect_pixels(showing(GLIDER))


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

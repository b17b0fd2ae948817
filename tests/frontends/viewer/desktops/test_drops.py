"""Things dragged onto the window, with the test playing the other program's part in XDND."""

import ctypes
import os

from frontends.viewer.screen import has_message, showing
from life_facts import GLIDER, GOSPER_GUN

URIS = "text/uri-list"


def drop(window, types, data=None):
    """Whether the window says that it took a drop of these types. With no `data`, the source gives none."""
    from pyglet.libs.x11 import xlib

    display = xlib.XOpenDisplay(window.desktop.display.encode())
    source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
    event = xlib.XEvent()

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def send(name, *words):
        message = xlib.XEvent(type=xlib.ClientMessage)
        message.xclient.window, message.xclient.message_type = int(window.handle), atom(name)
        message.xclient.format, message.xclient.data.l[: 1 + len(words)] = 32, (source, *words)
        xlib.XSendEvent(display, int(window.handle), False, 0, ctypes.byref(message))

    def receive(kind):
        window.expect(lambda: xlib.XCheckTypedEvent(display, kind, ctypes.byref(event)), bool)

    def put(owner, name, kind, bits, items):
        pointer = ctypes.cast(items, ctypes.POINTER(ctypes.c_ubyte))
        xlib.XChangeProperty(display, owner, name, kind, bits, 0, pointer, len(items))

    atoms = (ctypes.c_ulong * len(types))(*map(atom, types))
    put(source, atom("XdndTypeList"), atom("ATOM"), 32, atoms)
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    send("XdndEnter", 5 << 24 | (len(types) > 3), *atoms[:3])
    send("XdndPosition", 0, 400 << 16 | 300)
    receive(xlib.ClientMessage)
    assert (event.xclient.message_type, event.xclient.data.l[1] & 1) == (atom("XdndStatus"), URIS in types)
    send("XdndDrop")
    if URIS in types:
        receive(xlib.SelectionRequest)
        request, answer = event.xselectionrequest, xlib.XEvent(type=xlib.SelectionNotify)
        for field in ("requestor", "selection", "target"):
            setattr(answer.xselection, field, getattr(request, field))
        if data is not None:
            put(request.requestor, request.property, request.target, 8, (ctypes.c_ubyte * len(data))(*data))
            answer.xselection.property = request.property
        xlib.XSendEvent(display, request.requestor, False, 0, ctypes.byref(answer))
    receive(xlib.ClientMessage)
    assert event.xclient.message_type == atom("XdndFinished")
    xlib.XCloseDisplay(display)
    return bool(event.xclient.data.l[1] & 1)


def test_a_dropped_file_opens(open_window, tmp_path):
    glider, block = tmp_path / "my glïder #1.rle", tmp_path / os.fsdecode(b"bl\xf6ck.rle")
    glider.write_text("x = 3, y = 3\nbo$2bo$3o!")
    block.write_text("x = 2, y = 2\n2o$2o!")
    window = open_window("gosper")
    assert drop(window, [URIS], f"{glider.as_uri()}\r\n".encode())
    window.expect_pixels(showing(GLIDER))
    uri = block.as_uri().replace("//", "//localhost")
    assert drop(window, ["a", "b", "c", URIS], f"# a comment\r\n{uri}\r\n\0".encode())
    window.expect_pixels(showing([[1, 1], [1, 1]]))


def test_several_dropped_files_open_in_a_tab_each(open_window, tmp_path):
    paths = [tmp_path / "glider.rle", tmp_path / "block.rle"]
    for path, cells in zip(paths, ["bo$2bo$3o!", "2o$2o!"], strict=True):
        path.write_text(cells)
    window = open_window("gosper")
    assert drop(window, [URIS], "".join(f"{path.as_uri()}\r\n" for path in paths).encode())
    window.expect_pixels(showing([[1, 1], [1, 1]]))
    window.xdotool("key ctrl+Tab")
    window.expect_pixels(showing(GLIDER))


def test_a_drop_that_is_no_file_is_a_message(open_window, tmp_path):
    path = tmp_path / "glider.rle"
    path.write_text("x = 3, y = 3\nbo$2bo$3o!")
    window = open_window("gosper")
    for types, data in [
        (["text/plain"], None),
        (["image/png", "image/bmp", "text/html", "text/plain"], None),
        ([URIS], f"https://example.org{path}\r\n".encode()),
        ([URIS], b"\xff\xfe http://[\r\n"),
        ([URIS], b""),
        ([URIS], None),
    ]:
        assert not drop(window, types, data)
        window.expect_pixels(lambda pixels: has_message(pixels) and showing(GOSPER_GUN)(pixels))
        window.xdotool("key k")
        window.expect_pixels(lambda pixels: not has_message(pixels))

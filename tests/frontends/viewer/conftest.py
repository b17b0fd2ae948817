"""A real window on an X server of its own, under a window manager.

It is driven by xdotool and seen through screenshots.
"""

import contextlib
import os
import re
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

ROOMY = "1400x900"  # A window of 1280 by 800 fits, with its frame.


def wait_for(look, condition=bool, *, check=lambda: None):
    """What `look` gives, once that meets `condition`."""
    deadline = time.monotonic() + 30
    while not condition(seen := look()):
        check()
        assert time.monotonic() < deadline, f"what was expected never came: {seen}"
        time.sleep(0.05)
    return seen


class Desktop:
    """An X server, and the tools that work on it."""

    def __init__(self, display):
        self.display = display

    @property
    def environment(self):
        return os.environ | {"DISPLAY": self.display}

    def run(self, *command):
        return subprocess.check_output(command, env=self.environment, text=True, timeout=60).strip()


class Window:
    """A viewer's process. Points and screenshots count from the top left of its window, inside the frame."""

    def __init__(self, desktop, home, arguments, prelude, variables):
        self.desktop, self.handle = desktop, None
        self.environment = desktop.environment | {"HASHLIFE_DATA_DIR": str(home)} | variables
        command = [sys.executable, "-c", f"{prelude}\nfrom hashlife.cli import view_main; view_main()"]
        command += arguments
        self.process = subprocess.Popen(
            command, env=self.environment, cwd=home, stderr=subprocess.PIPE, text=True
        )

    def find(self):
        def search():
            with contextlib.suppress(subprocess.CalledProcessError):
                return self.xdotool("search --onlyvisible --name generation")

        self.handle = self.expect(search, bool).split()[0]

    def focus(self):
        self.xdotool(f"windowfocus --sync {self.handle}")

    def area(self):
        """The window's left, top, width and height on the screen."""
        facts = self.desktop.run("xwininfo", "-id", self.handle)
        return tuple(map(int, re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", facts)))

    def click(self, point):
        self.xdotool(f"mousemove {point[0]} {point[1]} click 1")

    def drag(self, start, *points, button=1):
        moves = " ".join(f"mousemove {x} {y}" for x, y in points)
        self.xdotool(f"mousemove {start[0]} {start[1]} mousedown {button} {moves} mouseup {button}")

    def quit(self):
        self.xdotool("key ctrl+q")
        assert self.process.wait(30) == 0

    def xdotool(self, words):
        words = words.replace("mousemove", f"mousemove --window {self.handle}")
        return self.desktop.run("xdotool", *words.split())

    def whole_screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.desktop.display).convert("RGB"))

    def screenshot(self):
        left, top, width, height = self.area()
        return self.whole_screen()[top : top + height, left : left + width]

    def expect_pixels(self, condition):
        """Wait for a screenshot that meets `condition`, and return it."""
        return self.expect(self.screenshot, condition)

    def expect_frame(self):
        """Wait for a frame that fills the window. Until its first, a window may miss input."""
        self.expect_pixels(lambda pixels: pixels[-1, -1].any())

    def title(self):
        return self.xdotool(f"getwindowname {self.handle}")

    def expect_title(self, ending):
        self.expect(self.title, lambda title: title.endswith(ending))

    def expect(self, look, condition):
        def is_alive():
            assert self.process.poll() is None, self.process.stderr.read()

        return wait_for(look, condition, check=is_alive)


@contextlib.contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def start_desktop(need_program, tmp_path_factory):
    """`with start_desktop() as desktop` runs an X server, and openbox as it is installed."""
    if sys.platform != "linux":
        pytest.skip("X11 is tested only on Linux")

    @contextlib.contextmanager
    def start(size=ROOMY, *, is_managed=True):
        command = [need_program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24"]
        with contextlib.ExitStack() as stack:
            server = stack.enter_context(_running(command, stdout=subprocess.PIPE))
            desktop = Desktop(":" + server.stdout.readline().strip())
            if is_managed:
                home = tmp_path_factory.mktemp("openbox")
                settings = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(home))
                command = [need_program("openbox"), "--sm-disable", "--startup", "touch ready"]
                stack.enter_context(_running(command, env=desktop.environment | settings, cwd=home))
                wait_for((home / "ready").exists)
            yield desktop

    return start


@pytest.fixture(scope="module")
def desktop(start_desktop):
    with start_desktop() as desktop:
        yield desktop


@pytest.fixture
def own_desktop(start_desktop):
    """`own_desktop()` starts a desktop that this test may change as it likes."""
    with contextlib.ExitStack() as stack:
        yield lambda *size, **options: stack.enter_context(start_desktop(*size, **options))


@pytest.fixture
def open_window(request, own_desktop, need_program, tmp_path):
    """`open_window("glider")` starts a viewer. It asks for `own_desktop` so as to end before that does."""
    need_program("xdotool"), need_program("xwininfo")
    windows = []

    def start(*arguments, prelude="", desktop=None, is_touched=True, is_new_user=False, **variables):
        if not is_new_user:
            (tmp_path / "hint-seen").touch()
        window = Window(
            desktop or request.getfixturevalue("desktop"), tmp_path, arguments, prelude, variables
        )
        windows.append(window)
        window.find()
        if is_touched:
            window.expect_frame()
            window.focus()
            window.xdotool("mousemove 30 700")
        return window

    yield start
    for window in windows:
        window.process.kill()
    assert [window.process.communicate()[1] for window in windows] == [""] * len(windows)

"""A real window on an X server of its own, driven by xdotool and seen through screenshots."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab


class Window:
    def __init__(self, display, home, arguments, prelude):
        self.display = display
        self.environment = os.environ | {"DISPLAY": display, "HASHLIFE_DATA_DIR": str(home)}
        command = [sys.executable, "-c", f"{prelude}\nfrom hashlife.cli import view_main; view_main()"]
        command += arguments
        self.process = subprocess.Popen(
            command, env=self.environment, cwd=home, stderr=subprocess.PIPE, text=True
        )

    def find(self):
        self.handle = self.xdotool("search --sync --onlyvisible --name generation").split()[0]
        self.xdotool(f"windowmove {self.handle} 0 0 windowfocus {self.handle} mousemove 30 700")

    def click(self, point):
        self.xdotool(f"mousemove {point[0]} {point[1]} click 1")

    def drag(self, start, *points, button=1):
        moves = " ".join(f"mousemove {x} {y}" for x, y in points)
        self.xdotool(f"mousemove {start[0]} {start[1]} mousedown {button} {moves} mouseup {button}")

    def quit(self):
        self.xdotool("key ctrl+q")
        assert self.process.wait(30) == 0

    def xdotool(self, words):
        command = ["xdotool", *words.split()]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=60).strip()

    def screenshot(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB"))

    def expect_pixels(self, condition):
        """Wait for a screenshot that meets `condition`, and return it."""
        return self.expect(self.screenshot, condition)

    def title(self):
        return self.xdotool(f"getwindowname {self.handle}")

    def expect_title(self, ending):
        self.expect(self.title, lambda title: title.endswith(ending))

    def expect(self, look, condition):
        deadline = time.monotonic() + 20
        while not condition(seen := look()):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, f"the window never showed what was expected: {seen}"
            time.sleep(0.05)
        return seen


@pytest.fixture(scope="module")
def display(need_program):
    need_program("xdotool")
    command = [need_program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def open_window(display, tmp_path):
    windows = []

    def start(*arguments, prelude=""):
        windows.append(Window(display, tmp_path, arguments, prelude))
        windows[-1].find()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        assert window.process.communicate()[1] == ""

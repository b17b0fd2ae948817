"""A pseudo-terminal with a program in it, and an emulator to say what the user would see."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

if sys.platform != "win32":
    import fcntl
    import termios

    import pyte

VIEW = "from hashlife.cli import view_main; view_main()"
HALVES = {"█": (0, 1), "▀": (0,), "▄": (1,)}
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]  # Unicode's order


def _adopt_terminal():
    fcntl.ioctl(1, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)  # a background job ignores these


class Console:
    def __init__(self, arguments, environment, size, piped, prelude):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.type  # a terminal answers queries
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{prelude}\n{VIEW}", *arguments],
            stdin=self.slave if piped is None else subprocess.PIPE,
            stdout=self.slave,
            stderr=self.slave,
            env=environment,
            start_new_session=True,
            preexec_fn=_adopt_terminal,
        )
        if piped is not None:
            self.process.stdin.write(piped.encode())
            self.process.stdin.close()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self.master, data[:512]) :]
            if data:
                self.read(0)  # A program whose output is not read stops reading.

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.slave, (rows, columns))

    def read(self, seconds=0.02):
        while select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(data)
            if len(data) < 1024:
                break

    def until(self, wanted):
        """Wait for some text on the screen, or for a function to return true."""
        deadline = time.monotonic() + 20
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, self.text
            self.read()

    def after(self, keys, wanted):
        self.type(keys)
        self.until(wanted)

    def escape(self, gone):
        """Press Esc alone, and wait for some text to go."""
        self.after("\x1b", lambda: gone not in self.text)

    def mouse(self, button, *places):
        """Press at the first (column, row), drag through the rest, and let go. A button of 16 has Ctrl."""
        reports = [(button, places[0], "M"), *((button + 32, place, "M") for place in places[1:])]
        for code, (column, row), end in [*reports, (button, places[-1], "m")]:
            self.type(f"\x1b[<{code};{column + 1};{row + 1}{end}")

    @property
    def reversed_text(self):
        """The characters whose colours have changed places, as under a cursor or a selection."""
        screen = self.screen
        characters = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
        return "".join(character.data for character in characters if character.reverse)

    def spots(self):
        """The (x, y) of each half block or dot in the picture."""
        spots = set()
        for row, line in enumerate(self.screen.display[1:-2]):
            for column, character in enumerate(line):
                spots |= {(column, 2 * row + half) for half in HALVES.get(character, ())}
                if 0 < (bits := ord(character) - 0x2800) < 256:
                    spots |= {(2 * column + x, 4 * row + y) for i, (x, y) in enumerate(DOTS) if bits >> i & 1}
        return spots

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    @property
    def is_restored(self):
        has_left = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h") >= 0
        is_plain = not self.screen.cursor.hidden and self.screen.cursor.attrs.bg == "default"
        return has_left and is_plain and termios.tcgetattr(self.slave) == self.modes


@pytest.fixture
def start(tmp_path, data_folder):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of the POSIX kind")
    consoles = []

    def start(line, *, size=(80, 24), piped=None, prelude="", is_new_user=False, **variables):
        data_folder.mkdir(exist_ok=True)
        if not is_new_user:
            (data_folder / "hint-seen").touch()
        unwanted = ("DISPLAY", "NO_COLOR", "COLORTERM", "LINES", "COLUMNS")
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        environment |= {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", "XDG_DATA_HOME": str(tmp_path)}
        arguments = [*line.split(), "--frontend", "terminal"]
        consoles.append(Console(arguments, environment | variables, size, piped, prelude))
        return consoles[-1]

    yield start
    for console in consoles:
        console.process.kill()
        console.process.wait()
        os.close(console.master)
        os.close(console.slave)

"""A plugin's process, as the player sees it.

A thread could not be cancelled, and would take the window with it if it crashed or ran out of memory.
"""

import os
import pickle
import subprocess
import sys
from typing import NamedTuple

from hashlife._support.errors import HashlifeError
from hashlife._support.files import file_errors
from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.player._data_folder import data_folder
from hashlife.player._tasks import Task, measured
from hashlife.player.plugins._context import Question
from hashlife.player.plugins._finding import Plugin
from hashlife.player.plugins._program import Failure, Request
from hashlife.player.recovery._texts import pattern_of, text_of

_START = "from hashlife.player.plugins._program import main; main()"


class Result(NamedTuple):
    pattern: Pattern | None
    message: str


class Process:
    """One run of a plugin's command. `begin` and `answer` block, until any thread calls `end`."""

    def __init__(self, plugin: Plugin, pattern: Pattern, selection: Rect | None) -> None:
        self.plugin, self.pattern, self._selection = plugin, pattern, selection
        log = data_folder() / "commands.log"
        with file_errors("write", str(log)):
            log.parent.mkdir(parents=True, exist_ok=True)
            output = log.open("wb")
        # -P keeps the working folder, where downloaded patterns may lie among anything, off the path.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                env=environment,
            )

    def begin(self) -> Question | Result:
        engine, text = self.pattern.engine, text_of(self.pattern)
        return self.answer(Request(self.plugin, text, self._selection, engine.max_bytes, engine.threads))

    def answer(self, message: Request | str) -> Question | Result:
        """What the command says next. If it has failed, the cause is raised."""
        process = self._process
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise HashlifeError(f"its process ended with status {process.wait()}") from None
        if isinstance(reply, Question):
            return reply
        if isinstance(reply, Failure):
            raise HashlifeError(reply.cause)
        pattern = None if reply.pattern is None else measured(pattern_of(reply.pattern, self.pattern.engine))
        return Result(pattern, reply.message)

    def end(self) -> None:
        """Stop the process, whatever it is doing."""
        self._process.kill()
        Task("plugin-end", self._close)  # A child of the plugin's may still hold the pipes.

    def _close(self) -> None:
        with self._process:
            pass

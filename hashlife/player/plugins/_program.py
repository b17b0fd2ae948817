"""The program that runs one plugin's command, and talks to the player through its standard streams.

The two send pickles in turn: a `Request`, a `Question` and its answer for each value asked for, and last an
`Outcome` or a `Failure`. Patterns go as text, so that each side reads them into its own engine.
"""

import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from hashlife._support.errors import ArgumentError, HashlifeError
from hashlife._support.rect import Rect
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.player.plugins._context import CommandContext, Question
from hashlife.player.plugins._finding import GROUP, Plugin
from hashlife.player.recovery._texts import pattern_of, text_of

_FILE_MODULE = "__command__"


class Request(NamedTuple):
    plugin: Plugin
    pattern: str
    selection: Rect | None
    max_bytes: int
    threads: int


class Outcome(NamedTuple):
    pattern: str | None
    message: str


class Failure(NamedTuple):
    cause: str


class _Channel:
    """The pipes to the player, taken off the standard streams so that a plugin may print."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._received: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self._received.put(pickle.load(self._input))
        finally:
            os._exit(0)  # The player has gone, perhaps in a crash, and a command may never end by itself.

    def send(self, message: Question | Outcome | Failure) -> None:
        pickle.dump(message, self._output)
        self._output.flush()

    def receive(self) -> Any:
        return self._received.get()

    def ask(self, question: Question) -> str:
        self.send(question)
        return str(self.receive())


def main() -> None:
    channel = _Channel()
    request: Request = channel.receive()
    try:
        pattern = pattern_of(request.pattern, Engine(max_bytes=request.max_bytes, threads=request.threads))
        context = CommandContext(pattern=pattern, selection=request.selection, put_question=channel.ask)
        channel.send(_outcome_of(_load(request.plugin)(context)))
    except BaseException as error:
        traceback.print_exception(error)
        channel.send(Failure(_cause(error, request.plugin)))


def _load(plugin: Plugin) -> Callable[[CommandContext], object]:
    if isinstance(plugin.source, Path):
        function, name = getattr(_module_of(plugin.source), "command", None), f"`command` in {plugin.source}"
    else:
        function, name = EntryPoint(plugin.name, plugin.source, GROUP).load(), plugin.source
    if not callable(function):
        raise ArgumentError(f"there is no function {name}")
    return function  # type: ignore[no-any-return]


def _module_of(path: Path) -> ModuleType:
    """The file, once it has run. It stays in `sys.modules`, where pickle and dataclasses look for it."""
    sys.path.append(str(path.parent))  # last, so that a file named random.py hides nothing
    module = sys.modules[_FILE_MODULE] = ModuleType(_FILE_MODULE)
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _outcome_of(result: object) -> Outcome:
    match result:
        case None | str():
            return Outcome(None, str(result or ""))
        case Pattern():
            return Outcome(text_of(result), "")
        case (Pattern() as pattern, str() as message):
            return Outcome(text_of(pattern), str(message))
    raise ArgumentError(f"it returned {type(result).__name__}, and not a Pattern, a message or both")


def _cause(error: BaseException, plugin: Plugin) -> str:
    """What went wrong, and the last line of the plugin's own that was reached."""
    cause = str(error) if isinstance(error, HashlifeError) else f"{type(error).__name__}: {error}"
    module = _FILE_MODULE if isinstance(plugin.source, Path) else plugin.source.partition(":")[0].strip()
    places = [
        f"{Path(frame.f_code.co_filename).name}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    return f"{cause} ({places[-1]})" if places else cause

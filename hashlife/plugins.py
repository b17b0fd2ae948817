"""Showing a pattern in a frontend, and what the author of a frontend needs.

A frontend is a function that a package registers in the entry-point group `hashlife.frontends`.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Protocol

from hashlife._support.entry_points import entry_points_in
from hashlife._support.errors import FrontendError, HashlifeError
from hashlife._support.signals import trapping_signals
from hashlife._support.text import printable

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from hashlife.pattern import Pattern
    from hashlife.player import Player

# The other names here are for the rest of the package, and may change.
__all__ = ["Frontend", "NoDisplayError", "frontend_names", "trapping_signals", "view"]

_GROUP = "hashlife.frontends"
_DEFAULT = "pyglet"
_FALLBACK = "terminal"


class Frontend(Protocol):
    """A function that shows a `Player` and passes the user's input to it. It returns when the user is done.

    Its caller closes the player.
    """

    def __call__(self, player: Player, /) -> None: ...


class NoDisplayError(FrontendError):
    """The error that a frontend raises if it has nowhere to show itself.

    If no frontend was named, `view` then uses the terminal.
    """


class _LoadError(FrontendError):
    """A frontend is not installed, or cannot be imported."""


def frontend_names() -> list[str]:
    """The names of the installed frontends, in alphabetical order. None of them is imported."""
    return sorted(discover()[0])


def view(pattern: Pattern, *, frontend: str | None = None) -> None:
    """Show a pattern in the viewer, and return when the user is done.

    `frontend` is the name of an installed frontend, such as "terminal". With none, this opens a window, or
    uses the terminal if there is no display. A frontend that is missing, broken or cannot start raises
    `FrontendError`.
    """
    from hashlife.player import Player

    play(Player(pattern), frontend)


def play(player: Player, frontend: str | None) -> None:
    """As `view`, for a player that is already set up. It is closed afterwards."""
    from hashlife.player.commands._hint import show_hint_if_new

    try:
        show_hint_if_new(player)
        _run(_DEFAULT if frontend is None else frontend, player)
    except (NoDisplayError, _LoadError) as error:
        if frontend is not None:
            raise
        print(f"{error}; using the terminal instead", file=sys.stderr)
        _run(_FALLBACK, player)
    finally:
        player.close()


def _run(name: str, player: Player) -> None:
    frontend = _load(name)
    try:
        frontend(player)
    except (HashlifeError, BrokenPipeError):  # a reader that has seen enough is not the frontend's fault
        raise
    except Exception as error:
        raise FrontendError(f"the frontend {name!r} failed: {_describe(error)}") from error


def _load(name: str) -> Frontend:
    entries, _ = discover()
    if name not in entries:
        installed = printable(", ".join(sorted(entries))) or "none"
        raise _LoadError(f"there is no frontend named {name!r} (installed: {installed})")
    try:
        frontend: Frontend = entries[name].load()
    except (Exception, SystemExit) as error:
        raise _LoadError(f"the frontend {name!r} cannot be loaded: {_describe(error)}") from error
    if not callable(frontend):
        raise _LoadError(f"the frontend {name!r} is not a function: {printable(entries[name].value)}")
    return frontend


def discover() -> tuple[dict[str, EntryPoint], list[str]]:
    """The frontends by name, and the packages whose entry points cannot be read."""
    return entry_points_in(_GROUP)


def problem_with(entry: EntryPoint) -> str | None:
    """Why a frontend cannot work, as far as that shows without importing it."""
    from importlib.util import find_spec

    target = entry.pattern.match(entry.value)
    if target is None or not target["attr"]:
        return f"{entry.value!r} is not of the form module:function"
    package = target["module"].partition(".")[0]  # to find a submodule would import its parent
    if package not in sys.modules and not (package and find_spec(package)):
        return f"there is no module named {package!r}"
    return None


def _describe(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}")

"""Frontends are plugins: callables registered in the entry-point group `hashlife.frontends`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Protocol

from hashlife._errors import FrontendError, HashlifeError
from hashlife._numbers import abbreviated
from hashlife._text import printable

if TYPE_CHECKING:
    from hashlife.pattern import Pattern
    from hashlife.player import Player

__all__ = ["Frontend", "NoDisplayError", "frontend_names", "view"]

_GROUP = "hashlife.frontends"
_DEFAULT = "pyglet"


class Frontend(Protocol):
    """Shows a player and passes the user's input to it. Returns when the user is done."""

    def __call__(self, player: Player, /) -> None: ...


class NoDisplayError(FrontendError):
    """Raised by a frontend that has nowhere to show itself."""


def frontend_names() -> list[str]:
    """The installed frontends, none of which is imported."""
    from importlib.metadata import entry_points

    return sorted(entry_points(group=_GROUP).names)


def view(pattern: Pattern, *, frontend: str | None = None) -> None:
    """Show a pattern, and return when the user is done.

    With no `frontend` named, this opens a window, or prints a text picture if there is no display.
    A frontend that is missing, broken or cannot start raises `FrontendError`.
    """
    from hashlife.player import Player

    _play(Player(pattern), frontend)


def _play(player: Player, frontend: str | None) -> None:
    name = _DEFAULT if frontend is None else frontend
    try:
        _load(name)(player)
    except NoDisplayError as error:
        if frontend is not None:
            raise
        print(f"{error}; showing a text picture instead", file=sys.stderr)
        _print_picture(player)
    except HashlifeError:
        raise
    except Exception as error:
        raise FrontendError(f"the frontend {name!r} failed: {_describe(error)}") from error
    finally:
        player.close()


def _load(name: str) -> Frontend:
    from importlib.metadata import entry_points

    entry = next(iter(entry_points(group=_GROUP, name=name)), None)
    if entry is None:
        installed = printable(", ".join(frontend_names())) or "none"
        raise FrontendError(f"there is no frontend named {name!r} (installed: {installed})")
    try:
        frontend: Frontend = entry.load()
    except Exception as error:
        raise FrontendError(f"the frontend {name!r} cannot be loaded: {_describe(error)}") from error
    return frontend


def _describe(error: Exception) -> str:
    return printable(f"{type(error).__name__}: {error}")


def _print_picture(player: Player) -> None:
    import shutil

    from hashlife.picture import text_picture

    player.wait()
    columns, rows = shutil.get_terminal_size(fallback=(80, 40))
    if picture := text_picture(player.pattern, columns=max(2, columns - 1), rows=max(2, rows - 4)):
        print(picture)
    summary = f"{player.title}, population {abbreviated(player.pattern.population)}"
    # A name may hold characters that this terminal's encoding lacks.
    encoding = sys.stdout.encoding or "utf-8"
    print(summary.encode(encoding, "replace").decode(encoding))

"""The hint that states Life's rule. It shows at each start until it has once been closed."""

import os
from contextlib import suppress
from pathlib import Path

from hashlife.player._data_folder import data_folder
from hashlife.player._session import Session
from hashlife.player.commands._command import HasSession, command, session_of
from hashlife.rules import Rule, unbounded


def show_hint_if_new(player: HasSession) -> None:
    session = session_of(player)
    if unbounded(session.tab.pattern.rule) == Rule.parse("B3/S23") and not os.path.lexists(_marker()):
        session.panels.add("hint")


def toggle_hint(session: Session) -> None:
    session.panels ^= {"hint"}
    with suppress(OSError):  # All that is lost is that the hint shows again.
        _marker().parent.mkdir(parents=True, exist_ok=True)
        _marker().touch()


def _marker() -> Path:
    return data_folder() / "hint-seen"


# fmt: off
HINT = command("Program", "hint", "Life's rule", "", "Show how cells live and die",
               toggle_hint, on=lambda session: "hint" in session.panels)
# fmt: on

"""A command: what a frontend shows of it, what it needs, and what it does to a session."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

import attrs

from hashlife.player._session import Session

Need = Literal["mouse", "clipboard", "window"]

_CAPTIONS = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_CAPTIONS |= {"pageup": "PgUp", "pagedown": "PgDn"}


class Behaviour(NamedTuple):
    """What a command does and when, and how `_starting.py` must treat it."""

    action: Callable[[Session], object]
    when: Callable[[Session], object]
    """True while the command is available."""
    on: Callable[[Session], bool]
    """True while it is the chosen tool, or a switch that is on."""
    reads_cells: bool
    """Whether it must wait its turn while the engine is collecting."""
    works_while_typing: bool
    """Whether its keys reach it while the prompt or the picker is open."""
    keeps_boxes_open: bool
    """Whether it leaves the prompt and the picker open. Any other command closes them."""
    yields_keys: bool
    """Whether a key that it shares goes to any other command that is available."""


class HasSession(Protocol):
    """A `Player`, which imports the commands and so cannot be imported here."""

    _session: Session


@attrs.frozen(kw_only=True)
class Command:
    """Something that the user can ask for, by one of its `keys` or through `Player.perform(name)`."""

    name: str
    """What `Player.perform` knows it by, such as "run". The name of a plugin's starts with "plugin:"."""
    label: str
    """A name that is short enough for a button."""
    keys: tuple[str, ...]
    """Its keys, as `Player.press` takes them. It may have none."""
    help: str
    """One line on what it does."""
    group: str
    """The heading to list it under."""
    in_toolbar: bool
    """Whether it is one of the few that should always have a button."""
    needs: frozenset[Need] = attrs.field(repr=False)
    """What a frontend must have for it to be of any use: "mouse", "clipboard" or "window"."""
    _behaviour: Behaviour = attrs.field(repr=False)

    def is_available(self, player: HasSession) -> bool:
        """Whether the command makes sense just now in this `Player`. If not, performing it does nothing."""
        return bool(self._behaviour.when(session_of(player)))

    def is_on(self, player: HasSession) -> bool:
        """Whether the command is the chosen tool of this `Player`, or a switch that is on."""
        return self._behaviour.on(session_of(player))

    @property
    def key_captions(self) -> tuple[str, ...]:
        """The `keys` as a person would write them, such as "Ctrl+R" and "Shift+Z"."""
        return tuple(map(_caption, self.keys))

    @property
    def tooltip(self) -> str:
        """The `help`, with the first key in brackets if there is one."""
        return f"{self.help} ({self.key_captions[0]})" if self.keys else self.help


def _caption(key: str) -> str:
    if key.isupper():
        return f"Shift+{key}"
    return "+".join(_CAPTIONS.get(part, part.title()) for part in key.split("+"))


def command(
    group: str,
    name: str,
    label: str,
    keys: str,
    help: str,
    action: Callable[[Session], object],
    *,
    when: Callable[[Session], object] = lambda session: True,
    on: Callable[[Session], bool] = lambda session: False,
    toolbar: bool = False,
    needs: Need | None = None,
    reads_cells: bool = False,
    works_while_typing: bool = False,
    keeps_boxes_open: bool = False,
    yields_keys: bool = False,
) -> Command:
    """One row of the table. Blanks separate its `keys`, and `Behaviour` explains the rest."""
    behaviour = Behaviour(
        action=action,
        when=when,
        on=on,
        reads_cells=reads_cells,
        works_while_typing=works_while_typing,
        keeps_boxes_open=keeps_boxes_open,
        yields_keys=yields_keys,
    )
    return Command(
        name=name,
        label=label,
        keys=tuple(keys.split()),
        help=help,
        group=group,
        in_toolbar=toolbar,
        needs=frozenset([needs] if needs else []),
        behaviour=behaviour,
    )


def panel_command(
    group: str, name: str, keys: str, help: str, *, toolbar: bool = False, needs: Need | None = None
) -> Command:
    """The command that shows or hides the panel with this name."""

    def toggle(session: Session) -> None:
        session.panels ^= {name}

    def is_shown(session: Session) -> bool:
        return name in session.panels

    return command(group, name, name.title(), keys, help, toggle, on=is_shown, toolbar=toolbar, needs=needs)


def behaviour_of(command: Command) -> Behaviour:
    return command._behaviour  # noqa: SLF001


def session_of(player: HasSession) -> Session:
    return player._session  # noqa: SLF001

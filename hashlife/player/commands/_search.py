"""The list of all commands, to search and to choose from."""

from collections.abc import Iterable

from hashlife._support.errors import ArgumentError
from hashlife.player._session import Session
from hashlife.player.boxes._prompt import Choice
from hashlife.player.commands._command import Command, behaviour_of
from hashlife.player.commands._starting import start


def ask_for_command(session: Session, commands: Iterable[Command]) -> None:
    has_window = session.take_screenshot is not None
    named = {command.name: command for command in commands if has_window or "window" not in command.needs}

    def choices(text: str) -> list[Choice]:
        wanted = " ".join(text.casefold().split())
        found = [_choice(command, session) for command in named.values() if _matches(command, wanted)]
        return sorted(found, key=lambda choice: _distance(choice, wanted)) if wanted else found

    def accept(name: str) -> None:
        behaviour = behaviour_of(named[name])
        if not behaviour.when(session):
            raise ArgumentError(f"{named[name].label} does not apply just now")
        start(session, behaviour)

    hint = "Type a word or a key. Enter does it, Esc closes."
    session.prompt_box.ask("Find a command", hint, accept, choices=choices, must_choose=True)


def _choice(command: Command, session: Session) -> Choice:
    return Choice(
        text=command.name,
        label=command.label,
        detail="" if command.help == command.label else command.help,
        keys=command.key_captions[0] if command.keys else "",
        is_available=bool(behaviour_of(command).when(session)),
    )


def _matches(command: Command, wanted: str) -> bool:
    words = " ".join([command.label, command.help, command.group, command.name, *command.key_captions])
    return all(word in words.casefold() for word in wanted.split())


def _distance(choice: Choice, wanted: str) -> tuple[bool, ...]:
    """A key to sort by. Typing "copy" must put Copy before all that merely mention it."""
    label = choice.label.casefold()
    is_exact = wanted in (label, choice.keys.casefold())
    return not is_exact, not choice.is_available, not label.startswith(wanted), wanted not in label

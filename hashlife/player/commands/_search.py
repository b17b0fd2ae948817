"""The list of all commands, to search and to choose from."""

from collections.abc import Iterable

from hashlife._support.errors import ArgumentError
from hashlife.player._session import Session
from hashlife.player.boxes._prompt import Choice
from hashlife.player.commands._command import Command, behaviour_of
from hashlife.player.commands._starting import start

# What people call a command, where neither its label nor its help says so. Some are Golly's words.
_OTHER_WORDS = {
    "run": "play start",
    "stop": "pause",
    "go_to": "goto",
    "faster": "speed",
    "slower": "speed",
    "raise_rate": "speed",
    "lower_rate": "speed",
    "flat_out": "speed",
    "keep_doubling": "hyperspeed",
    "clear": "new",
    "delete": "erase remove",
    "random_fill": "soup",
    "flip_x": "reflect horizontal",
    "flip_y": "reflect vertical",
    "draw": "pencil",
    "erase": "eraser",
    "move": "pan",
    "palette": "colours colors",
    "delete_outside": "crop",
    "fit": "zoom",
    "fit_selection": "zoom",
    "close_up": "zoom",
    "identify": "period apgcode census",
    "origin": "center",
    "notes": "info comments",
    "theme": "colours colors",
    "patterns": "library examples",
    "open": "load import",
    "insert": "import",
    "save_as": "export format rle macrocell",
    "screenshot": "export image picture png",
    "recover": "recovery",
    "help": "keys shortcuts",
    "quit": "exit",
}


def ask_for_command(session: Session, commands: Iterable[Command]) -> None:
    has_window = session.take_screenshot is not None
    named = {command.name: command for command in commands if has_window or "window" not in command.needs}

    def choices(text: str) -> list[Choice]:
        wanted, found = " ".join(text.casefold().split()), list(named.values())
        if wanted:
            found = [command for command in found if _matches(command, wanted)]
            found.sort(key=lambda command: _distance(command, wanted, session))
        return [_choice(command, session) for command in found]

    def accept(name: str) -> None:
        behaviour = behaviour_of(named[name])
        if not behaviour.when(session):
            raise ArgumentError(f"{named[name].label} does not apply just now")
        start(session, behaviour)

    hint = "Type a word or a key. Enter does it, Esc closes."
    session.prompt_box.ask("Find a command", hint, accept, choices=choices, must_choose=True)


def _choice(command: Command, session: Session) -> Choice:
    detail = "" if command.help == command.label else command.help
    return Choice(
        text=command.name,
        label=command.label,
        detail=f"Plugin: {detail}" if command.name.startswith("plugin:") else detail,
        keys=command.key_captions[0] if command.keys else "",
        is_available=bool(behaviour_of(command).when(session)),
    )


def _matches(command: Command, wanted: str) -> bool:
    own = [command.label, command.help, command.group, command.name, *command.key_captions]
    words = " ".join([*own, _OTHER_WORDS.get(command.name, "")]).casefold()
    return all(word in words for word in wanted.split())


def _distance(command: Command, wanted: str, session: Session) -> tuple[bool, ...]:
    """A key to sort by. "copy" must put Copy before a plugin of that name, and all that mention it."""
    label, is_available = command.label.casefold(), bool(behaviour_of(command).when(session))
    if wanted == label:
        return ()
    is_key = wanted in map(str.casefold, command.key_captions)
    is_other_word = wanted in _OTHER_WORDS.get(command.name, "").split()
    return not is_key, not is_available, not label.startswith(wanted), wanted not in label, not is_other_word

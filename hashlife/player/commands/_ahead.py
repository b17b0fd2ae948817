"""The commands that show what the pattern will become."""

from functools import partial

from hashlife._support.numbers import abbreviated, parse_relative
from hashlife.player._session import Session
from hashlife.player.ahead._look_ahead import DEFAULT_GENERATIONS
from hashlife.player.boxes._prompt import Choice
from hashlife.player.commands._command import command

_ahead = partial(command, "Look-ahead")

_COUNTS = {
    "1": "The next generation",
    "30": "A reaction as it happens",
    str(DEFAULT_GENERATIONS): "A glider flies 60 cells",
    "2^10": "A glider flies 256 cells",
    "2^15": "Most small patterns have settled",
    "2^20": "About a million",
}


def _toggle(session: Session) -> None:
    look_ahead = session.tab.look_ahead
    look_ahead.is_on = not look_ahead.is_on
    if not look_ahead.is_placing:
        state = "on. It shows while you paste or move a part." if look_ahead.is_on else "off"
        session.messages.say(f"The look-ahead is {state}")


def _toggle_envelope(session: Session) -> None:
    session.tab.look_ahead.shows_envelope ^= True


def _look(session: Session, generations: int) -> None:
    look_ahead = session.tab.look_ahead
    look_ahead.look(generations)
    if not (look_ahead.is_placing or look_ahead.shows_envelope):
        session.messages.say(f"Looking {_counted(generations)} ahead")


def _ask_generations(session: Session) -> None:
    now = session.tab.look_ahead.generations

    def accept(text: str) -> None:
        _look(session, parse_relative(text, now))

    def choices(typed: str) -> list[Choice]:
        counts = {} if typed else _COUNTS
        return [Choice(text=count, label=count, detail=detail) for count, detail in counts.items()]

    hint = f"It is {abbreviated(now)}. Type a count such as 500 or 2^10, or +1 or -1."
    session.prompt_box.ask("Generations to look ahead", hint, accept, choices=choices)


def _counted(generations: int) -> str:
    return f"{abbreviated(generations)} generation{'' if generations == 1 else 's'}"


# fmt: off
AHEAD_COMMANDS = (
    _ahead("look_ahead", "Look ahead", "A", "While placing a part, show what the pattern will become",
           _toggle, on=lambda session: session.tab.look_ahead.is_on),
    _ahead("look_ahead_generations", "How far ahead", "G", "Choose how many generations to look ahead",
           _ask_generations),
    _ahead("look_further", "Look further", "'", "Look twice as far ahead",
           lambda session: _look(session, 2 * session.tab.look_ahead.generations)),
    _ahead("look_nearer", "Look nearer", ";", "Look half as far ahead",
           lambda session: _look(session, (session.tab.look_ahead.generations + 1) // 2),
           when=lambda session: session.tab.look_ahead.generations > 1),
    _ahead("envelope", "Envelope", "N", "Show every cell that will be alive in the generations ahead",
           _toggle_envelope, on=lambda session: session.tab.look_ahead.shows_envelope),
)
# fmt: on

"""The states of a rule: what they are called, and what becomes of them under another rule."""

import functools
from typing import NamedTuple

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import small_number
from hashlife._support.text import printable, quoted
from hashlife.analysis._states import has_boundary, restated
from hashlife.pattern import Pattern
from hashlife.rules import Rule, has_marks, transition_of, unknown_state

_MAX_NAME_LENGTH = 60


@functools.lru_cache(maxsize=8)
def state_names(rule: Rule) -> tuple[str, ...]:
    """A short printable name for each state: its own, or else its number."""
    own = transition_of(rule).state_names
    return tuple(
        printable(own.get(state, "")[:_MAX_NAME_LENGTH]) or str(state) for state in range(rule.states)
    )


def described(state: int, rule: Rule) -> str:
    name = state_names(rule)[state]
    return f"state {state}" if name == str(state) else f"state {state}: {name}"


def state_called(text: str, rule: Rule) -> int:
    """The state with this number or name, or else the only one that has the text in its name."""
    if text.isascii() and text.isdecimal():
        return checked(small_number(text), rule)
    wanted, names = text.casefold(), [name.casefold() for name in state_names(rule)]
    if wanted in names:
        return names.index(wanted)
    matches = [state for state, name in enumerate(names) if wanted in name]
    if len(matches) != 1:
        raise ArgumentError(f"{len(matches) or 'no'} states have {quoted(text)} in their names")
    return matches[0]


def checked(state: int | None, rule: Rule) -> int:
    if state is None or not 0 <= state < rule.states:
        raise unknown_state(rule)
    return state


class Converted(NamedTuple):
    cells: Pattern
    loss: str = ""
    """What to tell the user, if anything was left out."""


def converted(cells: Pattern, rule: Rule) -> Converted:
    """The cells under another rule, whose grid they must be on.

    Live cells stay alive, and lose any marks that the rule lacks. Other cells keep their states, and it is a
    RuleError if the rule lacks one.
    """
    if not has_marks(cells.rule):
        return Converted(cells.replace(rule=rule))
    kept_states = rule.states if has_marks(rule) else 2
    kept = restated(cells, bytes(state if state < kept_states else state & 1 for state in range(256)))
    loss = ""
    if has_boundary(cells) and not has_marks(rule):
        loss = (
            f"The boundary cells and other marks were left out, as {rule} lacks them: it may run differently"
        )
    elif kept != cells:
        loss = f"The marks that {rule} lacks were left out"
    return Converted(kept.replace(rule=rule), loss)

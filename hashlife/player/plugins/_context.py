"""What a plugin's command is given."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, overload

import attrs

from hashlife._support.rect import Rect
from hashlife._support.text import cause_of
from hashlife.pattern import Pattern

_Value = TypeVar("_Value")


class Question(NamedTuple):
    """A value that a command asks the user for."""

    label: str
    text: str
    """What the box opens with."""
    error: str
    """Why that text was refused, or "" the first time."""


@attrs.frozen(kw_only=True)
class CommandContext:
    """What a plugin's command is given: the pattern, the selection, and a way to ask the user for values.

    The command returns a `Pattern` to take the place of the one on show, or a message, or both as a pair, or
    None.
    """

    pattern: Pattern
    """The pattern on show when the command was started."""
    selection: Rect | None
    """The selected rectangle, or None if nothing is selected."""
    _put_question: Callable[[Question], str] = attrs.field(repr=False)

    @overload
    def ask(self, label: str, *, default: object = "") -> str: ...

    @overload
    def ask(self, label: str, parse: Callable[[str], _Value], *, default: object = "") -> _Value: ...

    def ask(self, label: str, parse: Callable[[str], object] = str, *, default: object = "") -> object:
        """What `parse` makes of the text that the user types in answer to the question `label`.

        The box opens with `default` in it. If `parse` raises `ValueError`, the user is shown why and is asked
        again. If the user closes the box, the command is cancelled and this does not return.
        """
        question = Question(str(label), str(default), "")
        while True:
            answer = self._put_question(question)
            try:
                return parse(answer)
            except ValueError as error:
                # Python's own words are "invalid literal for int() with base 10".
                cause = "That is not a whole number" if parse is int else cause_of(error)
                question = question._replace(text=answer, error=cause)

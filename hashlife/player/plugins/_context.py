"""What a plugin's command is given."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, overload

import attrs

from hashlife._support.rect import Rect
from hashlife._support.text import cause_of
from hashlife.pattern import Pattern

_Value = TypeVar("_Value")


class Question(NamedTuple):
    label: str
    text: str
    """What the box opens with."""
    error: str
    """Why that text was refused, or "" the first time."""


@attrs.frozen(kw_only=True)
class CommandContext:
    """The argument of a plugin's command: the `pattern` on show, and its `selection`, if there is one.

    The command returns a pattern to take its place, or a message, or both as a pair, or None.
    """

    pattern: Pattern
    selection: Rect | None
    _put_question: Callable[[Question], str] = attrs.field(repr=False)

    @overload
    def ask(self, label: str, *, default: object = "") -> str: ...

    @overload
    def ask(self, label: str, parse: Callable[[str], _Value], *, default: object = "") -> _Value: ...

    def ask(self, label: str, parse: Callable[[str], object] = str, *, default: object = "") -> object:
        """What `parse` makes of the user's answer. If it raises ValueError, the user is asked again.

        The box opens with `default` in it. Closing the box cancels the command.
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

"""The one line that the player has to say to the user."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from hashlife._support.errors import HashlifeError
from hashlife._support.text import printable


class Messages:
    """What has been said since the user last acted, as one line."""

    def __init__(self) -> None:
        self.is_error = False
        self._parts: list[str] = []

    @property
    def text(self) -> str:
        ended = [part if part.endswith(".") else f"{part}." for part in self._parts[:-1]]
        return " ".join(ended + self._parts[-1:])

    def say(self, text: str) -> None:
        """Replace the line."""
        self._parts, self.is_error = [text] if text else [], False

    def say_error(self, text: str) -> None:
        self.say(text)
        self.is_error = True

    def add(self, *texts: str) -> None:
        """Lengthen the line. News that comes by itself must not hide what the user has yet to read."""
        self._parts = list(dict.fromkeys([*self._parts, *texts]))

    def withdraw(self, text: str) -> None:
        """Take out of the line something that has ceased to be true."""
        self._parts = [part for part in self._parts if part != text]

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """A context in which an exception becomes the message, and goes no further."""
        try:
            yield
        except Exception as error:
            self.say_error(describe_error(error))


def describe_error(error: Exception) -> str:
    text = printable(str(error) if isinstance(error, HashlifeError) else f"{type(error).__name__}: {error}")
    return capitalized(text)


def capitalized(text: str) -> str:
    """The text with a capital, if it starts with a word and not with a file's name."""
    starts_with_word = text.partition(" ")[0].isalpha() and not os.path.lexists(text.partition(": ")[0])
    return text[:1].upper() + text[1:] if starts_with_word else text

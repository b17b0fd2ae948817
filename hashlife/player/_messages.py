"""The one line that the player has to say to the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from hashlife._support.errors import HashlifeError
from hashlife._support.text import printable


class Messages:
    """The latest message, which replaces any before it."""

    def __init__(self) -> None:
        self.text = ""
        self.is_error = False

    def say(self, text: str) -> None:
        self.text, self.is_error = text, False

    def say_error(self, text: str) -> None:
        self.text, self.is_error = text, True

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """A context in which an exception becomes the message, and goes no further."""
        try:
            yield
        except Exception as error:
            self.say_error(describe_error(error))


def describe_error(error: Exception) -> str:
    text = printable(str(error) if isinstance(error, HashlifeError) else f"{type(error).__name__}: {error}")
    starts_with_word = text.partition(" ")[0].isalpha()  # and not with a file's name
    return text[:1].upper() + text[1:] if starts_with_word else text

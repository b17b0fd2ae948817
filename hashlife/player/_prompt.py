"""A question that the user answers by typing one line."""

from collections.abc import Callable

import attrs

from hashlife._support.pickling import accepts_older_pickles
from hashlife.player._messages import describe_error

_MAX_LENGTH = 1000


@accepts_older_pickles
@attrs.frozen(kw_only=True)
class Prompt:
    """What to show: the question, a hint, the text typed so far, and why it was refused, if it was."""

    label: str
    hint: str
    text: str = ""
    error: str = ""
    is_yes_or_no: bool = False
    """Whether Enter alone means yes, and Escape no, so that there is no need to type."""


class PromptBox:
    """The box that asks one question at a time. An answer that is refused stays in the box, to be mended."""

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self._accept: Callable[[str], object] = str
        self._default = ""

    def ask(self, label: str, hint: str, accept: Callable[[str], object], *, default: str = "") -> None:
        """Open the box.

        `accept` may ask the next question. With no text and no `default`, Enter just closes the box.
        """
        self.prompt, self._accept, self._default = Prompt(label=label, hint=hint), accept, default

    def confirm(
        self, label: str, hint: str, on_yes: Callable[[], object], on_no: Callable[[], object]
    ) -> None:
        """Open the box with a question that Enter alone agrees to, as does a typed yes."""

        def accept(answer: str) -> object:
            return on_yes() if answer.lower() in ("y", "yes") else on_no()

        self.prompt = Prompt(label=label, hint=hint, is_yes_or_no=True)
        self._accept, self._default = accept, "yes"

    def press(self, key: str) -> None:
        prompt = self.prompt
        if prompt is None or key == "escape":
            self.prompt = None
        elif key == "enter":
            self._answer(prompt)
        elif key == "backspace":
            self.prompt = attrs.evolve(prompt, text=prompt.text[:-1], error="")
        elif character := typed(key):
            self.type(character)

    def type(self, text: str) -> None:
        if prompt := self.prompt:
            if len(prompt.text + text) > _MAX_LENGTH:
                self.prompt = attrs.evolve(prompt, error=f"The box holds {_MAX_LENGTH:,} characters")
            else:
                self.prompt = attrs.evolve(prompt, text=prompt.text + text, error="")

    def _answer(self, prompt: Prompt) -> None:
        self.prompt = None
        if text := prompt.text.strip() or self._default:
            try:
                self._accept(text)
            except Exception as error:
                self.prompt = attrs.evolve(prompt, error=describe_error(error))


def typed(key: str) -> str:
    """The character that a key types, or ""."""
    character = " " if key == "space" else key
    return character if len(character) == 1 and character.isprintable() else ""

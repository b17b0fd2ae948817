"""A question that the user answers by typing one line."""

from collections.abc import Callable, Sequence

import attrs

from hashlife._support.pickling import accepts_older_pickles
from hashlife.player._messages import describe_error

_MAX_LENGTH = 1000


@attrs.frozen(kw_only=True)
class Choice:
    """An answer that a prompt lists. `label` and `detail` are printable, and `keys` names a shortcut."""

    text: str
    """What choosing it types."""
    label: str
    detail: str = ""
    keys: str = ""
    is_available: bool = True
    is_partial: bool = False
    """Whether it is only the start of an answer, as a folder is, so that choosing it leaves the box open."""


Choices = Callable[[str], Sequence[Choice]]
"""What to list for the text typed so far. The text that a box opens with does not count."""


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
    choices: tuple[Choice, ...] = ()
    index: int | None = None
    """The choice that Enter takes, or None if it takes `text`."""


class PromptBox:
    """The box that asks one question at a time. An answer that is refused stays in the box, to be mended."""

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self._accept: Callable[[str], object] = str
        self._default = ""
        self._choices: Choices = lambda text: ()
        self._must_choose = self._is_selected = False

    def ask(
        self,
        label: str,
        hint: str,
        accept: Callable[[str], object],
        *,
        default: str = "",
        text: str = "",
        choices: Choices = lambda text: (),
        must_choose: bool = False,
    ) -> None:
        """Open the box on `text`, all selected, so that typing replaces it.

        `accept` may ask the next question. With no text and no `default`, Enter just closes the box. With
        `must_choose`, the answer is one of the `choices`: the first, until the arrows move to another.
        """
        self._accept, self._default, self._choices = accept, default, choices
        self._must_choose, self._is_selected = must_choose, True
        self._show(Prompt(label=label, hint=hint), text)

    def _show(self, prompt: Prompt, text: str) -> None:
        choices = tuple(self._choices("" if self._is_selected else text))
        index = 0 if self._must_choose and choices else None
        self.prompt = attrs.evolve(prompt, text=text, error="", choices=choices, index=index)

    def confirm(
        self, label: str, hint: str, on_yes: Callable[[], object], on_no: Callable[[], object]
    ) -> None:
        """Open the box with a question that Enter alone agrees to, as does a typed yes."""

        def accept(answer: str) -> object:
            return on_yes() if answer.lower() in ("y", "yes") else on_no()

        self.prompt = Prompt(label=label, hint=hint, is_yes_or_no=True)
        self._accept, self._default, self._choices = accept, "yes", lambda text: ()

    def press(self, key: str) -> None:
        prompt = self.prompt
        if prompt is None or key == "escape":
            self.prompt = None
        elif key == "enter":
            self._answer(prompt)
        elif key == "backspace":
            text, self._is_selected = "" if self._is_selected else prompt.text[:-1], False
            self._show(prompt, text)
        elif key in ("up", "down") and prompt.choices:
            index = 0 if prompt.index is None else prompt.index + (1 if key == "down" else -1)
            self.prompt = attrs.evolve(prompt, index=index % len(prompt.choices))
        elif character := typed(key):
            self.type(character)

    def type(self, text: str) -> None:
        if prompt := self.prompt:
            if len(prompt.text + text) > _MAX_LENGTH:
                self.prompt = attrs.evolve(prompt, error=f"The box holds {_MAX_LENGTH:,} characters")
            else:
                text, self._is_selected = text if self._is_selected else prompt.text + text, False
                self._show(prompt, text)

    def _answer(self, prompt: Prompt) -> None:
        choice = None if prompt.index is None else prompt.choices[prompt.index]
        if choice and choice.is_partial:
            self._is_selected = False
            self._show(prompt, choice.text)
            return
        if self._must_choose and not choice:
            return
        self.prompt = None
        if text := choice.text if choice else prompt.text.strip() or self._default:
            try:
                self._accept(text)
            except Exception as error:
                self.prompt = attrs.evolve(prompt, error=describe_error(error))


def typed(key: str) -> str:
    """The character that a key types, or ""."""
    character = " " if key == "space" else key
    return character if len(character) == 1 and character.isprintable() else ""

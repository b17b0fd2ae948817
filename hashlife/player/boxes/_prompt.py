"""A question that the user answers by typing, or by choosing from a list."""

import os
from collections.abc import Callable, Sequence

import attrs

from hashlife._support.errors import LimitError
from hashlife._support.pickling import accepts_older_pickles
from hashlife.player._messages import describe_error
from hashlife.player.boxes._text_field import TextField

_MAX_LENGTH = 1000
_MAX_MULTILINE_LENGTH = 100_000
_DROP_WARNING = "There are changes. Esc or Cancel again drops them, and Ctrl+S keeps them."
_ROWS = {"down": 1, "up": -1, "pagedown": 8, "pageup": -8}


@attrs.frozen(kw_only=True)
class Choice:
    """An answer that a prompt lists, for the user to choose rather than type."""

    text: str
    """What choosing it types."""
    label: str
    """The printable name to list it by."""
    detail: str = ""
    """A few printable words to show beside the label, or ""."""
    keys: str = ""
    """The key that does the same, as a person would write it, or ""."""
    is_available: bool = True
    """Whether it can be chosen just now. If not, draw it dimmed."""
    is_partial: bool = False
    """Whether it is only the start of an answer, as a folder is, so that choosing it leaves the box open."""


Choices = Callable[[str], Sequence[Choice]]
"""What to list for the text typed so far. The text that a box opens with does not count."""


@attrs.frozen(kw_only=True)
class Field:
    """One of the texts that a prompt asks for, if it asks for several."""

    label: str
    """The name to show beside it."""
    text: str
    """What it holds so far."""
    is_multiline: bool = False
    """Whether `text` may hold newlines, which Enter types."""


@accepts_older_pickles
@attrs.frozen(kw_only=True)
class Prompt:
    """A question that the player is asking, and the answer so far.

    It never changes, so read `Player.prompt` again after any input. Keys reach it through `Player.press`.
    """

    label: str
    """The question."""
    hint: str
    """A line on what to type."""
    text: str = ""
    """The text typed so far."""
    error: str = ""
    """Why the last answer was refused, or "". Show it in place of `hint`."""
    is_yes_or_no: bool = False
    """Whether Enter alone means yes, and Escape no, so that there is no need to type."""
    choices: tuple[Choice, ...] = ()
    """The answers to list, which change with `text`."""
    index: int | None = None
    """Which of the `choices` Enter takes, or None if it takes `text`."""
    is_history: bool = False
    """Whether `choices` are earlier answers, the latest first, which Up recalls. List them upwards."""
    cursor: int = 0
    """How many characters of `text` come before the cursor."""
    anchor: int = 0
    """The other end of the selection. With nothing selected, it equals `cursor`."""
    fields: tuple[Field, ...] = ()
    """The texts that are asked for, if there are several. Otherwise it is empty."""
    field_index: int = 0
    """Which of the `fields` is being typed in, if there are any. `text` is that one's."""


@attrs.frozen(kw_only=True)
class _Question:
    accept: Callable[..., object]
    """It is given the text of each field."""
    default: str = ""
    choices: Choices = lambda text: ()
    must_choose: bool = False
    first_texts: tuple[str, ...] = ()
    """What each field opened with, if there are several."""


class PromptBox:
    """The box that asks one question at a time. An answer that is refused stays in the box, to be mended."""

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self._question = _Question(accept=str)
        self._fields: list[TextField] = []
        self._typed = ""
        """The text that the arrows come back to from the choices."""

    # Asking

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
        is_history: bool = False,
    ) -> None:
        """Open the box on `text`, all selected, so that typing replaces it.

        `accept` may ask the next question. With no text and no `default`, Enter just closes the box. With
        `must_choose`, the answer is one of the `choices`: the first, until the arrows move to another.
        """
        question = _Question(accept=accept, default=default, choices=choices, must_choose=must_choose)
        self._open(
            Prompt(label=label, hint=hint, is_history=is_history), question, Field(label="", text=text)
        )

    def ask_for_several(self, label: str, hint: str, accept: Callable[..., object], *fields: Field) -> None:
        """Open the box on several fields. `accept` is given the text of each, even if it is empty.

        They may hold much work, so only a second Escape drops changes. Closing the box otherwise keeps them.
        """
        question = _Question(accept=accept, first_texts=tuple(field.text for field in fields))
        self._open(Prompt(label=label, hint=hint, fields=fields), question, *fields)

    def confirm(
        self, label: str, hint: str, on_yes: Callable[[], object], on_no: Callable[[], object]
    ) -> None:
        """Open the box with a question that Enter alone agrees to, as does a typed yes."""

        def accept(answer: str) -> object:
            return on_yes() if answer.lower() in ("y", "yes") else on_no()

        prompt = Prompt(label=label, hint=hint, is_yes_or_no=True)
        self._open(prompt, _Question(accept=accept, default="yes"), Field(label="", text=""))

    def _open(self, prompt: Prompt, question: _Question, *fields: Field) -> None:
        self.close()
        self.prompt, self._question, self._fields = prompt, question, list(map(_text_field, fields))
        self._list_choices("")

    def close(self) -> None:
        self.finish_fields()
        self._drop()

    def finish_fields(self) -> None:
        """Close a box of several fields, and keep any changes in it. Any other box stays."""
        if self.prompt and self.prompt.fields:
            self._answer(self.prompt)

    def _drop(self) -> None:
        """Close the box, and let go of its question, which may hold patterns."""
        self.prompt, self._question, self._fields = None, _Question(accept=str), []

    # Input, which does nothing while the box is closed

    def press(self, key: str) -> None:
        prompt = self.prompt
        if prompt is None:
            return
        if key == "escape":
            self._cancel(prompt)
        elif key in ("enter", "shift+enter") and self._field.is_multiline:
            self.edit(lambda field: field.insert("\n"))
        elif key in ("enter", "shift+enter", "ctrl+enter") or (key == "ctrl+s" and prompt.fields):
            self._answer(prompt)
        elif key in ("tab", "shift+tab") and prompt.fields:
            self._show(field_index=(prompt.field_index + (1 if key == "tab" else -1)) % len(prompt.fields))
        elif key == "tab" and prompt.choices:
            self._complete(prompt)
        elif key in _ROWS and prompt.choices:
            self._move(prompt, -_ROWS[key] if prompt.is_history else _ROWS[key])
        else:
            self.edit(lambda field: field.press(key))

    def type(self, text: str) -> None:
        """Take pasted text."""
        self.edit(lambda field: field.paste(text))

    def edit(self, change: Callable[[TextField], object]) -> None:
        """Change the field that is being typed in, and list the choices for its new text."""
        if self.prompt is None:
            return
        before = self._field.text
        try:
            change(self._field)
        except LimitError as error:
            self._show(error=describe_error(error))
        if self._field.text == before:
            self._show()
        else:
            self._list_choices(self._field.text)

    def select_text(self, anchor: int, cursor: int, *, whole_words: bool = False) -> None:
        self.edit(lambda field: field.select(anchor, cursor, whole_words=whole_words))

    def select(self, index: int) -> None:
        """Go to one of the fields, or else to one of the choices. An index of neither is ignored."""
        if self.prompt and 0 <= index < len(self.prompt.fields):
            self._show(field_index=index)
        elif self.prompt and 0 <= index < len(self.prompt.choices):
            self._go_to(self.prompt, index)

    # The choices

    def _list_choices(self, text: str) -> None:
        choices = tuple(self._question.choices(text))
        self._typed = self._field.text
        self._show(error="", choices=choices, index=0 if self._question.must_choose and choices else None)

    def _move(self, prompt: Prompt, rows: int) -> None:
        last = len(prompt.choices) - 1
        if prompt.index is None:
            self._go_to(prompt, 0)
        elif abs(rows) > 1 or 0 <= prompt.index + rows <= last:
            self._go_to(prompt, max(0, min(prompt.index + rows, last)))
        elif self._question.must_choose:
            self._go_to(prompt, last - prompt.index)
        elif rows < 0:
            self._go_to(prompt, None)

    def _go_to(self, prompt: Prompt, index: int | None) -> None:
        """Mark a choice, or none. Unless the text only filters them, it is in the field too, to be edited."""
        if not self._question.must_choose:
            self._field.replace(self._typed if index is None else prompt.choices[index].text)
        self._show(index=index, error="")

    def _complete(self, prompt: Prompt) -> None:
        """Type the marked choice, or all that the choices agree on. If that adds nothing, mark the first."""
        typed, texts = self._field.text.lower(), [choice.text for choice in prompt.choices]
        texts = [text for text in texts if text.lower().startswith(typed)] or texts
        common = texts[0][: len(os.path.commonprefix([text.lower() for text in texts]))]  # noqa: RUF071
        if prompt.index is not None:
            choice = prompt.choices[prompt.index]
            self._type_out(choice.label if self._question.must_choose else choice.text)
        elif len(texts) == 1 or (typed in common.lower() and len(common) > len(typed)):
            self._type_out(common)
        else:
            self._go_to(prompt, 0)

    def _type_out(self, text: str) -> None:
        self._field.replace(text)
        self._list_choices(text)

    # The answer

    def _cancel(self, prompt: Prompt) -> None:
        has_changes = prompt.fields and self._question.first_texts != tuple(
            each.text for each in self._fields
        )
        if has_changes and prompt.error != _DROP_WARNING:
            self._show(error=_DROP_WARNING)
        else:
            self._drop()

    def _answer(self, prompt: Prompt) -> None:
        question = self._question
        choice = None if prompt.index is None else prompt.choices[prompt.index]
        if choice and choice.is_partial:
            self._type_out(choice.text)
            return
        if question.must_choose and not choice:
            return
        fields = self._fields
        texts = [field.text for field in fields]
        if not prompt.fields:
            texts = [choice.text if choice else texts[0].strip() or question.default]
        self._drop()
        if prompt.fields or texts[0]:
            try:
                question.accept(*texts)
            except Exception as error:
                self._question, self._fields = question, fields
                self.prompt = attrs.evolve(prompt, error=describe_error(error))

    @property
    def _field(self) -> TextField:
        assert self.prompt is not None
        return self._fields[self.prompt.field_index]

    def _show(self, **changes: object) -> None:
        """Make these changes to the prompt, and bring it into line with the fields."""
        assert self.prompt is not None
        self.prompt = prompt = attrs.evolve(self.prompt, **changes)  # type: ignore[arg-type]
        fields = zip(prompt.fields, self._fields, strict=False)
        self.prompt = attrs.evolve(
            prompt,
            text=self._field.shown,
            cursor=self._field.cursor,
            anchor=self._field.anchor,
            fields=tuple(attrs.evolve(field, text=edited.shown) for field, edited in fields),
        )


def _text_field(field: Field) -> TextField:
    if not field.is_multiline:
        return TextField(field.text, max_length=_MAX_LENGTH)
    lines = TextField(field.text, max_length=_MAX_MULTILINE_LENGTH, is_multiline=True)
    lines.select(len(field.text), len(field.text))  # One key must not replace so much.
    return lines

"""A prompt: its choices, its hint, and the fields to type in."""

from hashlife.picture import Theme
from hashlife.player import COMMANDS, Choice, Prompt
from hashlife_terminal.drawing._ink import Ink, Line, Span
from hashlife_terminal.drawing._layout import around, paragraph
from hashlife_terminal.input._keys import key_caption
from hashlife_terminal.widgets._field import field_line

_MOST_CHOICES = 8
_MOST_TEXT_ROWS = 6
_CAPTIONS = {command.name: key_caption(command) for command in COMMANDS}


def prompt_lines(prompt: Prompt, theme: Theme, ink: Ink, columns: int, rows: int) -> list[Line]:
    """The lines at the foot of the screen, of which there are no more than `rows` if that will do."""
    words, color = (prompt.error, theme.warning) if prompt.error else (prompt.hint, theme.muted)
    hint = paragraph(words, color, theme, columns, rows // 2)
    if prompt.fields:
        heading = [Span(f" {prompt.label}", theme.accent, theme.panel)]
        return [heading, *_fields(prompt, theme, ink, columns, rows - len(hint) - 1), *hint]
    lines = hint + _question(prompt, theme, ink, columns)
    return _choices(prompt, theme, ink, columns, rows - len(lines)) + lines


def _question(prompt: Prompt, theme: Theme, ink: Ink, columns: int) -> list[Line]:
    """The label and the text: on one line, unless that would leave the text too little room."""
    label, above = f" {prompt.label}: ", []
    if ink.length(label) > columns * 2 // 3:
        label, above = " ", paragraph(label.strip(), theme.text, theme, columns, 3)
    field = field_line(prompt.text, prompt.cursor, prompt.anchor, theme, ink, columns - ink.length(label))
    return [*above, [Span(label, theme.text, theme.panel), *field]]


def _fields(prompt: Prompt, theme: Theme, ink: Ink, columns: int, rows: int) -> list[Line]:
    indent = max(len(field.label) for field in prompt.fields) + 3
    text_rows = max(1, min(_MOST_TEXT_ROWS, rows - len(prompt.fields) + 1))
    lines: list[Line] = []
    for index, field in enumerate(prompt.fields):
        height, is_active = text_rows if field.is_multiline else 1, index == prompt.field_index
        if is_active:
            texts = _edited_lines(prompt, theme, ink, columns - indent, height)
        else:
            texts = [[Span(text, theme.text, theme.panel)] for text in field.text.split("\n")[:height]]
        label, color = f" {field.label}:", theme.accent if is_active else theme.muted
        for line in texts + [[]] * (height - len(texts)):
            lines.append([Span(label.ljust(indent), color, theme.panel), *line])
            label = ""
    return lines


def _edited_lines(prompt: Prompt, theme: Theme, ink: Ink, columns: int, rows: int) -> list[Line]:
    """The lines of the text that are round the cursor's."""
    texts, cursor_row = prompt.text.split("\n"), prompt.text.count("\n", 0, prompt.cursor)
    shown = around(cursor_row, len(texts), rows)
    start = sum(len(text) + 1 for text in texts[: shown.start])
    lines = []
    for row in shown:
        text, cursor, anchor = texts[row], prompt.cursor - start, prompt.anchor - start
        if row == cursor_row:
            lines.append(field_line(text, cursor, anchor, theme, ink, columns))
        else:
            low, high = sorted((max(0, cursor), max(0, anchor)))
            before, after = (Span(part, theme.text, theme.panel) for part in (text[:low], text[high:]))
            lines.append([before, Span(text[low:high], theme.accent, theme.panel, is_reversed=True), after])
        start += len(text) + 1
    return lines


def _choices(prompt: Prompt, theme: Theme, ink: Ink, columns: int, rows: int) -> list[Line]:
    """The choices round the marked one, under a count of them if they do not all fit."""
    choices = prompt.choices
    is_whole = len(choices) <= min(rows, _MOST_CHOICES)
    shown = around(prompt.index or 0, len(choices), min(rows - (not is_whole), _MOST_CHOICES))
    if not shown:
        return []
    label_columns = max(ink.length(choices[index].label) for index in shown) + 2
    key_columns = max(len(_key(choices[index])) for index in shown) + 2
    lines = []
    for index in reversed(shown) if prompt.is_history else shown:
        choice, is_marked = choices[index], index == prompt.index
        color = theme.muted if not choice.is_available else theme.accent if is_marked else theme.text
        background = theme.grid if is_marked else theme.panel
        label = choice.label + " " * (label_columns - ink.length(choice.label))
        words = [
            Span(
                f" {'>' if is_marked else ' '} {label if choice.detail else choice.label}", color, background
            ),
            Span(choice.detail, theme.muted, background),
        ]
        key = Span(f"{_key(choice)} ".rjust(key_columns), color, background)
        lines.append([*ink.fit(words, max(0, columns - key_columns)), key])
    count = f" {shown.start + 1} to {shown.stop} of {len(choices):,}"
    return lines if is_whole else [[Span(count, theme.muted, theme.panel)], *lines]


def _key(choice: Choice) -> str:
    return choice.keys and _CAPTIONS.get(choice.text, choice.keys)

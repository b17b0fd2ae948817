"""What covers the picture: the help, the pattern's notes and the picker."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from hashlife.picture import Theme
from hashlife.player import COMMANDS, Camera, Command, Picker
from hashlife_terminal._cells import CHARACTER_HEIGHT, CHARACTER_WIDTH, Picture
from hashlife_terminal._ink import Ink, Line, Span

_OWN_CAPTIONS = {"quit": "Q"}
_KEY_COLUMNS = 11
_LIST_COLUMNS = 30
_MIN_PREVIEW_COLUMNS = 16
_CAPTION_ROWS = 3


def key_caption(command: Command) -> str:
    return _OWN_CAPTIONS.get(command.name, command.key_captions[0])


def help_page(theme: Theme, ink: Ink, columns: int) -> list[Line]:
    """The keys of every command that needs no mouse, clipboard or window."""
    commands = [command for command in COMMANDS if command.keys and not command.needs]
    lines = []
    for group, members in groupby(commands, lambda command: command.group):
        lines.append([Span(f" {group}", theme.muted, theme.background)])
        for command in members:
            key = key_caption(command)
            for text in wrapped([command.help], columns - _KEY_COLUMNS - 3):
                caption = Span(f"  {key:{_KEY_COLUMNS}}", theme.accent, theme.background)
                lines.append([caption, Span(text, theme.text, theme.background)])
                key = ""
    return [ink.fit(line, columns) for line in lines]


def notes_page(notes: Iterable[str], theme: Theme, ink: Ink, columns: int) -> list[Line]:
    return [
        ink.fit([Span(f" {text}", theme.text, theme.panel)], columns) for text in wrapped(notes, columns - 2)
    ]


def picker_page(picker: Picker, theme: Theme, ink: Ink, columns: int, rows: int) -> list[Line]:
    """The list, with a preview beside it and a description below where there is room."""
    if not picker.entries:
        return [ink.fit([Span(" Nothing matches.", theme.muted, theme.background)], columns)]
    entry = picker.entries[picker.index]
    pattern = picker.preview(entry)
    caption: list[Line] = []
    if rows >= 3 * _CAPTION_ROWS:
        credit = f" ({entry.author})" if entry.author else ""
        texts = wrapped([picker.description(entry) + credit], columns - 2)
        texts = ["", *texts, *[""] * _CAPTION_ROWS][: _CAPTION_ROWS + (columns < 60)]
        caption = [ink.fit([Span(f" {text}", theme.text, theme.background)], columns) for text in texts]
    rows -= len(caption)
    preview_columns = columns - _LIST_COLUMNS
    if pattern is None or pattern.bbox is None or preview_columns < _MIN_PREVIEW_COLUMNS:
        return _entries(picker, theme, ink, columns, rows) + caption
    camera = Camera(width=preview_columns * CHARACTER_WIDTH, height=rows * CHARACTER_HEIGHT)
    picture = Picture(camera.fitted(pattern.bbox), theme, preview_columns, rows)
    picture.add_cells(pattern)
    entries = _entries(picker, theme, ink, _LIST_COLUMNS, rows)
    preview = picture.lines(has_color=ink.has_color)
    return [left + right for left, right in zip(entries, preview, strict=True)] + caption


def _entries(picker: Picker, theme: Theme, ink: Ink, columns: int, rows: int) -> list[Line]:
    entries = picker.entries
    first = max(0, min(picker.index - rows // 2, len(entries) - rows))
    lines = []
    for index in range(first, first + rows):
        title = entries[index].title if index < len(entries) else ""
        marker, color = (">", theme.accent) if index == picker.index else (" ", theme.text)
        lines.append(ink.fit([Span(f" {marker} {title}", color, theme.background)], columns))
    return lines


def wrapped(paragraphs: Iterable[str], columns: int, *, most_lines: int | None = None) -> list[str]:
    """The paragraphs as lines. One that needs more than `most_lines` ends in an ellipsis."""
    wrapper = textwrap.TextWrapper(max(1, columns), max_lines=most_lines, placeholder="…")
    return [line for paragraph in paragraphs for line in wrapper.wrap(paragraph)]

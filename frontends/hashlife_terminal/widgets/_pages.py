"""What covers the picture: the help, the pattern's notes and the picker."""

import re
from collections.abc import Iterable
from itertools import groupby

from hashlife.picture import Theme
from hashlife.player import Camera, Command, Picker
from hashlife_terminal.drawing._cells import CHARACTER_HEIGHT, CHARACTER_WIDTH, Picture
from hashlife_terminal.drawing._ink import Ink, Line, Span
from hashlife_terminal.drawing._layout import around, wrapped
from hashlife_terminal.input._keys import key_caption

_KEY_COLUMNS = 13
_LIST_COLUMNS = 30
_MIN_PREVIEW_COLUMNS = 16
_CAPTION_ROWS = 3
_MIN_ROWS_FOR_CAPTION = 8


def help_page(commands: Iterable[Command], theme: Theme, ink: Ink, columns: int) -> list[Line]:
    """Every command that needs no window, with its key, or else with how to find it."""
    usable = [command for command in commands if "window" not in command.needs]
    lines = []
    for group, members in groupby(usable, lambda command: command.group):
        lines.append([Span(f" {group}", theme.muted, theme.background)])
        for key, words in dict.fromkeys(map(_help_row, members)):
            for index, text in enumerate(wrapped([words], columns - _KEY_COLUMNS - 3)):
                caption = Span(f"  {'' if index else key:{_KEY_COLUMNS}}", theme.accent, theme.background)
                lines.append([caption, Span(text, theme.text, theme.background)])
    return [ink.fit(line, columns) for line in lines]


def _help_row(command: Command) -> tuple[str, str]:
    """A key and what it does. Commands that differ only in their arrow have the same row."""
    if key := key_caption(command):
        return re.sub("[←→↑↓]", "Arrows", key), command.help
    return "/", command.label if command.help == command.label else f"{command.label}: {command.help}"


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
    if rows >= _MIN_ROWS_FOR_CAPTION:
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
    first = around(picker.index, len(entries), rows).start
    lines = []
    for index in range(first, first + rows):
        title = entries[index].title if index < len(entries) else ""
        marker, color = (">", theme.accent) if index == picker.index else (" ", theme.text)
        lines.append(ink.fit([Span(f" {marker} {title}", color, theme.background)], columns))
    return lines

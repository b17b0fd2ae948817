"""The help: every key, read from the table of commands."""

from collections.abc import Callable
from itertools import zip_longest

from hashlife.player import COMMANDS
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, HEADING, KEY, SMALL, STRONG
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame, Spot

_PADDING = 20
_MIN_COLUMN_WIDTH = 380
_KEYS_WIDTH = 132
_INTRODUCTION = (
    "In Conway's Life, a live cell survives if 2 or 3 of its 8 neighbours are alive, and a dead cell is born "
    "if exactly 3 are. Choose one of the Patterns, or Draw your own, then press Run. "
    "Some commands have no key: / lists them all, and searches them."
)
_MOUSE = [
    ("Drag", "Use the tool chosen at the left"),
    ("Shift+click", "Resize the selection"),
    ("Shift+drag", "Draw or erase a straight line"),
    ("Right-drag", "Pan, with any tool"),
    ("Wheel", "Zoom; keep turning to go faster"),
    ("Double-click", "Close up on the nearest cell"),
    ("Drop a file", "Open it"),
]

_ARROWS = "←→↑↓"

_Sections = dict[str, list[tuple[str, str]]]
Row = tuple[str | None, str]
"""Keys and what they do. A heading or a gap has None for keys."""


class Help:
    """Every key, in as many columns as fit. What does not fit scrolls."""

    def __init__(self) -> None:
        self._first_row = 0
        self._sections = _sections()

    def scroll(self, notches: int) -> None:
        self._first_row += 3 * notches

    def draw(self, frame: Frame) -> None:
        sheet, theme, window = frame.sheet, frame.theme, frame.window
        width = min(1216, window.width - 2 * MARGIN) - 2 * _PADDING
        count = max(1, int(width // _MIN_COLUMN_WIDTH))
        column_width = width / count
        room = column_width - _KEYS_WIDTH - 8
        columns = _columns(
            self._sections, count, lambda text: sheet.fonts.wrap(text, BODY, room, max_lines=3)
        )
        introduction = sheet.fonts.wrap(_INTRODUCTION, BODY, width, max_lines=5)
        header = 48 + LINE * len(introduction)
        total = max(map(len, columns))
        shown = max(1, min(total, int((window.height - 2 * MARGIN - 2 * _PADDING - header) // LINE)))
        first = self._first_row = min(max(self._first_row, 0), total - shown)

        area = window.centred(width + 2 * _PADDING, header + LINE * shown + 2 * _PADDING)
        inner = area.inset(_PADDING)
        frame.veil(lambda: frame.player.press("escape"))
        frame.card(area)
        frame.spots.append(Spot(area, scroll=self.scroll))
        sheet.text("Help", inner.x, inner.y + 12, theme.text, HEADING)
        if shown < total:
            sheet.text("Scroll for more", inner.right - 92, inner.y + 12, theme.muted, SMALL, align=1)
        frame.key_button("escape", Area(inner.right - 80, inner.y - 3, 80, 30), "Close")
        frame.paragraph(introduction, inner.x, inner.y + 34, theme.text)
        frame.scrollbar(Area(area.right - 12, inner.y + header, 4, LINE * shown), first, shown, total)
        for index, column in enumerate(columns):
            x = inner.x + index * column_width
            for row, (keys, text) in enumerate(column[first : first + shown]):
                y = inner.y + header + LINE * (row + 0.5)
                if keys is not None:
                    sheet.text(keys, x, y, theme.accent, KEY, room=_KEYS_WIDTH - 4)
                    sheet.text(text, x + _KEYS_WIDTH, y, theme.text)
                else:
                    sheet.text(text, x, y, theme.muted, STRONG)


def _sections() -> _Sections:
    """The rows of the help, by heading. Commands with the same help share a row."""
    groups: dict[str, dict[str, list[str]]] = {}
    for command in COMMANDS:
        if command.keys:
            groups.setdefault(command.group, {}).setdefault(command.help, []).extend(command.key_captions)
    groups["View"]["Full screen"] = ["F11"]
    sections = {name: [(_listed(keys), text) for text, keys in rows.items()] for name, rows in groups.items()}
    return {"Mouse": _MOUSE} | sections


def _listed(captions: list[str]) -> str:
    """As many of the keys as fit in their column. The four arrows share their modifier."""
    if "".join(caption[-1] for caption in captions) == _ARROWS:
        return captions[0][:-1] + _ARROWS
    while len(", ".join(captions)) > 18 and len(captions) > 1:
        captions = captions[:-1]
    return ", ".join(captions)


def _columns(sections: _Sections, count: int, wrap: Callable[[str], list[str]]) -> list[list[Row]]:
    columns: list[list[Row]] = [[] for _ in range(count)]
    for name, entries in sections.items():
        rows = [row for keys, text in entries for row in zip_longest([keys], wrap(text), fillvalue="")]
        min(columns, key=len).extend([(None, name), *rows, (None, "")])
    return [column[:-1] for column in columns]

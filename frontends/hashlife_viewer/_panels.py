"""What is drawn over the cells. Each panel lays out a sheet for a window of `width` by `height` points."""

from hashlife.player import COMMANDS, Player
from hashlife_viewer._keys import caption
from hashlife_viewer._sheet import Sheet

STATUS_HEIGHT = 48

_MARGIN = 16
_LINE = 18
_MOUSE_HELP = [("Drag", "Pan"), ("Wheel", "Zoom; keep turning to go faster"), ("Double-click", "Close up")]


def status_bar(sheet: Sheet, player: Player, width: float) -> None:
    theme = player.theme
    sheet.box(0, 0, width, STATUS_HEIGHT, theme.panel)
    sheet.box(0, STATUS_HEIGHT - 1, width, 1, theme.muted, alpha=60)
    if player.progress is not None:
        sheet.box(0, STATUS_HEIGHT - 3, width, 3, theme.accent, alpha=70)
        sheet.box(0, STATUS_HEIGHT - 3, width * player.progress, 3, theme.accent)
        state, hint = f"Jumping {player.progress:.0%}", "Esc cancels"
    else:
        state, hint = ("Running", "Enter stops") if player.is_running else ("Paused", "H for help")
    state_x = width - _MARGIN - sheet.measure("Jumping 100%")
    sheet.text(hint, state_x, 30, theme.muted, size=8)
    sheet.text(state, state_x, 11, theme.text if state == "Paused" else theme.accent)

    digit = sheet.measure("0" * 10, size=11, mono=True) / 10
    for max_digits, gap in ((30, 36), (15, 24), (6, 12)):
        status = player.status(max_digits=max_digits)
        widths = [max(digit * len(value), 7 * len(label)) + gap for label, value in status.items()]
        if _MARGIN + sum(widths) <= state_x:
            break
    x: float = _MARGIN
    for (label, value), column_width in zip(status.items(), widths, strict=True):
        room = int((state_x - x) / digit) - 1
        if room < len(label):
            break
        sheet.text(label, x, 30, theme.muted, size=8)
        shown = value if len(value) <= room else value[: room - 1] + "…"
        sheet.text(shown, x, 11, theme.text, size=11, mono=True)
        x += column_width


def message_box(sheet: Sheet, player: Player, width: float, message: str) -> None:
    lines = sheet.wrap(message, width - 4 * _MARGIN)
    box_width = max(map(sheet.measure, lines)) + 2 * _MARGIN
    left, bottom = (width - box_width) / 2, STATUS_HEIGHT + _MARGIN
    _card(sheet, player, left, bottom, box_width, _LINE * len(lines) + _MARGIN)
    for index, line in enumerate(reversed(lines)):
        sheet.text(line, left + _MARGIN, bottom + 12 + _LINE * index, player.theme.warning)


def prompt_box(sheet: Sheet, player: Player, width: float, height: float) -> None:
    prompt, theme = player.prompt, player.theme
    assert prompt is not None
    inner = min(440, width - 4 * _MARGIN)
    notes = sheet.wrap(prompt.error or prompt.hint, inner, size=9)
    left, top = (width - inner) / 2, height * 0.8
    box_height = 96 + _LINE * len(notes)
    _card(sheet, player, left - _MARGIN, top - box_height, inner + 2 * _MARGIN, box_height)
    sheet.text(prompt.label, left, top - 28, theme.text, size=11)
    sheet.box(left, top - 78, inner, 36, theme.background, radius=5)
    room = int((inner - 28) / sheet.measure("0", size=14, mono=True))
    shown = prompt.text if len(prompt.text) <= room else "…" + prompt.text[1 - room :]
    typed_width = sheet.text(shown, left + 10, top - 67, theme.text, size=14, mono=True)
    sheet.box(left + 11 + typed_width, top - 71, 2, 22, theme.accent)
    for index, line in enumerate(notes):
        sheet.text(
            line, left, top - 99 - _LINE * index, theme.warning if prompt.error else theme.muted, size=9
        )


def help_box(sheet: Sheet, player: Player, width: float, height: float) -> None:
    theme = player.theme
    columns = _help_columns()
    rows = max(map(len, columns))
    # Everything shrinks together in a small window.
    unit = min(1.0, (width - _MARGIN) / 830, (height - STATUS_HEIGHT - _MARGIN) / (24 * rows + 36))
    box_width, box_height = 830 * unit, (24 * rows + 36) * unit
    left, bottom = (width - box_width) / 2, (height + STATUS_HEIGHT - box_height) / 2
    sheet.box(0, STATUS_HEIGHT, width, height, theme.background, alpha=150)
    _card(sheet, player, left, bottom, box_width, box_height)
    for column_index, column in enumerate(columns):
        x = left + (28 + 400 * column_index) * unit
        for row, (keys, text) in enumerate(column):
            y = bottom + box_height - (36 + 24 * row) * unit
            if keys:
                sheet.text(keys, x, y, theme.accent, size=10 * unit, mono=True)
                sheet.text(text, x + (150 - 30 * column_index) * unit, y, theme.text, size=10 * unit)
            elif text:
                sheet.text(text.upper(), x, y, theme.muted, size=9 * unit)


def _help_columns() -> list[list[tuple[str, str]]]:
    """Two columns of (keys, text), where a heading has no keys. Commands with the same help share a row."""
    groups: dict[str, dict[str, list[str]]] = {}
    for command in COMMANDS:
        groups.setdefault(command.group, {}).setdefault(command.help, []).extend(map(caption, command.keys))
    sections = {
        name: [(" ".join(keys), text) for text, keys in rows.items()] for name, rows in groups.items()
    }
    columns: list[list[tuple[str, str]]] = [[], []]
    for name, rows in (sections | {"Mouse": _MOUSE_HELP}).items():
        min(columns, key=len).extend([("", name), *rows, ("", "")])
    return [column[:-1] for column in columns]


def _card(sheet: Sheet, player: Player, x: float, y: float, width: float, height: float) -> None:
    sheet.box(x - 1, y - 1, width + 2, height + 2, player.theme.muted, radius=9, alpha=90)
    sheet.box(x, y, width, height, player.theme.panel, radius=8)

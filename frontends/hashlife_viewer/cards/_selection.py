"""The buttons for the selection, or for the cells about to be pasted."""

from hashlife import Rect
from hashlife_viewer.cards._strip import STRIP_HEIGHT, draw_strip
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY
from hashlife_viewer.drawing._widgets import MARGIN, Frame, brief

Group = dict[str, str]
"""The labels of buttons that belong together, by the names of their commands. Plain text has no name."""

_CLIPBOARD = {"cut": "Cut", "copy": "Copy", "delete": "Delete", "random_fill": "Random"}
_TURNS = {"flip_x": "Flip ↔", "flip_y": "Flip ↕", "rotate_right": "Rotate"}
_TIME = {"rewind_selection": "Rewind", "advance_selection": "Advance", "advance_selection_by": "By…"}
_OUTLINE = {"shrink_selection": "Shrink", "fit_selection": "Fit"}
_OUTSIDE = {"advance_outside": "Advance outside", "delete_outside": "Clear outside"}
# A button is as wide as its longest label, so that it stays under the mouse from one click to the next.
_LONGEST_LABELS = {"paste_mode": "Mode: copy", "paste_corner": "Hold: bottom right"}

_PADDING = 4
_ROW_HEIGHT = STRIP_HEIGHT - 2 * _PADDING
_LABEL_MARGINS = 16
_GAP = 7


def draw_selection_strip(frame: Frame, top: float) -> float:
    """The top of the next strip, once this one is drawn."""
    editor = frame.player.editor
    if editor.backdrop is not None:
        return draw_strip(frame, frame.picture, top, "Let go to finish; Esc cancels.", {}, frame.theme.muted)
    if paste := editor.floating_rect:
        settings = {
            "paste_mode": f"Mode: {editor.paste_mode}",
            "paste_corner": f"Hold: {editor.paste_corner}",
        }
        return _draw_groups(frame, top, [{"": f"Pasting {_size(paste)}"}, _TURNS, _TIME, settings])
    if selection := editor.selection:
        return _draw_groups(
            frame, top, [{"": _size(selection)}, _CLIPBOARD, _TURNS, _TIME, _OUTLINE, _OUTSIDE]
        )
    return top


def _size(rect: Rect) -> str:
    return f"{brief(rect.width)} × {brief(rect.height)}"


def _draw_groups(frame: Frame, top: float, groups: list[Group]) -> float:
    rows = _rows(frame, groups, frame.picture.width - 2 * (MARGIN + _PADDING))
    width = max(_row_width(frame, row) for row in rows)
    card = frame.picture.centred(width + 2 * _PADDING, len(rows) * _ROW_HEIGHT + 2 * _PADDING)._replace(y=top)
    frame.card(card)
    for index, row in enumerate(rows):
        area = card.centred(_row_width(frame, row), _ROW_HEIGHT)
        _draw_row(frame, area._replace(y=top + _PADDING + index * _ROW_HEIGHT), row)
    return card.bottom + 8


def _rows(frame: Frame, groups: list[Group], room: float) -> list[list[Group]]:
    """The groups in as few rows as hold them."""
    rows = [groups[:1]]
    for group in groups[1:]:
        if _row_width(frame, [*rows[-1], group]) > room:
            rows.append([])
        rows[-1].append(group)
    return rows


def _draw_row(frame: Frame, area: Area, row: list[Group]) -> None:
    x = area.x
    for group in row:
        if group is not row[0]:
            frame.sheet.box(Area(x + _GAP // 2, area.y + 6, 1, area.height - 12), frame.edge)
            x += _GAP
        for name, label in group.items():
            button = area._replace(x=x, width=_width(frame, name, label))
            if name:
                frame.text_button(name, button, label)
            else:
                frame.sheet.text(label, *button.middle, frame.theme.muted, align=0.5)
            x = button.right


def _row_width(frame: Frame, row: list[Group]) -> float:
    return sum(_width(frame, *button) for group in row for button in group.items()) + _GAP * (len(row) - 1)


def _width(frame: Frame, name: str, label: str) -> int:
    return round(frame.sheet.fonts.measure(_LONGEST_LABELS.get(name, label), BODY)) + _LABEL_MARGINS

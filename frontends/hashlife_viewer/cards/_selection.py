"""The buttons for the selection, or for the cells about to be pasted."""

from hashlife import Rect
from hashlife_viewer.cards._strip import draw_strip
from hashlife_viewer.drawing._widgets import Frame, brief

_TURNS = {"flip_x": "Flip ↔", "flip_y": "Flip ↕", "rotate_right": "Rotate"}
_SELECTION_ACTIONS = {"cut": "Cut", "copy": "Copy", "delete": "Delete", "random_fill": "Random", **_TURNS}


def draw_selection_strip(frame: Frame, top: float) -> float:
    """The top of the next strip, once this one is drawn."""
    player, theme = frame.player, frame.theme
    if floating := player.editor.floating_rect:
        top = draw_strip(frame, frame.picture, top, f"Pasting {_size(floating)}", _TURNS, theme.muted)
    elif selection := player.editor.selection:
        top = draw_strip(frame, frame.picture, top, _size(selection), _SELECTION_ACTIONS, theme.muted)
    return top


def _size(rect: Rect) -> str:
    return f"{brief(rect.width)} × {brief(rect.height)}"

"""The buttons for the look-ahead and the envelope."""

from hashlife_viewer.drawing._widgets import Frame


def draw_look_ahead_strip(frame: Frame, top: float) -> float:
    """The top of the next strip, once this one is drawn."""
    return top

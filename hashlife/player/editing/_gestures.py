"""The former place of `pointer/_gestures.py`."""

from hashlife.player.editing.pointer._gestures import Button, Gestures

__all__ = ["Button", "Gestures"]

"""Keys: from pyglet's symbols to the player's names, and from those to what the help shows."""

from pyglet.window import key

_NAMED = {
    key.ENTER: "enter",
    key.NUM_ENTER: "enter",
    key.TAB: "tab",
    key.ESCAPE: "escape",
    key.F1: "f1",
}

MOTIONS = {
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_BACKSPACE: "backspace",
}
"""Taken from text motions, because those repeat while a key is held."""

_CAPTIONS = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def key_name(symbol: int, modifiers: int) -> str | None:
    """The player's name for a key that types no text and is no text motion."""
    if modifiers & (key.MOD_CTRL | key.MOD_ACCEL) and key.A <= symbol <= key.Z:
        return f"ctrl+{chr(symbol)}"
    return _NAMED.get(symbol)


def caption(name: str) -> str:
    return _CAPTIONS.get(name, name.title())

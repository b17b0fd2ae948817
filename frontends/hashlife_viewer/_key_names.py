"""Keys, from pyglet's symbols to the player's names."""

from pyglet.window import key

_NAMED = {key.ENTER: "enter", key.NUM_ENTER: "enter", key.TAB: "tab", key.ESCAPE: "escape"}

MOTIONS = {
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_BACKSPACE: "backspace",
    key.MOTION_DELETE: "delete",
    key.MOTION_PREVIOUS_PAGE: "pageup",
    key.MOTION_NEXT_PAGE: "pagedown",
    key.MOTION_BEGINNING_OF_LINE: "home",
    key.MOTION_END_OF_LINE: "end",
    key.MOTION_BEGINNING_OF_FILE: "home",
    key.MOTION_END_OF_FILE: "end",
}
"""Taken from text motions, because those repeat while a key is held."""


def key_name(symbol: int, modifiers: int) -> str | None:
    """The player's name for a key that types no text and is no text motion."""
    is_alphanumeric = key.A <= symbol <= key.Z or ord("0") <= symbol <= ord("9")
    # Windows reports AltGr, which types text, as Ctrl with Alt.
    if is_alphanumeric and modifiers & (key.MOD_CTRL | key.MOD_ACCEL) and not modifiers & key.MOD_ALT:
        return ("ctrl+shift+" if modifiers & key.MOD_SHIFT else "ctrl+") + chr(symbol)
    if key.F1 <= symbol <= key.F12:
        return f"f{symbol - key.F1 + 1}"
    return _NAMED.get(symbol)

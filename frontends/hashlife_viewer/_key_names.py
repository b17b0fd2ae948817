"""Keys, from pyglet's symbols and text to the player's names."""

import unicodedata

from pyglet.window import key

_NAMED = {key.ENTER: "enter", key.NUM_ENTER: "enter", key.TAB: "tab", key.ESCAPE: "escape"}
_SHIFTED = {",": "<", ".": ">", "/": "?", "-": "_", "=": "+"}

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


def key_name(symbol: int | None, modifiers: int, latin_key: str | None) -> str | None:
    """The player's name for a key that types no text and is no text motion.

    macOS gives no `symbol` for a key beyond ASCII.
    """
    symbol = symbol or 0
    if key.F1 <= symbol <= key.F12:
        return f"f{symbol - key.F1 + 1}"
    # Windows reports AltGr, which types text, as Ctrl with Alt.
    if modifiers & (key.MOD_CTRL | key.MOD_ACCEL) and not modifiers & key.MOD_ALT:
        name = chr(symbol) if key.A <= symbol <= key.Z or ord("0") <= symbol <= ord("9") else latin_key
        if name and name.isalnum():
            # Some layouts have their digits under Shift.
            return ("ctrl+shift+" if modifiers & key.MOD_SHIFT and name.isalpha() else "ctrl+") + name
    return _NAMED.get(symbol)


def command_key(character: str, modifiers: int, latin_key: str | None) -> str:
    """The player's name for a character that is typed as a command, and not into a box.

    A letter of another script stands for its key's Latin one, and Caps Lock counts for nothing.
    """
    is_shifted = modifiers & key.MOD_SHIFT
    if latin_key and _is_of_another_script(character) and not modifiers & key.MOD_ALT:
        return _SHIFTED.get(latin_key, latin_key.upper()) if is_shifted else latin_key
    if character.isascii() and modifiers & key.MOD_CAPSLOCK:
        return character.upper() if is_shifted else character.lower()
    return character


def _is_of_another_script(character: str) -> bool:
    is_letter = unicodedata.category(character)[0] in "LM"  # Indic and Thai vowels are marks.
    # Greek is the first script after Latin, some of whose letters come later still.
    return is_letter and character >= "\u0370" and not unicodedata.name(character, "").startswith("LATIN")

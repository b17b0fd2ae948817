"""Keys, from pyglet's symbols and text to the player's names.

A key that types, or that moves a cursor, is taken from pyglet's text and motions, which repeat on every
desktop while it is held. Any other key, and any with Ctrl, is taken from its press.
"""

import unicodedata

from pyglet.window import key

_NAMED = {key.ENTER: "enter", key.NUM_ENTER: "enter", key.TAB: "tab", key.INSERT: "insert"}
_MOVING = {
    key.LEFT: "left",
    key.RIGHT: "right",
    key.UP: "up",
    key.DOWN: "down",
    key.BACKSPACE: "backspace",
    key.DELETE: "delete",
    key.PAGEUP: "pageup",
    key.PAGEDOWN: "pagedown",
    key.HOME: "home",
    key.END: "end",
}
_MOTIONS = {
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
# macOS makes these of Option with an arrow.
_WORD_MOTIONS = {key.MOTION_PREVIOUS_WORD: "left", key.MOTION_NEXT_WORD: "right"}
_SHIFTED = {",": "<", ".": ">", "/": "?", "-": "_", "=": "+", "[": "{", "]": "}"}
_REPEATING = {"tab", "space", "z", "y", *_MOVING.values()}


def key_name(symbol: int | None, modifiers: int, latin_key: str | None) -> str | None:
    """The player's name for a key's press, or None if its text or its motion stands for it.

    macOS gives no `symbol` for a key beyond ASCII.
    """
    symbol = symbol or 0
    if key.F1 <= symbol <= key.F12:
        return f"f{symbol - key.F1 + 1}"
    if symbol == key.ESCAPE:
        return "escape"
    shift = "shift+" if modifiers & key.MOD_SHIFT else ""
    if not _has_ctrl(modifiers):
        return shift + _NAMED[symbol] if symbol in _NAMED else None
    if name := (_NAMED | _MOVING | {key.SPACE: "space"}).get(symbol):
        return f"ctrl+{shift}{name}"
    name = chr(symbol) if key.A <= symbol <= key.Z or ord("0") <= symbol <= ord("9") else latin_key
    if name and name.isalnum():
        # Some layouts have their digits under Shift.
        return f"ctrl+{shift if name.isalpha() else ''}{name}"
    return None


def repeats(name: str) -> bool:
    """Whether a key that is taken from its press should act again and again while it is held."""
    return name.rpartition("+")[2] in _REPEATING


def motion_name(motion: int, modifiers: int) -> str | None:
    """The player's name for a text motion, or None if the key's press stands for it."""
    shift = "shift+" if modifiers & key.MOD_SHIFT else ""
    if _has_ctrl(modifiers):
        return None
    if motion in _WORD_MOTIONS:
        return f"ctrl+{shift}{_WORD_MOTIONS[motion]}"
    return shift + _MOTIONS[motion] if motion in _MOTIONS else None


def text_name(character: str, modifiers: int) -> str | None:
    """The player's name for a character typed into a box, or None if the key's press stands for it."""
    return None if character == " " and _has_ctrl(modifiers) else character  # Only Windows types that one.


def command_key(character: str, modifiers: int, latin_key: str | None) -> str | None:
    """As `text_name`, for a character that is typed as a command.

    A letter of another script stands for its key's Latin one, and Caps Lock counts for nothing.
    """
    is_shifted = modifiers & key.MOD_SHIFT
    if character == " " and is_shifted and not _has_ctrl(modifiers):
        return "shift+space"
    # The first is what macOS's dead key leaves, and the second is where Cyrillic layouts have no caret.
    if character == "\u02c6" or (character, latin_key) == (":", "6"):
        return "^"
    if latin_key and _is_of_another_script(character) and not modifiers & key.MOD_ALT:
        return _SHIFTED.get(latin_key, latin_key.upper()) if is_shifted else latin_key
    if character.isascii() and modifiers & key.MOD_CAPSLOCK:
        character = character.upper() if is_shifted else character.lower()
    return text_name(character, modifiers)


def _has_ctrl(modifiers: int) -> bool:
    """Whether Ctrl or macOS's Command is held. Windows reports AltGr, which types text, as Ctrl with Alt."""
    return bool(modifiers & (key.MOD_CTRL | key.MOD_ACCEL)) and not modifiers & key.MOD_ALT


def _is_of_another_script(character: str) -> bool:
    is_letter = unicodedata.category(character)[0] in "LM"  # Indic and Thai vowels are marks.
    # Greek is the first script after Latin, some of whose letters come later still.
    return is_letter and character >= "\u0370" and not unicodedata.name(character, "").startswith("LATIN")

"""Which keys a terminal can send, and the player's names for them."""

import re
import string

from hashlife.player import Command

FUNCTION_KEYS = {f"f{number}" for number in range(1, 13)}
CURSOR_KEYS = {"left", "right", "up", "down", "home", "end", "pageup", "pagedown", "insert", "delete"}
TYPING_KEYS = {"enter", "tab", "escape", "backspace", "space"}

# Ctrl with H, I, J or M is another key's character. With C, L or Z it keeps the meaning it has in a terminal.
_CONTROL_KEYS = {*string.ascii_lowercase, "space"} - {*"hijm", *"clz"}
_SENDABLE = {
    *FUNCTION_KEYS,
    *TYPING_KEYS,
    "shift+tab",
    *(held + key for held in ("", "shift+", "ctrl+", "ctrl+shift+") for key in CURSOR_KEYS),
    *(f"ctrl+{key}" for key in _CONTROL_KEYS),
}
_OWN_CAPTIONS = {"quit": "Q"}

_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_NUMBER = dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1))
_BY_CODE = {8: "backspace", 9: "tab", 13: "enter", 27: "escape", 32: "space", 127: "backspace"}
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128

# In xterm's sequences, `held` is 1 more than the sum of the modifiers' bits.
_XTERM_FORMS = [
    re.compile(r"\x1b\[1;(?P<held>[0-9]{1,3})(?P<letter>[A-DHF])"),
    re.compile(r"\x1b\[(?P<number>[1-8]);(?P<held>[0-9]{1,3})~"),
    re.compile(r"\x1b\[27;(?P<held>[0-9]{1,3});(?P<code>[0-9]{1,3})~"),
    re.compile(r"\x1b\[(?P<code>[0-9]{1,3});(?P<held>[0-9]{1,3})u"),
]
_RXVT_ENDINGS = {"$": "shift+", "^": "ctrl+", "@": "ctrl+shift+"}
_FIXED = {
    "\x00": "ctrl+space",
    "\x1b[Z": "shift+tab",
    **{f"\x1b[{letter.lower()}": f"shift+{_BY_LETTER[letter]}" for letter in "ABCD"},
    **{f"\x1bO{letter.lower()}": f"ctrl+{_BY_LETTER[letter]}" for letter in "ABCD"},
    **{f"\x1b[{n}{end}": held + key for n, key in _BY_NUMBER.items() for end, held in _RXVT_ENDINGS.items()},
}


def key_caption(command: Command) -> str:
    """The key to tell the user of, or "" if a terminal can send none of the command's.

    A character comes first, since a terminal may keep other keys, such as Ctrl+PgDn, for itself.
    """
    captions = dict(zip(command.keys, command.key_captions, strict=True))
    keys = [key for key in captions if len(key) == 1] + [key for key in captions if key in _SENDABLE]
    return _OWN_CAPTIONS.get(command.name, captions[keys[0]] if keys else "")


def modified_key(sequence: str) -> str:
    """The name of the key with Shift or Ctrl that a sequence stands for, or ""."""
    match = next(filter(None, (form.fullmatch(sequence) for form in _XTERM_FORMS)), None)
    if match is None:
        return _FIXED.get(sequence, "")
    parts, held = match.groupdict(), (int(match["held"]) - 1) & ~_LOCKS
    if "letter" in parts:
        key = _BY_LETTER[parts["letter"]]
    elif "number" in parts:
        key = _BY_NUMBER[int(parts["number"])]
    else:
        key = _BY_CODE.get(int(parts["code"]), chr(int(parts["code"])))
    if held & ~(_SHIFT | _CTRL) or not key.isprintable():
        return ""
    if len(key) == 1 and not held & _CTRL:
        return key.upper() if held else key
    return "ctrl+" * bool(held & _CTRL) + "shift+" * bool(held & _SHIFT) + key.lower()

"""What a key stands for, whatever the layout makes it type."""

import ctypes
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key

# What a US keyboard has on each row, from the code of its first key.
_US_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
_US_KEYS = {first + index: name for first, row in _US_ROWS.items() for index, name in enumerate(row)}
_GROUP_BITS = 0x6000  # of an event's state, which say which of several layouts is in use
_GROUP_SHIFT = 13
_POWERS = {raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}


def mended_key(press: Any, text: str | None, symbol: int | None) -> tuple[str | None, int | None]:
    """The text and the symbol of an XKeyEvent, given pyglet's.

    Under Shift, Tab has a symbol that pyglet does not know. Where the caret is a dead key, X joins it to the
    next digit in an event of no key, which would spoil 2^40.
    """
    if not press.keycode:
        return _POWERS.get(text or "", text), symbol
    return text, key.TAB if _symbol(press.display, press.keycode, 0) == key.TAB else symbol


def latin_key(press: Any) -> str | None:
    """What the key of an XKeyEvent stands for.

    The digits are by place. Otherwise a Latin layout means what it says, and any other borrows from the
    first Latin one that is set up beside it, or else from the US's.
    """
    us_key = _US_KEYS.get(press.keycode)
    if us_key is None or us_key.isdigit():
        return us_key
    for group in (press.state & _GROUP_BITS, *(number << _GROUP_SHIFT for number in range(4))):
        if any(_symbol(press.display, code, group) == ord("a") for code in _US_KEYS):
            symbol = _symbol(press.display, press.keycode, group)
            return chr(symbol) if ord("!") <= symbol <= ord("~") else None
    return us_key


def _symbol(display: Any, code: int, group: int) -> int:
    """The symbol of a key with no modifier held."""
    press, symbol = (
        xlib.XKeyEvent(type=xlib.KeyPress, display=display, keycode=code, state=group),
        xlib.KeySym(),
    )
    xlib.XLookupString(press, None, 0, ctypes.byref(symbol), None)
    return int(symbol.value)

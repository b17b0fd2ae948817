"""From what a terminal sends to the keys that a player knows."""

from blessed import Terminal

_ESCAPE = "\x1b"
_ESCAPE_SECONDS = 0.1  # how long the rest of a sequence may lag behind its Esc
_RENAMED = {"pgup": "pageup", "pgdown": "pagedown"}
_NAMED = {
    *("enter", "tab", "escape", "backspace", "delete", "left", "right", "up", "down", "home", "end"),
    *_RENAMED,
    *(f"f{number}" for number in range(1, 13)),
}


def read_key(terminal: Terminal, timeout: float) -> str | None:
    """The next key, or None if it is unknown, or if `timeout` seconds pass first."""
    stroke = terminal.inkey(timeout, esc_delay=_ESCAPE_SECONDS)
    text, name = str(stroke), (stroke.name or "").removeprefix("KEY_").lower()
    if name in _NAMED:
        return _RENAMED.get(name, name)
    if text == _ESCAPE + "[":  # an unknown sequence, whose remainder must not be taken for typing
        while (rest := terminal.inkey(0)) and not "@" <= rest <= "~":
            pass
        return None
    if len(text) == 2 and text[0] == _ESCAPE:  # over a slow link, Esc and the next key arrive together
        terminal.ungetch(text[1] + terminal.flushinp())
        return "escape"
    if len(text) != 1:
        return None
    return f"ctrl+{chr(ord(text) + 0x60)}" if text < " " else text

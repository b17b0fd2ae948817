"""Text that came from a user or a file: showing it safely, and the characters that cannot be seen."""

INVISIBLE = "\u00ad\u200b\u2060\ufeff"
"""What web pages put into long lines, and editors before a text. Files are read as if these were absent."""

_SPACES = [*range(0x09, 0x0E), 0x85, 0x2028, 0x2029]  # tabs and every kind of line end
_ESCAPED = [
    range(0x00, 0x20),  # terminal escapes start here
    range(0x7F, 0xA0),  # and here
    range(0x202A, 0x202F),  # these two reorder the text that follows them
    range(0x2066, 0x206A),
    range(0xD800, 0xE000),  # undecodable bytes of a file name, which cannot be encoded either
]


def printable(text: str) -> str:
    r"""The text on one line, harmless in a terminal or a label: control characters are spelt like `\x1b`."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def quoted(text: str, *, max_length: int = 60) -> str:
    """The start of the text in quotes, for an error message."""
    ellipsis = "..." if len(text) > max_length else ""
    return f"'{printable(text[:max_length])}{ellipsis}'"


def cause_of(error: Exception) -> str:
    """What went wrong, in one line. Python's own MemoryError has no words."""
    return printable(str(error)) or (
        "out of memory" if isinstance(error, MemoryError) else type(error).__name__
    )


def _printable_character(character: str) -> str:
    code = ord(character)
    if code in _SPACES:
        return " "
    if any(code in block for block in _ESCAPED):
        return character.encode("unicode_escape").decode("ascii")
    return character

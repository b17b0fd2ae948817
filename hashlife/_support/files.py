"""What the writers of pictures, plots and tables ask of their arguments."""

from collections.abc import Sequence

from hashlife._support.atomic import check_writable
from hashlife._support.errors import ArgumentError, FormatError
from hashlife._support.text import printable, quoted
from hashlife.picture import Theme

THEMES = {"dark": Theme.dark, "light": Theme.light}


def as_theme(theme: Theme | str) -> Theme:
    if isinstance(theme, Theme):
        return theme
    if theme not in THEMES:
        raise ArgumentError(f"there is no theme {quoted(str(theme))}: choose {' or '.join(THEMES)}")
    return THEMES[theme]()


def writable_format(path: str, formats: Sequence[str]) -> str:
    """Which of `formats` the suffix names. Raises now what writing would raise after the work."""
    for name in formats:
        if path.lower().endswith(f".{name}"):
            check_writable(path)
            return name
    suffixes = " or ".join(f".{name}" for name in formats)
    raise FormatError(f"cannot write {printable(path)}: the name must end in {suffixes}")

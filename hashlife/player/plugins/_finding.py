"""The commands that packages and the user's files add. Finding them runs none of their code."""

import ast
import warnings
from pathlib import Path
from typing import NamedTuple

from hashlife._support.entry_points import entry_points_in
from hashlife._support.text import printable
from hashlife.player._data_folder import data_folder

GROUP = "hashlife.commands"


class Plugin(NamedTuple):
    name: str
    help: str
    source: Path | str
    """A file with a function named `command`, or an entry point's `module:function`."""

    @property
    def label(self) -> str:
        words = printable(self.name).replace("_", " ").replace("-", " ")
        return words[:1].upper() + words[1:]


def commands_folder() -> Path:
    return data_folder().absolute() / "commands"


def find_plugins() -> list[Plugin]:
    """The plugins in order of name. A file hides a package's command of the same name."""
    plugins = {
        name: Plugin(name, printable(f"From the package {entry.dist and entry.dist.name}"), entry.value)
        for name, entry in entry_points_in(GROUP)[0].items()
    }
    for path in commands_folder().glob("[!._]*.py"):
        plugins[path.stem] = Plugin(path.stem, printable(_summary(path)), path)
    return [plugins[name] for name in sorted(plugins)]


def _summary(path: Path) -> str:
    """The first line of the file's docstring."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They would be printed over a terminal's picture.
            docstring = ast.get_docstring(ast.parse(path.read_bytes()))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return f"{path.name} is broken. Run it to see why"
    return docstring.splitlines()[0].removesuffix(".") if docstring else f"From {path.name}"

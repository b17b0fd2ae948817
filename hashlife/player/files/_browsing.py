"""What the box that asks for a file's name lists: the folders and the files that match what is typed."""

import os
from contextlib import suppress
from pathlib import Path

from hashlife._support.text import printable
from hashlife.player.boxes._prompt import Choice

_MAX_CHOICES = 500


class Browser:
    """The choices of one box. It lists `home` until a name is typed, and files that end in `suffixes`.

    A name alone is in the working folder, as it is on a command line, so the list offers it in both.
    """

    def __init__(self, home: Path, suffixes: tuple[str, ...]) -> None:
        self._home = home.absolute()
        self._suffixes = suffixes
        self._listings: dict[Path, list[Choice]] = {}

    def choices(self, text: str) -> list[Choice]:
        head, name = os.path.split(text.strip())
        if not head and not name:
            here = _folder_choice(self._home, os.curdir, printable(str(self._home)))
            return [here, *self._matches(self._home, "")]
        # `Path.expanduser` raises for a name such as "~gun", which is no user's home.
        folder = Path(os.path.expanduser(head)).absolute()  # noqa: PTH111
        if head or folder == self._home or not name.strip(".~"):
            return self._matches(folder, name)
        places = {folder: "Enter saves it in", self._home: "or choose"}
        both = [
            Choice(text=str(each / name), label=printable(name), detail=f"{words} {printable(str(each))}")
            for each, words in places.items()
        ]
        return both + self._matches(self._home, name)

    def _matches(self, folder: Path, name: str) -> list[Choice]:
        if folder not in self._listings:
            self._listings[folder] = self._list(folder)
        wanted = name.casefold()
        return [choice for choice in self._listings[folder] if _is_match(choice.label, wanted)][:_MAX_CHOICES]

    def _list(self, folder: Path) -> list[Choice]:
        folders, files = [], []
        with suppress(OSError, ValueError):  # it is only half typed, and Enter says what is wrong
            for path in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
                if not path.name.isprintable():  # so it cannot be typed
                    continue
                if os.path.isdir(path):  # noqa: PTH112 - Path's may raise
                    folders.append(_folder_choice(path, path.name))
                elif path.name.lower().removesuffix(".gz").endswith(self._suffixes):
                    files.append(Choice(text=str(path), label=path.name))
            if (real := folder.resolve()) != real.parent:
                folders.insert(0, _folder_choice(real.parent, os.pardir, printable(str(real.parent))))
        return folders + files


def _folder_choice(path: Path, name: str, detail: str = "") -> Choice:
    return Choice(text=str(path).rstrip(os.sep) + os.sep, label=name + os.sep, detail=detail, is_partial=True)


def _is_match(label: str, wanted: str) -> bool:
    is_hidden = label.startswith(".") and label != os.pardir + os.sep
    return label.casefold().startswith(wanted) and (bool(wanted) or not is_hidden)

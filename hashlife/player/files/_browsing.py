"""What the box that asks for a file's name lists: the folders and the files that match what is typed."""

import os
from contextlib import suppress
from pathlib import Path

from hashlife._support.text import printable
from hashlife.player.boxes._prompt import Choice

_MAX_CHOICES = 500


class Browser:
    """The choices of one box: folders, and files that end in `suffixes`. A bare name is in `home`."""

    def __init__(self, home: Path, suffixes: tuple[str, ...]) -> None:
        self._home = home.absolute()
        self._suffixes = suffixes
        self._listings: dict[Path, list[Choice]] = {}

    def path_of(self, text: str) -> Path:
        # `Path.expanduser` raises for a name such as "~gun", which is no user's home.
        return self._home / os.path.expanduser(text)  # noqa: PTH111

    def choices(self, text: str) -> list[Choice]:
        head, name = os.path.split(text.strip())
        folder = self.path_of(head)
        if folder not in self._listings:
            self._listings[folder] = self._list(folder)
        matches = [choice for choice in self._listings[folder] if _is_match(choice.label, name.casefold())]
        here = [] if head or name else [_folder_choice(folder, os.curdir, printable(str(folder)))]
        return here + matches[:_MAX_CHOICES]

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

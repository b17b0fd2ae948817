"""Choosing a pattern: from the bundled ones, from any folder, or from a zip."""

import os
from collections.abc import Callable
from pathlib import Path

from hashlife._support.errors import FileError, LimitError
from hashlife._support.files import file_errors
from hashlife._support.text import printable
from hashlife.formats._api import load
from hashlife.formats._sources import bundled_names, bundled_path
from hashlife.pattern import Pattern
from hashlife.player._messages import describe_error
from hashlife.player._tasks import measured
from hashlife.player.boxes._text_field import TextField
from hashlife.player.files._previews import Previews
from hashlife.player.protocols._picker import PickerEntry

_BROWSE = PickerEntry(title="Browse files...", kind="folder", source=os.curdir)
_PAGE_ROWS = 8
_MAX_FILTER_LENGTH = 255
_MAX_PATH_LENGTH = 10_000


class Picker:
    """The list on show, and its chosen row. `folder` may be a zip, and is None for the bundled patterns.

    A `purpose`, such as "Insert", starts the title, and `verb` is what the hint says that Enter does.
    """

    def __init__(self, folder: Path | None = None, *, purpose: str = "", verb: str = "opens") -> None:
        self._purpose, self._verb = purpose, verb
        self.previews = Previews()
        self.folder: Path | None = None
        self._field = TextField(max_length=_MAX_PATH_LENGTH)
        self.error = ""
        self.entries: tuple[PickerEntry, ...] = ()
        self.index = 0
        self.last_folder = folder or Path()
        self._bundled: dict[PickerEntry, Pattern] = {}
        self._listed: list[PickerEntry] = []
        if folder:
            self._list_folder(folder)
        if self.folder is None:
            self._list_bundled()

    @property
    def shows_bundled(self) -> bool:
        return self.folder is None

    @property
    def title(self) -> str:
        listed = "Patterns" if self.folder is None else printable(str(self.folder))
        return f"{self._purpose}: {listed}" if self._purpose else listed

    @property
    def filter(self) -> str:
        return self._field.text

    @property
    def cursor(self) -> int:
        return self._field.cursor

    @property
    def anchor(self) -> int:
        return self._field.anchor

    @property
    def hint(self) -> str:
        up = "Left goes up, " if self.folder and not self.filter else ""
        other = "browses files" if self.folder is None else "lists patterns"
        return f"Type to filter. Enter {self._verb}, {up}Tab {other}, Esc closes."

    def select(self, index: int) -> None:
        self.index = max(min(index, len(self.entries) - 1), 0)

    def move(self, rows: int) -> None:
        self.select(self.index + rows)

    def preview(self, entry: PickerEntry) -> Pattern | None:
        found = self._look_up(entry)
        return found if isinstance(found, Pattern) else None

    def description(self, entry: PickerEntry) -> str:
        found = self._look_up(entry)
        if isinstance(found, Pattern):
            return printable(next((line for line in found.comments if line.strip()), found.name))
        return found

    def _look_up(self, entry: PickerEntry) -> Pattern | str:
        if entry.kind == "folder":
            return "Open a pattern file from any folder" if entry == _BROWSE else "Folder"
        return self._bundled[entry] if entry in self._bundled else self.previews.get(Path(entry.source))

    def press(self, key: str) -> Path | None:
        """The file to open, if the key chose one."""
        everything = len(self.entries)
        rows = {"down": 1, "pagedown": _PAGE_ROWS, "ctrl+end": everything}
        rows |= {"up": -1, "pageup": -_PAGE_ROWS, "ctrl+home": -everything}
        rows |= {} if self.filter else {"end": everything, "home": -everything}
        self.error = ""
        if (motion := key.removeprefix("shift+")) in rows:
            self.move(rows[motion])
        elif key in ("enter", "shift+enter", "ctrl+enter") and self.entries:
            return self._enter(self.entries[self.index])
        elif key in ("tab", "shift+tab"):
            self._switch_lists()
        elif self.folder and motion in ("left", "backspace") and not self.filter:
            self._list_folder(self.folder.parent)
        else:
            self.edit(lambda field: field.press(key))
        return None

    def type(self, text: str) -> None:
        """Take pasted text."""
        self.edit(lambda field: field.paste(text[:_MAX_PATH_LENGTH]))

    def select_text(self, anchor: int, cursor: int, *, whole_words: bool = False) -> None:
        self._field.select(anchor, cursor, whole_words=whole_words)

    def edit(self, change: Callable[[TextField], object]) -> None:
        """Change the filter. What is typed up to a slash is a folder to go to, if there is such a folder."""
        before = self.filter
        try:
            change(self._field)
        except LimitError as error:
            self.error = describe_error(error)
        if (text := self.filter) == before:
            return
        head, slash, tail = text.replace(os.sep, "/").rpartition("/")
        folder = (self.folder or Path()) / os.path.expanduser(head + slash)  # noqa: PTH111 - Path's may raise
        if slash and os.path.isdir(folder) and self._list_folder(folder):  # noqa: PTH112 - likewise
            text = tail
        self._apply(text[:_MAX_FILTER_LENGTH])

    def list_zip(self, path: Path, members: tuple[str, ...]) -> None:
        """List these patterns in a zip, as if it were a folder."""
        self._listed = [
            PickerEntry(title=printable(name), kind="pattern", source=f"{path}/{name}") for name in members
        ]
        self._listed.append(PickerEntry(title=os.pardir, kind="folder", source=str(path.parent)))
        self.folder = path
        self._apply("")

    def _enter(self, entry: PickerEntry) -> Path | None:
        if entry.kind == "pattern":
            return Path(bundled_path(entry.source) if entry in self._bundled else entry.source)
        self._list_folder(self.last_folder if entry == _BROWSE else Path(entry.source))
        return None

    def _switch_lists(self) -> None:
        text = self.filter
        if self.folder:
            self._list_bundled()
        else:
            self._list_folder(self.last_folder)
        self._apply(text)

    def _list_bundled(self) -> None:
        if not self._bundled:
            for name in bundled_names():
                pattern = measured(load(bundled_path(name), engine=self.previews.engine))
                title, author = printable(pattern.name or name), printable(pattern.author)
                self._bundled[PickerEntry(title=title, author=author, kind="pattern", source=name)] = pattern
        self.folder, self._listed = None, [*self._bundled, _BROWSE]
        self._apply("")

    def _list_folder(self, folder: Path) -> bool:
        try:
            with file_errors("list", str(folder)):
                folder = Path(os.path.realpath(folder))
                with os.scandir(folder) as found:
                    listed = [_entry_of(item) for item in found]
        except FileError as error:
            self.error = describe_error(error)
            return False
        listed.sort(key=lambda entry: (entry.kind != "folder", entry.title.casefold()))
        if folder.parent != folder:
            listed.insert(0, PickerEntry(title=os.pardir, kind="folder", source=str(folder.parent)))
        self.folder = self.last_folder = folder
        self._listed = listed
        self._apply("")
        return True

    def _apply(self, text: str) -> None:
        wanted = text.casefold().strip()
        matches = [entry for entry in self._listed if self._matches(entry, wanted)]
        if wanted:
            matches.sort(key=lambda entry: self._distance(entry, wanted))
        self.entries, self.index = tuple(matches), 0
        if text != self.filter:
            self._field = TextField(text, max_length=_MAX_PATH_LENGTH)
            self._field.select(len(text), len(text))

    def _matches(self, entry: PickerEntry, wanted: str) -> bool:
        words = entry.title
        if entry in self._bundled:
            words = f"{words} {entry.source} {entry.author} {self.description(entry)}"
        elif words.startswith(".") and words != os.pardir and not wanted.startswith("."):
            return False
        return all(word in words.casefold() for word in wanted.split())

    @staticmethod
    def _distance(entry: PickerEntry, wanted: str) -> tuple[bool, ...]:
        """A key to sort matches by.

        Typing "glider" must put the glider before all that merely mention one.
        """
        title = entry.title.casefold()
        return wanted not in (title, entry.source), not title.startswith(wanted), wanted not in title


def _entry_of(item: os.DirEntry[str]) -> PickerEntry:
    try:
        is_folder = item.is_dir()
    except OSError:  # such as a link that loops
        is_folder = False
    return PickerEntry(
        title=printable(item.name), kind="folder" if is_folder else "pattern", source=item.path
    )

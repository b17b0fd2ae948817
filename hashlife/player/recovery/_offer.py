"""Offering to restore the unsaved edits that were left behind, by this viewer or by another."""

from pathlib import Path

from hashlife._support.errors import FileError
from hashlife._support.text import printable
from hashlife.pattern import Pattern
from hashlife.player.recovery import _files
from hashlife.player.recovery._files import Leftover, RecoveryFile, Stamp
from hashlife.player.undo._history import Document


class Offer:
    """The recovery files that one window can restore: those that no viewer had when it last looked."""

    NOT_SHOWN = ("documents",)

    def __init__(self) -> None:
        self.folder = _files.recovery_folder()
        self.found: list[Leftover] = _files.leftovers(self.folder)
        self.documents: dict[Stamp, Document] = {}
        """Those whose edits this window left, so that restored edits have their file again, in any tab."""
        self._restored: list[tuple[Path, int]] = []

    @property
    def text(self) -> str:
        """The line that offers them, or "" if the user has turned them all down."""
        offered = [leftover for leftover in self.found if not leftover.is_dismissed]
        if not offered:
            return ""
        name = printable(self._next().name) or "an untitled pattern"
        others = f" and {len(offered) - 1} more" if len(offered) > 1 else ""
        return f"Unsaved edits to {name}{others} were kept. Ctrl+E restores them."

    def look_again(self) -> None:
        self.found = _files.leftovers(self.folder)

    def forget(self, path: Path) -> None:
        self.found = [leftover for leftover in self.found if leftover.path != path]

    def dismiss(self) -> None:
        for leftover in self.found:
            _files.dismiss(leftover.path)
        _files.prune(self.folder)
        self.found = [leftover._replace(is_dismissed=True) for leftover in self.found]

    def keep_quietly(self, keyframes: tuple[Pattern, ...], name: str) -> None:
        """Write a file that can be restored but is not offered. Any thread may, before `look_again`."""
        file = _files.new_file(self.folder)
        try:
            file.write(keyframes, name)
            _files.dismiss(file.path)
        finally:
            file.release()
        _files.prune(self.folder)

    def claim(self) -> tuple[RecoveryFile, str]:
        """The next file and its pattern's name. It is locked until it is released or put back."""
        leftover = self._next()
        self.forget(leftover.path)
        self._restored.append((leftover.path, leftover.written_at))
        file = _files.take(leftover.path)
        if file is None:
            raise FileError("another viewer has restored those edits")
        return file, leftover.name

    def put_back(self, file: RecoveryFile) -> None:
        """Offer a claimed file again, since its edits are not to be shown after all."""
        file.release()
        self.look_again()

    def _next(self) -> Leftover:
        """The newest, but each in turn, or the two newest would only ever swap places.

        A file that has been edited since it was restored is new again.
        """
        turns = {restored: turn for turn, restored in enumerate(self._restored)}
        return min(self.found, key=lambda one: (one.is_dismissed, turns.get((one.path, one.written_at), -1)))

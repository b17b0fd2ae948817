"""Offering to restore the unsaved edits that were left behind, by this viewer or by another."""

from pathlib import Path

from hashlife._support.errors import FileError
from hashlife._support.text import printable
from hashlife.player.recovery import _files
from hashlife.player.recovery._files import Leftover, RecoveryFile


class Offer:
    """The recovery files that one window can restore: those that no viewer had when it last looked."""

    def __init__(self) -> None:
        self.folder = _files.recovery_folder()
        self.found: list[Leftover] = _files.leftovers(self.folder)
        self._restored: list[Path] = []
        self._claimed: RecoveryFile | None = None

    @property
    def text(self) -> str:
        """The line that offers them, or "" if the user has turned them all down."""
        offered = [leftover for leftover in self.found if not leftover.is_dismissed]
        if not offered:
            return ""
        name = printable(self._next().name) or "an untitled pattern"
        others = f" and {len(offered) - 1} more" if len(offered) > 1 else ""
        return f"Unsaved edits to {name}{others} were kept. Ctrl+E restores them; Esc hides this."

    def look_again(self) -> None:
        self.found = _files.leftovers(self.folder)

    def forget(self, path: Path) -> None:
        self.found = [leftover for leftover in self.found if leftover.path != path]

    def dismiss(self) -> None:
        for leftover in self.found:
            _files.dismiss(leftover.path)
        _files.prune(self.folder)
        self.found = [leftover._replace(is_dismissed=True) for leftover in self.found]

    def claim(self) -> RecoveryFile:
        """The next file, locked against other viewers until `hand_over` or `release`."""
        path = self._next().path
        self.forget(path)
        self._restored.append(path)
        self.release()
        try:
            self._claimed = RecoveryFile(path)
        except FileError:
            raise FileError("another viewer has restored those edits") from None
        return self._claimed

    def hand_over(self) -> None:
        """Leave the claimed file locked, for whoever has read it."""
        self._claimed = None

    def release(self) -> None:
        if self._claimed:
            self._claimed.release()
        self._claimed = None

    def _next(self) -> Leftover:
        """The newest, but each in turn, or the two newest would only ever swap places."""
        turns = {path: turn for turn, path in enumerate(self._restored)}
        return min(self.found, key=lambda leftover: (leftover.is_dismissed, turns.get(leftover.path, -1)))

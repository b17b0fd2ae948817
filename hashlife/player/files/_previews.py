"""The picker's previews, loaded one at a time in an engine of their own."""

import stat
from pathlib import Path

from hashlife._support.errors import LimitError
from hashlife._support.files import file_errors
from hashlife.engine import Engine
from hashlife.formats._reading import read_file
from hashlife.formats._sources import split_at_zip
from hashlife.formats.scanning._decoding import GZIP_MAGIC, ZIP_MAGIC
from hashlife.formats.scanning._zip import SeveralPatternsError
from hashlife.pattern import Pattern
from hashlife.player._messages import describe_error
from hashlife.player._tasks import Task, measured

_ENGINE_BYTES = 128 * 2**20
_MAX_FILE_BYTES = 2**20
_MAX_PACKED_BYTES = 2**17
_MAX_KEPT = 128
_MAX_WANTED = 48


class Previews:
    """The pattern at each path, or why there is none."""

    def __init__(self) -> None:
        self.engine = Engine(max_bytes=_ENGINE_BYTES, threads=1)
        self.revision = 0
        self._kept: dict[Path, Pattern | str] = {}
        self._wanted: list[Path] = []
        self._loading: tuple[Path, Task[Pattern]] | None = None

    @property
    def is_active(self) -> bool:
        return bool(self._wanted or self._loading)

    def get(self, path: Path) -> Pattern | str:
        if path in self._kept:
            self._kept[path] = self._kept.pop(path)  # the least recently used comes first
        elif path not in self._wanted and not (self._loading and self._loading[0] == path):
            # Rows that were scrolled past long ago are not worth loading.
            self._wanted = [*self._wanted, path][-_MAX_WANTED:]
        return self._kept.get(path, "")

    def update(self) -> None:
        if self._loading and self._loading[1].is_done:
            (path, task), self._loading = self._loading, None
            try:
                self._kept[path] = task.result()
            except SeveralPatternsError as error:
                self._kept[path] = f"A zip with {len(error.members):,} patterns to choose from"
            except Exception as error:
                self._kept[path] = describe_error(error).replace(str(path), path.name)
            if len(self._kept) > _MAX_KEPT:
                del self._kept[next(iter(self._kept))]
            self.revision += 1
        if self._wanted and not self._loading:
            wanted = self._wanted.pop(0)
            self._loading = wanted, Task("preview", lambda: self._load(wanted))

    def _load(self, path: Path) -> Pattern:
        file = Path(split_at_zip(str(path))[0])
        with file_errors("read", str(file)):
            status = file.stat()
            if not stat.S_ISREG(status.st_mode):  # reading a pipe may never end
                raise OSError("it is not an ordinary file")
            with file.open("rb") as stream:
                is_packed = stream.read(len(ZIP_MAGIC[0])).startswith((GZIP_MAGIC, *ZIP_MAGIC))
        if status.st_size > (_MAX_PACKED_BYTES if is_packed else _MAX_FILE_BYTES):
            raise LimitError(f"too large to preview ({status.st_size / 2**20:,.1f} MiB)")
        return measured(read_file(path, marks=True, engine=self.engine).pattern)

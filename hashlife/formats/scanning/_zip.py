"""The files in a zip archive. They are only ever unpacked into memory."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from hashlife._support.errors import FormatError
from hashlife._support.text import quoted
from hashlife.formats.scanning._decoding import GZIP_MAGIC, check_length, decompress, to_text
from hashlife.formats.scanning._lines import located
from hashlife.rules import RulePlace, RuleText
from hashlife.rules._places import RULE_SUFFIXES, check_rule_length

_PATTERN_SUFFIXES = (".rle", ".mc", ".cells", ".lif", ".life", ".mcl")
_SCRIPT_SUFFIXES = (".lua", ".py", ".pl")
_NAMES_SHOWN = 20


class SeveralPatternsError(FormatError):
    """One pattern was asked of a zip that has several."""

    members: tuple[str, ...] = ()
    """The name of each. The zip's path, a slash and one of these is a path that opens it."""


class Archive:
    """The members of a zip, without its folders and hidden files."""

    def __init__(self, data: bytes) -> None:
        with _refusing("the zip archive is damaged or cut short"):
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._members = [member for member in self._zip.infolist() if _is_shown(_path(member))]
        if not self._members:
            raise FormatError("the zip archive is empty")
        self._length = sum(member.file_size for member in self._members)
        self.check_length()
        # A file that was added again replaces the earlier one, as it would on unpacking.
        self._by_path = {_path(member): member for member in self._members}
        self._rule_paths: dict[str, str] = {}  # by file name, the first in any folder
        for path in self._by_path:
            if _has_suffix(path, RULE_SUFFIXES):
                self._rule_paths.setdefault(path.rpartition("/")[2], path)

    def check_length(self) -> None:
        """Raise if the members are too long in all, counting what gzipped ones have been unpacked to."""
        check_length(self._length, advice="that is the most that a zip may unpack to")

    def candidates(self) -> list[tuple[str, zipfile.ZipInfo]]:
        """The name and member of each file that could hold patterns, whatever it is called."""
        others = RULE_SUFFIXES + _SCRIPT_SUFFIXES
        found = [
            (_path(member), member) for member in self._members if not _has_suffix(_path(member), others)
        ]
        return found or [self.chosen(None)]  # which raises, saying what there is

    def chosen(self, name: str | None) -> tuple[str, zipfile.ZipInfo]:
        """The name and member of the file with this name, or with None of the only pattern file."""
        patterns = [path for path in self._by_path if _has_suffix(path, _PATTERN_SUFFIXES)]
        names = patterns or list(self._by_path)
        if name is not None:
            if member := self._by_path.get(_plain(name)):
                return _path(member), member
            raise FormatError(f"the zip has no file {quoted(name)}, but it has {_listed(names)}")
        if not patterns:
            raise FormatError(
                f"the zip has no pattern file ({', '.join(_PATTERN_SUFFIXES)}), only {_listed(names)}; "
                "to read one all the same, add '/' and its name to the zip's path"
            )
        if len(patterns) > 1:
            error = SeveralPatternsError(
                f"the zip has {len(names):,} patterns: {_listed(names)}; add '/' and one of these to the "
                "zip's path, or read them all with `hashlife split` or load_all"
            )
            error.members = tuple(names)
            raise error
        return patterns[0], self._by_path[patterns[0]]

    def unpack(self, member: zipfile.ZipInfo) -> bytes:
        """The bytes of a member. If it is gzipped, that is unpacked too."""
        if member.flag_bits & 1:
            raise FormatError("it is encrypted")
        with _refusing("it cannot be unpacked"), self._zip.open(member) as stream:
            data = stream.read(member.file_size + 1)  # a damaged file may be longer than it says
        if data.startswith(GZIP_MAGIC):
            data = decompress(data, self._count)
        return data

    def place(self, pattern_name: str) -> RulePlace:
        """The rule files for a member, which may be in any folder. One beside it goes before any other."""
        return RulePlace("its zip", cache(partial(self._read_rule, pattern_name)))

    def _read_rule(self, pattern_name: str, file_name: str) -> RuleText | None:
        if file_name not in self._rule_paths:
            return None
        beside = pattern_name[: pattern_name.rfind("/") + 1] + file_name
        member = self._by_path.get(beside) or self._by_path[self._rule_paths[file_name]]
        check_rule_length(member.file_size, _path(member))
        with located(_path(member)):
            return RuleText(to_text(self.unpack(member)).decode(), _path(member))

    def _count(self, byte_count: int) -> None:
        self._length += byte_count
        self.check_length()


def _path(member: zipfile.ZipInfo) -> str:
    return _plain(member.filename)


def _plain(path: str) -> str:
    """The path as the system would tidy it when it follows the zip's own. Windows programs may write "\\"."""
    return re.sub(r"(?<![^/])\.?/", "", path.replace("\\", "/"))


def _is_shown(path: str) -> bool:
    *folders, name = path.split("/")
    return bool(name) and not name.startswith(".") and "__MACOSX" not in folders


def _has_suffix(path: str, suffixes: tuple[str, ...]) -> bool:
    return path.lower().removesuffix(".gz").endswith(suffixes)


def _listed(names: list[str]) -> str:
    shown = ", ".join(quoted(name, max_length=200) for name in names[:_NAMES_SHOWN])
    return f"{shown} and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else shown


@contextmanager
def _refusing(problem: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # zipfile passes on whatever each decompressor raises
        raise FormatError(f"{problem}: {error}") from None

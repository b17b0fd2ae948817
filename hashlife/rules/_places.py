"""The places where a rule's file can be: a folder, or whatever else can give a file's text by its name."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from hashlife._support.errors import LimitError
from hashlife._support.files import file_errors
from hashlife._support.limits import MAX_RULE_FILE_BYTES
from hashlife._support.text import INVISIBLE, printable

RULE_SUFFIXES = (".rule", ".table", ".tree")
"""Those of rule files, in the order in which they are tried."""

MAX_NAME_LENGTH = 240
"""The longest name of a rule. With its suffix, a longer one would be too long for a file."""


class RuleText(NamedTuple):
    """The text of a rule file. For messages, `origin` says where it is, and `first_line` on which line."""

    text: str
    origin: str
    first_line: int = 1


class RulePlace(NamedTuple):
    """Somewhere to look. `read` gives the file with a name such as "Foo.rule", or None if there is none."""

    description: str
    read: Callable[[str], RuleText | None]


def safe_name(name: str) -> str:
    """The name with `_` for each character that cannot be in a file's name or a pattern's header."""
    return re.sub(rf"[\s/\\:,;|=$!@\[\]`{INVISIBLE}]", "_", printable(name))[:MAX_NAME_LENGTH] or "_"


def file_stem(name: str) -> str:
    """The name, without its suffix, of the file in which a rule of this name is looked for."""
    return name.replace("/", "_").replace("\\", "_")


def folder_place(path: str | os.PathLike[str]) -> RulePlace:
    """The regular files that are directly in a folder, by their names in exact case."""
    folder = os.fspath(path) or os.curdir

    def read(file_name: str) -> RuleText | None:
        file = os.path.join(folder, file_name)
        if os.path.basename(file) != file_name or not os.path.isfile(file):
            return None
        with file_errors("list", folder):
            is_exact = file_name in os.listdir(folder)  # some file systems find a name in any case
        return read_rule_text(file) if is_exact else None

    return RulePlace(folder, read)


def read_rule_text(path: str) -> RuleText:
    """The text of a file. Raises FileError, or LimitError if it is too long."""
    with file_errors("read", path), open(path, "rb") as file:
        data = file.read(MAX_RULE_FILE_BYTES + 1)
    check_rule_length(len(data), path)
    return RuleText(data.decode("utf-8-sig", "backslashreplace"), path)


def check_rule_length(length: int, origin: str) -> None:
    """Raise LimitError if a rule file of this length is too long."""
    if length > MAX_RULE_FILE_BYTES:
        raise LimitError(f"{printable(origin)}: a rule file can be at most {MAX_RULE_FILE_BYTES >> 20} MiB")

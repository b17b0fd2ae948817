"""The functions with which users load and save patterns."""

import os
import warnings

from hashlife._support.atomic import write_atomically
from hashlife._support.errors import HashlifeWarning
from hashlife.engine import Engine
from hashlife.formats._reading import read_all, read_all_in_file, read_file, read_text
from hashlife.formats._registry import encode_pattern, format_of_path
from hashlife.formats.scanning._decoding import compress
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.rules import Rule


def load(
    path_or_name: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> Pattern:
    """The pattern in a file, or else a bundled pattern such as `"gosper"` or an apgcode such as `"xq4_153"`.

    The file may be RLE, macrocell, plaintext, Life 1.05 or 1.06, or MCell, and may be gzipped. Its content
    decides the format, and not its name. A zip gives its only pattern, and a path such as `"all.zip/one.rle"`
    gives one of several.

    `rule` takes the place of the file's own rule, which then need not be supported. A rule's name is looked
    for in the file, its zip and its folder, and then where `Rule.parse` looks.

    With `marks`, a History or Super file keeps all its states. Otherwise it is reduced to its live cells,
    unless they would then evolve differently. `engine` holds the pattern in place of the default one.

    Whatever is left out, such as further patterns or cells outside the grid, causes a `HashlifeWarning`.
    Raises `FileError`, `FormatError`, `RuleError` or `LimitError`, which names the file and any line at
    fault.
    """
    reading = read_file(path_or_name, rule=rule, marks=marks, engine=engine)
    _warn_caller(reading.left_out)
    return reading.pattern


def loads(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> Pattern:
    """The pattern in a text, such as `"bo$2bo$3o!"`, or in the bytes of a file.

    The formats, the other arguments, the warnings and the errors are those of `load`.
    """
    reading = read_text(text_or_bytes, rule=rule, marks=marks, engine=engine)
    _warn_caller(reading.left_out)
    return reading.pattern


def load_all(
    path: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> list[Pattern]:
    """Every pattern in a file, in order.

    The file may be a series of RLEs, a list of apgcodes, a forum post with code blocks, or a zip. The other
    arguments are those of `load`.

    A pattern that cannot be read causes a `HashlifeWarning`, and the rest are loaded. A file with nothing
    like a pattern in it raises as `load` does.
    """
    listing = read_all_in_file(path, rule=rule, marks=marks, engine=engine)
    _warn_caller(listing.left_out)
    return [listed.pattern for listed in listing.patterns]


def loads_all(
    text: str | bytes, *, rule: Rule | str | None = None, marks: bool = False, engine: Engine | None = None
) -> list[Pattern]:
    """Every pattern in a text, or in the bytes of a file, in order. The rest is as for `load_all`."""
    listing = read_all(text, rule=rule, marks=marks, engine=engine)
    _warn_caller(listing.left_out)
    return [listed.pattern for listed in listing.patterns]


def _warn_caller(messages: tuple[str, ...]) -> None:
    for message in messages:
        warnings.warn(message, HashlifeWarning, stacklevel=3)


def save(pattern: Pattern, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a pattern to a file, replacing any that is there.

    `format` is one of those that `dumps` takes. By default the suffix decides: `.rle`, `.mc`, `.cells`, or
    `.lif` or `.life` for Life 1.06. A further `.gz` compresses the file.

    Raises `FileError` if the file cannot be written, `ArgumentError` for an unknown suffix, and otherwise as
    `dumps` does. If saving fails or is interrupted, any file that was at `path` is left as it was.
    """
    path = os.fsdecode(path)
    with located(path):
        data = encode_pattern(pattern, format_of_path(path) if format is None else format)
    write_file(path, data)


def write_file(path: str, data: bytes) -> None:
    """Write the bytes of a pattern file, compressed if its name ends in ".gz"."""
    write_atomically(path, compress(data) if path.lower().endswith(".gz") else data)


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The text of a pattern file.

    `format` is `"rle"`, `"mc"` (macrocell, which suits huge patterns), `"cells"` (plaintext) or `"life106"`.
    Plaintext leaves out the position, and both it and Life 1.06 leave out the generation.

    Raises `ArgumentError` for any other format, `FormatError` if the format cannot hold the pattern's rule,
    and `LimitError` if the pattern is too large for it.
    """
    return encode_pattern(pattern, format).decode()

"""Saving a run's result: a refusal comes before the work if it can, and otherwise the result is kept."""

import itertools
import os

from hashlife._support.atomic import check_writable
from hashlife._support.errors import FileError, FormatError, HashlifeError, LimitError
from hashlife.formats._api import save
from hashlife.formats._registry import check_holds, format_of_path
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern


def check_destination(path: str) -> None:
    with located(path):
        format_of_path(path)
    check_writable(path)


def check_format_holds(path: str, start: Pattern, generations: int) -> None:
    """Raise now if the format cannot hold the rule or the last generation, which are known before the run."""
    with located(path):
        check_holds(format_of_path(path), start.rule, start.generation + generations)


def save_or_rescue(pattern: Pattern, path: str) -> HashlifeError | None:
    """None once a result is saved.

    Failing that it is kept as macrocell, and this is the error that says so.
    """
    try:
        save(pattern, path)
    except (LimitError, FormatError, FileError) as refusal:
        spare = _spare_path(path)
        try:
            save(pattern, spare)
        except HashlifeError as failure:
            return FileError(f"{refusal}; nor could the result be kept as macrocell: {failure}")
        return FileError(f"{refusal}; the result is kept as macrocell in {spare}")
    return None


def _spare_path(path: str) -> str:
    """The first name that is not taken: for far.rle, of far.mc, far-2.mc and so on."""
    compression = ".gz" if path.lower().endswith(".gz") else ""
    stem = path[: len(path) - len(compression)].rpartition(".")[0]
    numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (f"{stem}{number}.mc{compression}" for number in numbers)
    return next(name for name in names if not os.path.lexists(name))

"""The table of formats that are written, chosen by name or suffix, and reading back what was written."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from hashlife._support.errors import ArgumentError
from hashlife.engine import Engine
from hashlife.formats._entry_reading import read_entry
from hashlife.formats.assembling._states import RuleChoice
from hashlife.formats.guessing._entries import find_entries
from hashlife.formats.scanning._decoding import check_length, to_text
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.rules import Rule


class _Writer(NamedTuple):
    suffixes: tuple[str, ...]
    module_name: str

    @property
    def module(self) -> ModuleType:
        """The module, imported late. It has `write`, and `check`, which refuses what it cannot hold."""
        return import_module(f"hashlife.formats.{self.module_name}")


_WRITERS = {
    "rle": _Writer((".rle",), "_rle"),
    "mc": _Writer((".mc",), "_macrocell"),
    "cells": _Writer((".cells",), "_plaintext"),
    "life106": _Writer((".lif", ".life"), "_life"),
}


def decode_pattern(
    data: bytes, *, origin: str | None = None, rule: Rule | None = None, engine: Engine | None = None
) -> Pattern:
    """The pattern in a file that this program wrote, such as a recovery file.

    Marks are kept, and a cell outside the grid is a RuleError. Errors name `origin`, and `rule` stands in
    for the file's own. For a user's file, see `_reading.py`.
    """
    with located(origin):
        entry = next(find_entries(to_text(data)))
        return read_entry(entry, engine, RuleChoice(rule, marks=True), drops_cells=False).pattern


def encode_pattern(pattern: Pattern, format: str) -> bytes:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"the first argument must be a Pattern, not {type(pattern).__name__}")
    if format not in _WRITERS:
        raise ArgumentError(f"unknown format {format!r}: choose {_one_of(list(map(repr, _WRITERS)))}")
    check_holds(format, pattern.rule, pattern.generation)
    data: bytes = _WRITERS[format].module.write(pattern)
    check_length(len(data))  # what is written can be read again
    return data


def check_holds(format: str, rule: Rule, generation: int) -> None:
    _WRITERS[format].module.check(rule, generation)


def format_of_path(path: str) -> str:
    for name, writer in _WRITERS.items():
        if path.lower().removesuffix(".gz").endswith(writer.suffixes):
            return name
    suffixes = _one_of([suffix for writer in _WRITERS.values() for suffix in writer.suffixes])
    raise ArgumentError(
        f"cannot tell which format to write: end the name in {suffixes}, and add .gz to compress"
    )


def _one_of(choices: list[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"

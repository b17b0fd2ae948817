"""The table of formats that are written, chosen by name or suffix, and reading back what was written."""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated
from hashlife.engine import Engine
from hashlife.formats._entry_reading import read_entry
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.guessing._text import Text
from hashlife.formats.scanning._decoding import check_length, to_text
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.rules import Rule, key_of, text_of_file, text_to_embed


class _Writer(NamedTuple):
    """A format that is written: its suffixes, its module in `codecs/`, and what messages call it."""

    suffixes: tuple[str, ...]
    module_name: str
    title: str
    holds_position: bool = True
    holds_generation: bool = True

    @property
    def module(self) -> ModuleType:
        """The module, imported late. It has `write`, and `check`, which refuses what it cannot hold.

        If it can hold a rule file, it has `embed` too, which gives the lines that go below the pattern.
        """
        return import_module(f"hashlife.formats.codecs.{self.module_name}")


_WRITERS = {
    "rle": _Writer((".rle",), "_rle", "RLE"),
    "mc": _Writer((".mc",), "_macrocell", "macrocell"),
    "cells": _Writer((".cells",), "_plaintext", "plaintext", holds_position=False, holds_generation=False),
    "life106": _Writer((".lif", ".life"), "_life", "Life 1.06", holds_generation=False),
}
FORMAT_NAMES = tuple(_WRITERS)


def decode_pattern(
    data: bytes, *, origin: str | None = None, rule: Rule | None = None, engine: Engine | None = None
) -> Pattern:
    """The pattern in a file that this program wrote, such as a recovery file.

    Marks are kept, and a cell outside the grid is a RuleError. Errors name `origin`, and `rule` stands in
    for the file's own. For a user's file, see `_reading.py`.
    """
    with located(origin):
        text = Text(to_text(data))
        (entry,) = text.entries(1)
        choice = text.choice_at(entry.line, RuleChoice(rule, marks=True))
        return read_entry(entry, engine, choice, drops_cells=False).pattern


def encode_pattern(pattern: Pattern, format: str, *, stands_alone: bool = False) -> bytes:
    """The bytes of a file. It embeds any rule file but Golly's own, and if it `stands_alone`, those too."""
    if not isinstance(pattern, Pattern):
        raise TypeError(f"the first argument must be a Pattern, not {type(pattern).__name__}")
    if format not in _WRITERS:
        raise ArgumentError(f"unknown format {format!r}: choose {_one_of(list(map(repr, _WRITERS)))}")
    check_holds(format, pattern.rule, pattern.generation)
    writer = _WRITERS[format].module
    data: bytes = writer.write(pattern)
    rule_text = text_of_file(pattern.rule) if stands_alone else text_to_embed(pattern.rule)
    if rule_text:
        data += _embedded(pattern.rule, rule_text, writer)
    check_length(len(data))  # what is written can be read again
    return data


def _embedded(rule: Rule, text: str, writer: ModuleType) -> bytes:
    """A rule's file as a writer embeds it, without its author's words if a reader would stop at them."""
    from hashlife.formats.guessing._embedded_rules import is_one_rule

    embedded: bytes = writer.embed(text)
    return embedded if is_one_rule(embedded) else writer.embed(text_of_file(Rule.parse(key_of(rule))))


def check_holds(format: str, rule: Rule, generation: int) -> None:
    """Raise FormatError or LimitError if the format cannot hold this rule or generation."""
    _WRITERS[format].module.check(rule, generation)


def left_out_by(format: str, pattern: Pattern) -> Iterator[str]:
    """A message for each thing about the pattern that a file in this format would lack."""
    writer, box = _WRITERS[format], pattern.bbox
    if not writer.holds_position and box and (box.x or box.y):
        place = f"x = {abbreviated(box.x)}, y = {abbreviated(box.y)}"
        yield f"{writer.title} cannot hold the position, {place}, so it was left out"
    if not writer.holds_generation and pattern.generation:
        generation = abbreviated(pattern.generation)
        yield f"{writer.title} cannot hold the generation, {generation}, so it was left out"


def format_of_path(path: str) -> str:
    """The name of the format that a path's suffix stands for. Raises ArgumentError if there is none."""
    for name, writer in _WRITERS.items():
        if path.lower().removesuffix(".gz").endswith(writer.suffixes):
            return name
    suffixes = _one_of([suffix for writer in _WRITERS.values() for suffix in writer.suffixes])
    raise ArgumentError(
        f"cannot tell which format to write: end the name in {suffixes}, and add .gz to compress"
    )


def _one_of(choices: list[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"

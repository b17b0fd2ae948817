"""The patterns that words on the command line stand for."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from hashlife._support.errors import FileError
from hashlife.cli._options import STANDARD_STREAM
from hashlife.cli._progress import warn
from hashlife.engine import Engine
from hashlife.formats._reading import (
    Found,
    Listing,
    Reading,
    read_all,
    read_all_in_file,
    read_each,
    read_file,
    read_text,
)
from hashlife.formats._sources import Source, open_source, read_stream
from hashlife.formats.assembling._rule_choice import loaded_if_path
from hashlife.pattern import Pattern
from hashlife.rules import Rule, RulePlace, as_rule, place_of

_STANDARD_INPUT = "standard input"


def open_pattern(
    source: str,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    places: tuple[RulePlace, ...] = (),
) -> Pattern:
    """The pattern at a path, a bundled name, an apgcode, or on standard input for "-".

    Whatever was left out of it is printed as a warning. `rule` stands in for the file's own, which then need
    not be one that can be run.
    """
    reading = reading_of(source, rule, engine, marks=marks, places=places)
    for message in reading.left_out:
        warn(message)
    return reading.pattern


def require_one_input(**sources: str | None) -> None:
    """Raise UsageError if two of the named arguments are standard input."""
    names = [name for name, source in sources.items() if source == STANDARD_STREAM]
    if len(names) > 1:
        raise click.UsageError(f"only one of {' and '.join(names)} can be standard input")


def open_beside(source: str, first: Pattern, description: str, *, rule: str | None, marks: bool) -> Pattern:
    """A further pattern, whose rule's file may be embedded in the first, or beside it, and nowhere else."""
    override = None if rule is None else first.rule
    return open_pattern(source, rule=override, marks=marks, places=(place_of(first.rule, description),))


def reading_of(
    source: str,
    rule: Rule | str | None,
    engine: Engine | None,
    *,
    marks: bool,
    places: tuple[RulePlace, ...] = (),
) -> Reading:
    """The reading of what a word on the command line stands for."""
    if source != STANDARD_STREAM:
        return read_file(source, rule=rule, marks=marks, engine=engine, places=places)
    data = standard_input(rule, places)
    return read_text(data, rule=rule, marks=marks, engine=engine, origin=_STANDARD_INPUT, places=places)


def origin_of(source: str) -> str:
    """What messages call a word on the command line."""
    return _STANDARD_INPUT if source == STANDARD_STREAM else source


def listing_of(source: str, rule: str | None, *, marks: bool) -> tuple[Listing, str]:
    """Every pattern in what a word on the command line stands for, and what messages call that."""
    if source != STANDARD_STREAM:
        return read_all_in_file(source, rule=rule, marks=marks), source
    return read_all(standard_input(rule), rule=rule, marks=marks, origin=_STANDARD_INPUT), _STANDARD_INPUT


def each_in(source: str, rule: str | None, engine: Engine, *, marks: bool) -> Iterator[Found | None]:
    """What `listing_of` finds, one thing at a time, and None while a pipe has nothing more."""
    if source == STANDARD_STREAM:
        yield from read_each(Source(_input_stream(rule), 0, _STANDARD_INPUT), rule, engine, marks=marks)
    else:
        with open_source(source) as opened:
            yield from read_each(opened, rule, engine, marks=marks)


def standard_input(rule: Rule | str | None = None, places: tuple[RulePlace, ...] = ()) -> bytes:
    return read_stream(_input_stream(rule, places), _STANDARD_INPUT)


def _input_stream(rule: Rule | str | None, places: tuple[RulePlace, ...] = ()) -> BinaryIO:
    if isinstance(rule, str) and "/" in rule:
        as_rule(loaded_if_path(rule, places))  # a misspelt one is refused before standard input is waited for
    if sys.stdin is None:
        raise FileError("standard input is closed")
    return sys.stdin.buffer

"""From one entry of a text to its pattern, and to a message for each thing in it that the pattern lacks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hashlife._bridge import pattern_from_tree
from hashlife._support.errors import HashlifeError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife.engine import Engine, default_engine
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._placing import cropped_to_grid
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.assembling._states import BoundaryError
from hashlife.formats.guessing._entries import Entry
from hashlife.formats.scanning._lines import line_at, skip_blanks
from hashlife.pattern import Pattern
from hashlife.rules import Rule, unbounded

_SCRIPT = rb"(?s)\[\[(?=\s)(.*?)(?:\]\]|\Z)"
_HARMLESS_OR_ADDING_CELLS = rb'(?i)"[^"]*+"|\bCOLOU?R\s++PASTE|(?<!\S)(PASTE|RANDOMIZE)(?!\S)'
_CELLS_AFTER_WORDS = rb"[ \t](?:[.Oo*$]{2,}+|#[LP]|-?\d++ -?\d++)(?!\S)"


class Reading(NamedTuple):
    """A pattern that was read, and what of its text it lacks."""

    pattern: Pattern
    left_out: tuple[str, ...] = ()
    """One line, safe to show, for each thing in the text that the pattern lacks. It names any file."""


def read_entry(
    entry: Entry,
    engine: Engine | None,
    choice: RuleChoice,
    *,
    is_one_of_many: bool = False,
    drops_cells: bool = True,
) -> Reading:
    """The reading of an entry. Its messages and errors give lines of the whole text.

    Cells outside the grid are dropped, as Golly does, or without `drops_cells` are a RuleError.
    """
    engine = engine or default_engine()
    try:
        contents = _contents(entry, engine, choice)
    except HashlifeError as error:
        error.args = (_in_whole_text(str(error), entry, is_one_of_many),)
        raise
    tree, rule, description, generation, *_ = contents
    left_out = [*contents.left_out, *_unrun_script(entry.text), *_lost_line_ends(entry.text, contents)]
    mentioned = contents.rule_in_words or entry.rule_in_words
    if mentioned and choice.override is None and not _is_spelling_of(mentioned, rule):
        left_out.append(f"the words round the pattern mention {mentioned}, but it was read as {rule}")
    if rule.grid and drops_cells and (inside := cropped_to_grid(tree, rule.grid)) is not tree:
        lost = abbreviated(tree.population - inside.population)
        left_out.append(
            f"cells outside the grid {rule.grid} were left out: {lost} of {abbreviated(tree.population)}"
        )
        tree = inside
    pattern = pattern_from_tree(tree, rule, engine, generation=generation, **description)
    return Reading(pattern, tuple(_in_whole_text(message, entry, is_one_of_many) for message in left_out))


def _contents(entry: Entry, engine: Engine, choice: RuleChoice) -> Contents:
    """What an entry holds. It keeps its marks, asked for or not, if its live cells depend on them."""
    with suppress(BoundaryError):
        return entry.read(entry.text, engine, choice)
    return entry.read(entry.text, engine, choice._replace(marks=True))


def _in_whole_text(message: str, entry: Entry, needs_line: bool) -> str:
    """A reader's message, which counts lines from the top of its entry, counting from the top of the text."""
    if place := re.match(r"line (\d+)", message):
        return f"line {int(place[1]) + entry.lines_above}{message[place.end() :]}"
    return f"line {entry.line}: {message}" if needs_line else message


def _unrun_script(text: bytes) -> Iterator[str]:
    """A message for a LifeViewer script that would add cells."""
    if command := _command_that_adds_cells(text):
        yield (
            f"{line_at(text, command.start())}: LifeViewer scripts are not run, so the cells that "
            f"{command[1].decode().upper()} would add were left out"
        )


def _command_that_adds_cells(text: bytes) -> re.Match[bytes] | None:
    first, last = text.find(b"["), text.rfind(b"[")  # quick, and it spares the search of a long body
    if first == last:
        return None  # a script opens with two
    closing = text.find(b"]", last)
    for script in re.compile(_SCRIPT).finditer(text, first, len(text) if closing < 0 else closing):
        for word in re.compile(_HARMLESS_OR_ADDING_CELLS).finditer(text, *script.span(1)):
            if word[1]:
                return word
    return None


def _lost_line_ends(text: bytes, contents: Contents) -> Iterator[str]:
    """A message for a file that was joined into one line, so that its cells became part of a comment."""
    if contents.tree:
        return
    line = line_at(text, skip_blanks(text))
    if skip_blanks(text, line.end) == len(text) and re.search(_CELLS_AFTER_WORDS, text):
        yield f"{line}: no cells were read, because all the text is on one line: put its line ends back"


def _is_spelling_of(text: str, rule: Rule) -> bool:
    with suppress(RuleError):
        return Rule.parse(text) == unbounded(rule)
    return False

"""Golly's macrocell format: the tree itself, a node to a line. The loops over nodes are compiled."""

import re

from hashlife._bridge import tree_of
from hashlife._support.errors import FormatError
from hashlife._support.numbers import to_decimal
from hashlife.core.codecs.errors import RefusedStateError
from hashlife.engine import Engine, store_of
from hashlife.formats.assembling._contents import Contents
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.assembling._states import NamedRule, choose_states
from hashlife.formats.scanning._remarks import (
    Remark,
    check_generation,
    describe,
    description_lines,
    find_remarks,
    join_lines,
    parse_generation,
)
from hashlife.pattern import Pattern
from hashlife.rules import Rule, name_in_files, transition_of

_LONGEST_LINE = 2000


def read(text: bytes, engine: Engine, choice: RuleChoice) -> Contents:
    from hashlife.core.codecs.macrocell_reader import read_macrocell

    named_rule = None
    generation = 0
    frames, prose = [], []
    for remark in find_remarks(text):
        if remark.tag == "R":
            named_rule = NamedRule(remark.words.strip(), remark.line)
        elif remark.tag == "G":
            generation = parse_generation(remark.words.strip(), remark.line)
        elif remark.tag or not remark.words.startswith("FRAME"):
            prose.append(remark)
        elif re.match(r"FRAME\s", remark.words):
            frames.append(remark)

    states = choose_states(named_rule, choice)
    try:
        tree = read_macrocell(store_of(engine), text, states.stored, _node_of(frames[-1]) if frames else -1)
    except RefusedStateError as refusal:
        raise states.explain(refusal) from None
    left_out = [f"only the last of the timeline's {len(frames):,} frames was read"] if len(frames) > 1 else []
    return Contents(tree, states.rule, describe(prose), generation, tuple(left_out))


def _node_of(frame: Remark) -> int:
    """The root of a frame in Golly's timeline. A frame that repeats an earlier one adds no node."""
    numbers = re.fullmatch(r"FRAME\s++[0-9]++\s++([0-9]{1,18})\s*+", frame.words)
    if numbers is None:
        raise FormatError(f"{frame.line}: expected a frame like '#FRAME 0 12', not {frame.line.excerpt}")
    return int(numbers[1])


def check(rule: Rule, generation: int) -> None:
    check_generation(generation)


def write(pattern: Pattern) -> bytes:
    from hashlife.core.codecs.macrocell_writer import write_macrocell

    lines = ["[M2] (hashlife)", f"#R {name_in_files(pattern.rule)}"]
    if pattern.generation:
        lines.append(f"#G {to_decimal(pattern.generation)}")
    # Golly refuses 8x8 leaves under any other rule, even one of two states.
    has_leaves = pattern.rule.states == 2 and transition_of(pattern.rule).is_life_like
    nodes = write_macrocell(tree_of(pattern), not has_leaves)
    return join_lines(lines + description_lines(pattern)) + nodes


def embed(rule_text: str) -> bytes:
    """A rule file in comments, which Golly passes over. The pattern's own never start as these do.

    Golly reads the end of a very long line as a node, so such a line goes on after "#>+".
    """
    marked = (f"#> {line}" if line else "#>" for line in rule_text.removesuffix("\n").split("\n"))
    return join_lines("\n#>+".join(re.findall(f".{{1,{_LONGEST_LINE}}}", line)) for line in marked)

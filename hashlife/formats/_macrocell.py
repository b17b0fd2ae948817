"""Golly's macrocell format: the tree itself, a node to a line. The loops over nodes are compiled."""

from hashlife._bridge import pattern_from_tree, tree_of
from hashlife._support.numbers import to_decimal
from hashlife.core.codecs.errors import RefusedStateError
from hashlife.engine import Engine, store_of
from hashlife.formats.assembling._states import NamedRule, RuleChoice, choose_states
from hashlife.formats.scanning._remarks import (
    describe,
    description_lines,
    find_remarks,
    join_lines,
    parse_generation,
)
from hashlife.pattern import Pattern


def read(text: bytes, engine: Engine, rule: RuleChoice) -> Pattern:
    from hashlife.core.codecs.macrocell_reader import read_macrocell

    named_rule = None
    generation = 0
    prose = []
    for remark in find_remarks(text):
        if remark.tag == "R":
            named_rule = NamedRule(remark.words.strip(), remark.line)
        elif remark.tag == "G":
            generation = parse_generation(remark.words.strip(), remark.line)
        elif remark.tag or not remark.words.startswith("FRAME"):  # Golly's timeline
            prose.append(remark)

    states = choose_states(named_rule, rule)
    try:
        tree = read_macrocell(store_of(engine), text, states.stored)
    except RefusedStateError as refusal:
        raise states.explain(refusal) from None
    return pattern_from_tree(tree, states.rule, engine, generation=generation, **describe(prose))


def write(pattern: Pattern) -> bytes:
    from hashlife.core.codecs.macrocell_writer import write_macrocell

    lines = ["[M2] (hashlife)", f"#R {pattern.rule}"]
    if pattern.generation:
        lines.append(f"#G {to_decimal(pattern.generation)}")
    nodes = write_macrocell(tree_of(pattern), pattern.rule.states > 2)
    return join_lines(lines + description_lines(pattern)) + nodes

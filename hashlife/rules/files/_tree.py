"""Reading a @TREE section, which is a decision diagram already."""

import re
from typing import NamedTuple

from hashlife._support.errors import LimitError, RuleError
from hashlife._support.limits import MAX_TREE_ENTRIES
from hashlife._support.text import quoted
from hashlife.rules._logic import Offset
from hashlife.rules._transition import MAX_STATES
from hashlife.rules.files._sections import TREE, Section
from hashlife.rules.files._table import empty_space_comes_alive

_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIDES_AND_CENTRE = ((0, -1), (-1, 0), (1, 0), (0, 1), (0, 0))
_SETTINGS = ("num_states", "num_neighbors", "num_nodes")
_SETTING = r"(\w++)\s*+=\s*+([0-9]{1,18})"


class Tree(NamedTuple):
    """What a section says. `text` is the section again, with no comments and in the fixed layout of a key.

    From the last of the `nodes`, the state of each of the `cells` picks another node, or in the end a state.
    """

    states: int
    cells: tuple[Offset, ...]
    nodes: list[list[int]]
    text: str


def parse_tree(section: Section) -> Tree:
    """The tree in a section. Raises RuleError or LimitError, naming the line."""
    lines = section.lines()
    states, neighbours, count = settings = _settings(section, lines[: len(_SETTINGS)])
    lines = lines[len(_SETTINGS) :]
    if len(lines) != count:
        line = lines[min(count, len(lines) - 1)][0] if lines else None
        raise section.error(line, f"num_nodes is {count}, but the tree has {len(lines)} nodes")

    nodes: list[list[int]] = []
    texts = [TREE, *(f"{key}={value}" for key, value in zip(_SETTINGS, settings, strict=True))]
    # For each level, what an entry of the level above may say, and the number that this is.
    numbers_at = [{str(state): state for state in range(states)}, *({} for _ in range(neighbours + 1))]
    for number, text in lines:
        words = text.split()
        try:
            level, node = _node(words, numbers_at)
        except RuleError as error:
            raise section.error(number, str(error)) from None
        numbers_at[level][str(len(nodes))] = len(nodes)
        nodes.append(node)
        texts.append(" ".join(words))
    if level != neighbours + 1:
        raise section.error(number, f"the last node is the root, so its level must be {neighbours + 1}")

    tree = Tree(states, (_CORNERS if neighbours == 8 else ()) + _SIDES_AND_CENTRE, nodes, "\n".join(texts))
    last = count - 1
    for _ in range(neighbours):
        last = nodes[last][0]
    if nodes[last][0]:
        raise section.error(lines[last][0], empty_space_comes_alive(nodes[last][0]))
    return tree


def _settings(section: Section, lines: list[tuple[int, str]]) -> tuple[int, int, int]:
    """The numbers of states, neighbours and nodes, from the lines that start the section."""
    values: dict[str, int] = {}
    numbers: dict[str, int] = {}
    for number, text in [*lines, (section.line, "")][: len(_SETTINGS)]:
        missing = [key for key in _SETTINGS if key not in values]
        setting = re.fullmatch(_SETTING, text.lower())
        if setting is None or setting[1] not in missing:
            found = quoted(text) if text else "the end of the tree"
            raise section.error(number, f"expected '{missing[0]}=' and a number, not {found}")
        values[setting[1]], numbers[setting[1]] = int(setting[2]), number

    def refusal(key: str, expected: str) -> RuleError:
        return section.error(numbers[key], f"{key} must be {expected}, not {values[key]}")

    states, neighbours, count = (values[key] for key in _SETTINGS)
    if not 2 <= states <= MAX_STATES:
        raise refusal("num_states", f"2 to {MAX_STATES}")
    if neighbours not in (4, 8):
        raise refusal("num_neighbors", "4 or 8")
    if count <= neighbours:
        raise refusal("num_nodes", f"at least {neighbours + 1}")
    if count * (states + 1) > MAX_TREE_ENTRIES:
        place = section.place(numbers["num_nodes"])
        raise LimitError(f"{place}: the nodes of a tree can have at most {MAX_TREE_ENTRIES:,} numbers in all")
    return states, neighbours, count


def _node(words: list[str], numbers_at: list[dict[str, int]]) -> tuple[int, list[int]]:
    """The level and the entries of the node on a line."""
    states, top = len(numbers_at[0]), len(numbers_at) - 1
    if len(words) != states + 1:
        raise RuleError(f"a node is its level and {states} numbers, not {len(words) - 1}")
    level = "0123456789".find(words[0][-1])
    if not 1 <= level <= top or words[0][:-1].strip("0"):
        raise RuleError(f"the level of a node is 1 to {top}, not {quoted(words[0])}")
    numbers = numbers_at[level - 1]
    try:
        return level, [numbers[word.lstrip("0") or "0"] for word in words[1:]]
    except KeyError as error:
        expected = (
            f"a state from 0 to {states - 1}" if level == 1 else f"an earlier node of level {level - 1}"
        )
        raise RuleError(f"expected {expected}, not {quoted(error.args[0])}") from None

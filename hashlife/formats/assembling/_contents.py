"""What a format's reader hands back."""

from typing import NamedTuple

from hashlife.core.tree.tree import Tree
from hashlife.formats.scanning._remarks import Description
from hashlife.rules import Rule


class Contents(NamedTuple):
    """The parts of a pattern. Unlike a pattern, it may have cells outside its rule's grid."""

    tree: Tree
    rule: Rule
    description: Description
    generation: int = 0
    left_out: tuple[str, ...] = ()
    rule_in_words: str | None = None
    """A rule that a comment gives, in a text that does not name one as its format has it."""

"""Between patterns and their trees. The layers above see inside a Pattern only through here."""

# ruff: noqa: SLF001

from hashlife.core.tree.tree import Tree
from hashlife.engine import Cells, Engine
from hashlife.pattern import Pattern

pattern_from_tree = Pattern._from_tree


def tree_of(pattern: Pattern) -> Tree:
    """The cells as a tree, which is built now if the pattern holds a snapshot."""
    return pattern._tree


def cells_of(pattern: Pattern) -> Cells:
    """The cells as the pattern holds them: a tree, or a snapshot that a stepping method left."""
    return pattern._cells


def phase_of(pattern: Pattern) -> int:
    """The phase of the pattern's background. Cells of different phases mean different things."""
    return pattern._phase


def with_tree(pattern: Pattern, cells: Cells, *, generation: int | None = None) -> Pattern:
    """The pattern with other cells, from a tree or a snapshot of its own engine."""
    return pattern._evolve(cells=cells, generation=generation)


def on_engine(pattern: Pattern, engine: Engine) -> Pattern:
    """The same pattern, with its cells copied into this engine."""
    return pattern._evolve(cells=pattern._tree_in(engine), engine=engine)


def packed(pattern: Pattern) -> bytes:
    """The cells as the node lines of macrocell, which are the same for equal cells in any engine."""
    return pattern._pack()

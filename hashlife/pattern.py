"""The pattern as a value: a tree, a rule and a generation."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, cast

import attrs

from hashlife._errors import ArgumentError, LimitError
from hashlife._limits import MAX_GENERATIONS_LOG2
from hashlife._numbers import abbreviated
from hashlife._rect import Rect
from hashlife.core.tree import Tree, empty_tree
from hashlife.engine import Engine, default_engine
from hashlife.rules import Rule

if TYPE_CHECKING:
    import threading

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Pattern"]

# The parts of the core that only some methods need are imported there: start-up counts in every run.


def _as_rule(rule: Rule | str) -> Rule:
    return rule if isinstance(rule, Rule) else Rule.parse(rule)


def _as_generation(generation: int) -> int:
    if operator.index(generation) < 0:
        raise ArgumentError("a generation cannot be negative")
    return operator.index(generation)


def _as_comments(comments: Iterable[str]) -> tuple[str, ...]:
    return tuple(comments.splitlines() if isinstance(comments, str) else comments)


@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Pattern:
    """Cells on the plane under a rule, at a generation. x grows to the right and y downwards.

    >>> glider = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    >>> glider.advance(4 * 10**12).bbox
    Rect(x=1000000000000, y=1000000000000, width=3, height=3)

    Patterns are equal when they have the same rule and the same cells in the same places, whatever their
    generation, notes or engine.
    """

    _tree: Tree
    rule: Rule
    engine: Engine
    generation: int = attrs.field(converter=_as_generation)
    name: str
    author: str
    comments: tuple[str, ...] = attrs.field(converter=_as_comments)

    def __init__(
        self,
        cells: Iterable[tuple[int, int]] = (),
        rule: Rule | str = "B3/S23",
        *,
        generation: int = 0,
        name: str = "",
        author: str = "",
        comments: Iterable[str] = (),
        engine: Engine | None = None,
    ) -> None:
        from hashlife.core.cells import from_cells

        rule, engine = _as_rule(rule), engine or default_engine()
        listed = [(operator.index(x), operator.index(y), 1) for x, y in cells]
        tree = from_cells(engine._store, listed, 1)
        self.__attrs_init__(tree, rule, engine, generation, name, author, comments)

    @classmethod
    def _from_tree(
        cls,
        tree: Tree,
        rule: Rule,
        engine: Engine,
        *,
        generation: int = 0,
        name: str = "",
        author: str = "",
        comments: Iterable[str] = (),
    ) -> Pattern:
        pattern = cls.__new__(cls)
        pattern.__attrs_init__(tree, rule, engine, generation, name, author, comments)
        return pattern

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        rule: Rule | str = "B3/S23",
        *,
        x: int = 0,
        y: int = 0,
        engine: Engine | None = None,
    ) -> Pattern:
        """From states by row and column, with `array[0][0]` at (x, y)."""
        import numpy as np

        from hashlife.core.cells import from_array

        rule, engine, given = _as_rule(rule), engine or default_engine(), np.asarray(array)
        if given.ndim != 2 or given.dtype.kind not in "biuf":
            raise ArgumentError("expected a two-dimensional array of numbers")
        if not given.size:
            return cls._from_tree(empty_tree(engine._store), rule, engine)
        in_range = given.min() >= 0 and given.max() <= rule.states - 1
        if not in_range or (given.dtype.kind == "f" and (given % 1).any()):
            raise ArgumentError(f"the states of {rule} are the whole numbers from 0 to {rule.states - 1}")
        states = given.astype(np.uint8, copy=False).tobytes()
        x, y = operator.index(x), operator.index(y)
        tree = from_array(engine._store, states, given.shape[1], x, y, rule.states - 1)
        return cls._from_tree(tree, rule, engine)

    @property
    def population(self) -> int:
        """How many cells are not dead."""
        return self._tree.population

    @property
    def bbox(self) -> Rect | None:
        """The smallest rectangle round the cells that are not dead, if there are any."""
        bounds = self._tree.bounds
        return None if bounds is None else Rect(*bounds)

    def cells(self) -> Iterator[tuple[int, int]]:
        """The (x, y) of each cell that is not dead, lazily and in no promised order."""
        from hashlife.core.cells import iterate

        return cast("Iterator[tuple[int, int]]", iterate(self._tree, False))

    def to_array(self, rect: Rect | None = None) -> NDArray[np.uint8]:
        """The states in `rect` (by default `bbox`) by row and column. LimitError if they are too many."""
        import numpy as np

        rect = rect or self.bbox or Rect(0, 0, 0, 0)
        states = self._tree.raster(rect.x, rect.y, rect.width, rect.height, 0)
        return np.frombuffer(states, dtype=np.uint8).reshape(rect.height, rect.width)

    def advance(
        self,
        n: int,
        *,
        progress: Callable[[float], object] | None = None,
        cancel: threading.Event | None = None,
    ) -> Pattern:
        """The pattern `n` generations later.

        `progress` is called now and then, on this thread, with the fraction done. Setting `cancel` raises
        Cancelled. After that, Ctrl-C or a MemoryLimitError, every existing pattern is as it was.
        """
        n = operator.index(n)
        if n < 0:
            raise ArgumentError("cannot advance by a negative number of generations")
        if n and (n - 1).bit_length() > MAX_GENERATIONS_LOG2:
            raise LimitError(f"one step can be at most 2^{MAX_GENERATIONS_LOG2} generations")
        tree = self.engine._advance(self._tree, self.rule, n, progress, cancel)
        return self._evolve(tree=tree, generation=self.generation + n)

    def replace(
        self,
        *,
        rule: Rule | str | None = None,
        generation: int | None = None,
        name: str | None = None,
        author: str | None = None,
        comments: Iterable[str] | None = None,
    ) -> Pattern:
        """The same cells, with whichever of these are given."""
        changes = {"generation": generation, "name": name, "author": author, "comments": comments}
        given: dict[str, Any] = {key: value for key, value in changes.items() if value is not None}
        return self._evolve(rule=self.rule if rule is None else _as_rule(rule), **given)

    def _evolve(self, **changes: Any) -> Pattern:
        return self._from_tree(
            **{"tree": self._tree, "engine": self.engine, **self._plain_fields(), **changes}
        )

    def _plain_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("rule", "generation", "name", "author", "comments")}

    def _tree_in(self, engine: Engine) -> Tree:
        return self._tree if engine is self.engine else _unpack(self._pack(), self.rule, engine)

    def _pack(self) -> bytes:
        from hashlife.core.macrocell_writer import write_macrocell

        return write_macrocell(self._tree, self.rule.states > 2)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        if self.rule != other.rule or (other.engine is not self.engine and hash(self) != hash(other)):
            return False
        return self._tree.same_as(other._tree_in(self.engine))

    def __hash__(self) -> int:
        from hashlife.core.combining import digest

        return hash((self.rule, digest(self._tree)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._pack(), self._plain_fields() | {"rule": str(self.rule)})

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        counts = f"generation {abbreviated(self.generation)}, population {abbreviated(self.population)}"
        return f"<Pattern{name}: {self.rule}, {counts}>"


def _unpack(nodes: bytes, rule: Rule, engine: Engine) -> Tree:
    from hashlife.core.macrocell_reader import read_macrocell

    tree: Tree = read_macrocell(engine._store, nodes, {state: state for state in range(rule.states)})
    return tree


def _unpickle(nodes: bytes, fields: dict[str, Any]) -> Pattern:
    """Stored pickles name this function, so its name and arguments are fixed for good."""
    rule, engine = Rule.parse(fields.pop("rule")), default_engine()
    return Pattern._from_tree(_unpack(nodes, rule, engine), rule, engine, **fields)

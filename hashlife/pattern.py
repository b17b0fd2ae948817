"""The pattern as a value: a tree, a rule and a generation."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, cast

import attrs

from hashlife._support.cancelling import check_of
from hashlife._support.errors import ArgumentError, RuleError
from hashlife._support.limits import MAX_CANONICAL_GENERATIONS, MAX_COMPONENTS
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect, as_rect
from hashlife.core.tree.tree import Tree
from hashlife.engine import (
    Cells,
    Engine,
    Watcher,
    advance_cells,
    checked_generations,
    default_engine,
    store_of,
)
from hashlife.rules import Rule, as_rule, base_rule, has_marks, key_of, phase_at

if TYPE_CHECKING:
    import threading

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Pattern"]

# The parts of the core that only some methods need are imported there: start-up counts in every run.


def _as_generation(generation: int) -> int:
    generation = operator.index(generation)
    if generation < 0:
        raise ArgumentError("a generation cannot be negative")
    return generation


def _as_comments(comments: Iterable[str]) -> tuple[str, ...]:
    return tuple(comments.splitlines() if isinstance(comments, str) else comments)


@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Pattern:
    """Cells on the plane under a rule, at a generation. x grows to the right and y downwards.

    >>> glider = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    >>> glider.advance(4 * 10**12).bbox
    Rect(x=1000000000000, y=1000000000000, width=3, height=3)

    `cells` may also map each (x, y) to a state. A live cell outside the rule's grid is a RuleError.

    Patterns are equal when they have the same rule and the same cells in the same places, whatever their
    generation, notes or engine. They combine like sets of cells, with | & ^ and -; the result has the left
    one's engine, generation and notes, and its state where both have a cell. They are ordered like sets
    too: `a <= b` if every cell of `a` is in `b`, in the same state. Under a B0 rule that alternates, cells at
    odd and even generations mean opposite things, so those are never equal and do not combine.
    """

    _cells: Cells
    rule: Rule
    engine: Engine
    generation: int = attrs.field(converter=_as_generation)
    name: str
    author: str
    comments: tuple[str, ...]

    def __init__(
        self,
        cells: Iterable[tuple[int, int]] | Mapping[tuple[int, int], int] = (),
        rule: Rule | str = "B3/S23",
        *,
        generation: int = 0,
        name: str = "",
        author: str = "",
        comments: Iterable[str] = (),
        engine: Engine | None = None,
    ) -> None:
        from hashlife.core.tree.cells import from_cells

        rule, engine = as_rule(rule), engine or default_engine()
        items = cells.items() if isinstance(cells, Mapping) else ((cell, 1) for cell in cells)
        try:
            listed = [
                (operator.index(x), operator.index(y), operator.index(state)) for (x, y), state in items
            ]
        except ValueError as error:
            raise ArgumentError(f"each cell must be a pair (x, y): {error}") from None
        if not all(0 <= state < rule.states for _, _, state in listed):
            raise ArgumentError(f"the states of {rule} are the whole numbers from 0 to {rule.states - 1}")
        tree = from_cells(store_of(engine), listed, rule.states - 1)
        self.__attrs_init__(tree, rule, engine, generation, name, author, _as_comments(comments))

    def __attrs_post_init__(self) -> None:
        if self.rule.grid is not None:
            from hashlife.engine.grid_topology._moving import require_inside

            require_inside(self._cells, self.rule.grid)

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
        pattern.__attrs_init__(tree, rule, engine, generation, name, author, _as_comments(comments))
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
        """The pattern of an array of states by row and column, with `array[0][0]` at (x, y).

        A bounded grid is centred on (0, 0). So an array whose cells would leave the grid from there, the
        default, is centred instead, if it is no larger than the grid.
        """
        from hashlife._arrays import as_states, default_corner

        rule = as_rule(rule)
        states, x, y = as_states(array, rule), operator.index(x), operator.index(y)
        if rule.grid and x == y == 0:
            x, y = default_corner(states, rule.grid)
        return cls._from_rows(states.tobytes(), states.shape[1], rule, x, y, engine)

    @classmethod
    def _from_rows(
        cls, rows: bytes, width: int, rule: Rule, x: int, y: int, engine: Engine | None
    ) -> Pattern:
        from hashlife.core.tree.cells import from_array

        engine = engine or default_engine()
        tree = from_array(store_of(engine), rows, max(width, 1), x, y, rule.states - 1)
        return cls._from_tree(tree, rule, engine)

    @classmethod
    def from_coordinates(
        cls, array: ArrayLike, rule: Rule | str = "B3/S23", *, engine: Engine | None = None
    ) -> Pattern:
        """The pattern of an array of integers, with a row of (x, y) or of (x, y, state) for each cell."""
        from hashlife.algebra._coordinates import from_coordinates

        rule, engine = as_rule(rule), engine or default_engine()
        return cls._from_tree(from_coordinates(store_of(engine), array, rule), rule, engine)

    @classmethod
    def soup(
        cls,
        width: int,
        height: int,
        rule: Rule | str = "B3/S23",
        *,
        density: float = 0.5,
        seed: int | str | None = None,
        x: int | None = None,
        y: int | None = None,
        engine: Engine | None = None,
    ) -> Pattern:
        """A rectangle of random cells. One seed gives the same ones on every machine and in every release.

        Its corner is (x, y): by default (0, 0), or on a bounded grid wherever centres it.
        """
        from hashlife._arrays import random_cells

        rule, width, height = as_rule(rule), operator.index(width), operator.index(height)
        if x is None:
            x = -(width // 2) if rule.grid else 0
        if y is None:
            y = -(height // 2) if rule.grid else 0
        rows = random_cells(width, height, density, seed).tobytes()
        return cls._from_rows(rows, width, rule, operator.index(x), operator.index(y), engine)

    @classmethod
    def catagolue_soup(
        cls, text: str, symmetry: str = "C1", rule: Rule | str = "B3/S23", *, engine: Engine | None = None
    ) -> Pattern:
        """The soup that Catagolue knows by this text and symmetry, placed as `soup` places its rectangle.

        Its cells are in state 1, whatever the rule. An unknown symmetry is an ArgumentError.
        """
        from hashlife._catagolue import catagolue_cells, check_soup

        check_soup(text, symmetry)
        rule = as_rule(rule)
        width, height, cells = catagolue_cells([text], symmetry)
        x, y = (-(width // 2), -(height // 2)) if rule.grid else (0, 0)
        return cls._from_rows(cells, width, rule, x, y, engine)

    @property
    def _tree(self) -> Tree:
        """The cells as a tree. If a stepping method has left a snapshot, the first call builds it."""
        cells = self._cells
        return cells if isinstance(cells, Tree) else cells.tree()

    @property
    def population(self) -> int:
        """How many cells are not dead."""
        return self._cells.population

    @property
    def bbox(self) -> Rect | None:
        """The smallest rectangle round the cells that are not dead, if there are any."""
        bounds = self._cells.bounds
        return None if bounds is None else Rect(*bounds)

    def cells(self) -> Iterator[tuple[int, int]]:
        """The (x, y) of each cell that is not dead, lazily and in no promised order."""
        from hashlife.core.tree.cells import iterate

        return cast("Iterator[tuple[int, int]]", iterate(self._tree, False))

    def states(self) -> Iterator[tuple[int, int, int]]:
        """As `cells`, with each cell's state."""
        from hashlife.core.tree.cells import iterate

        return cast("Iterator[tuple[int, int, int]]", iterate(self._tree, True))

    def state(self, x: int, y: int) -> int:
        """A cell's state: 0 if it is dead, 1 if it is alive, and more under a rule with more states."""
        return self._tree.state(operator.index(x), operator.index(y))

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return self.state(*cell) != 0

    def __bool__(self) -> bool:
        return bool(self._cells)

    def to_array(self, rect: Rect | tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in `rect` (by default `bbox`) by row and column. LimitError if they are too many."""
        import numpy as np

        from hashlife.core.tree.raster import raster

        rect = (self.bbox or Rect(0, 0, 0, 0)) if rect is None else as_rect(rect)
        states = raster(self._tree, rect.x, rect.y, rect.width, rect.height, 0)
        return np.frombuffer(states, dtype=np.uint8).reshape(rect.height, rect.width)

    def to_coordinates(self, *, states: bool = False) -> NDArray[np.int64]:
        """A row of (x, y), or with `states` of (x, y, state), for each cell that is not dead.

        They are in no promised order. LimitError if they are too many, or do not fit in 64 bits.
        """
        from hashlife.algebra._coordinates import to_coordinates

        return to_coordinates(self._tree, bool(states))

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
        n = checked_generations(n)
        cells = advance_cells(
            self.engine, self._cells, self.rule, self.generation, n, Watcher(n, progress, cancel)
        )
        if progress is not None:
            progress(1.0)
        return self._evolve(cells=cells, generation=self.generation + n)

    def replace(
        self,
        *,
        rule: Rule | str | None = None,
        generation: int | None = None,
        name: str | None = None,
        author: str | None = None,
        comments: Iterable[str] | None = None,
    ) -> Pattern:
        """The same cells, with whichever of these are given. RuleError if the rule cannot hold the cells."""
        rule = self.rule if rule is None else as_rule(rule)
        self._require_states_of(rule)
        return self._evolve(rule=rule, generation=generation, name=name, author=author, comments=comments)

    def _require_states_of(self, rule: Rule) -> None:
        if rule.states < self.rule.states:
            from hashlife.core.tree.highest_state import highest_state

            if (state := highest_state(self._tree)) >= rule.states:
                raise RuleError(f"the pattern has cells in state {state}, which the rule {rule} lacks")

    def without_marks(self) -> Pattern:
        """The live cells of a History or Super pattern, under its base rule. Any other pattern is as it was.

        They evolve as before, unless there were boundary cells (state 6), which kill their neighbours.
        """
        from hashlife.core.tree.state_map import with_new_states

        if not has_marks(self.rule):
            return self
        odd_states_live = b"\0\1" * 128
        return self._evolve(cells=with_new_states(self._tree, odd_states_live), rule=base_rule(self.rule))

    def shift(self, dx: int, dy: int) -> Pattern:
        """The pattern moved `dx` to the right and `dy` down. On a torus, cells wrap round."""
        from hashlife.engine.grid_topology._moving import shifted

        return self._evolve(cells=shifted(self._tree, self.rule.grid, operator.index(dx), operator.index(dy)))

    def transform(self, name: str) -> Pattern:
        """The pattern turned or flipped about the cell (0, 0), or about the centre of a bounded grid.

        The names are identity, rotate90 (clockwise), rotate180, rotate270, flip_x (x becomes -x), flip_y,
        transpose and antitranspose. Cells keep their states, even where a state stands for a direction.
        """
        from hashlife.engine.grid_topology._moving import transformed

        return self._evolve(cells=transformed(self._tree, self.rule.grid, name))

    def orientations(self) -> list[Pattern]:
        """All eight transforms, in the order in which `transform` lists them."""
        from hashlife.engine.grid_topology._moving import ORIENTATIONS

        return [self.transform(name) for name in ORIENTATIONS]

    def crop(self, rect: Rect | tuple[int, int, int, int]) -> Pattern:
        """The cells inside `rect`, where they are. It is a Rect, or (x, y, width, height)."""
        from hashlife.core.tree.cropping import crop

        rect = as_rect(rect)
        return self._evolve(cells=crop(self._tree, rect.x, rect.y, rect.width, rect.height))

    def components(
        self,
        distance: int = 1,
        *,
        max_components: int = MAX_COMPONENTS,
        cancel: threading.Event | None = None,
    ) -> list[Pattern]:
        """The connected parts, where they are, in the reading order of their bounding boxes' corners.

        Two cells are connected if they are at most `distance` apart along each axis, even across the joined
        edges of a grid. Raises LimitError beyond `max_components`.
        """
        from hashlife.algebra._components import components

        found = components(self._tree, self.rule.grid, distance, max_components, cancel)
        return [self._evolve(cells=tree) for tree in found]

    def canonical(
        self,
        any_phase: bool = False,
        *,
        max_generations: int = MAX_CANONICAL_GENERATIONS,
        cancel: threading.Event | None = None,
    ) -> Pattern:
        """The pattern turned and moved, so that it is equal for all that differ only in that way.

        Only turns and shifts count under which the rule and its grid are the same. With `any_phase` it is
        advanced too, and a pattern that does not recur within `max_generations` is an ArgumentError.
        """
        from hashlife.algebra._canonical import canonical, canonical_phase

        if not any_phase:
            return self._evolve(cells=canonical(self._tree, self.rule, cancel))
        tree, generation = canonical_phase(
            self.engine, self._tree, self.rule, self.generation, max_generations, cancel
        )
        return self._evolve(cells=tree, generation=generation)

    def convolve(
        self, other: Pattern, *, exclusive: bool = False, cancel: threading.Event | None = None
    ) -> Pattern:
        """The union of the copies of this pattern that are shifted by each (x, y) of the other.

        A cell has the highest state of any that go into it. If `exclusive`, copies cancel in pairs and every
        state is 1. The other pattern may have any rule. On a torus, cells wrap round.
        """
        from hashlife.algebra._convolution import convolved, convolved_with_states

        if not isinstance(other, Pattern):
            raise TypeError(f"a pattern can be convolved only with another, not {type(other).__name__}")
        left, right, grid, check = self._tree, other._tree_in(self.engine), self.rule.grid, check_of(cancel)
        if exclusive or self.rule.states == other.rule.states == 2:
            return self._evolve(cells=convolved(left, "^" if exclusive else "|", right, grid, check))
        other._require_states_of(self.rule)
        return self._evolve(cells=convolved_with_states([(left, right)], grid, check))

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine("|", other) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine("&", other) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine("^", other) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine("-", other) if isinstance(other, Pattern) else NotImplemented

    def __le__(self, other: Pattern) -> bool:
        from hashlife.core.tree.subset import is_subset

        return is_subset(self._tree, self._operand(other)) if isinstance(other, Pattern) else NotImplemented

    def __lt__(self, other: Pattern) -> bool:
        return self <= other and self != other if isinstance(other, Pattern) else NotImplemented

    def _combine(self, symbol: str, other: Pattern) -> Pattern:
        from hashlife.core.tree.combining import combine

        return self._evolve(cells=combine(self._tree, symbol, self._operand(other)))

    def _operand(self, other: Pattern) -> Tree:
        """The other pattern's tree in this one's engine. RuleError unless their cells mean the same."""
        if self.rule != other.rule:
            is_namesake = str(self.rule) == str(other.rule)
            rules = (
                f"two different rules named {self.rule}" if is_namesake else f"{self.rule} and {other.rule}"
            )
            raise RuleError(f"cannot combine patterns under {rules}: use replace(rule=...) on one")
        if self._phase != other._phase:
            raise RuleError(f"cannot combine an odd generation and an even one under the B0 rule {self.rule}")
        return other._tree_in(self.engine)

    @property
    def _phase(self) -> int:
        """The phase of the background, which the stored cells differ from."""
        return phase_at(self.rule, self.generation)

    def _evolve(
        self,
        *,
        cells: Cells | None = None,
        rule: Rule | None = None,
        engine: Engine | None = None,
        generation: int | None = None,
        name: str | None = None,
        author: str | None = None,
        comments: Iterable[str] | None = None,
    ) -> Pattern:
        """A copy with whichever fields are given. It is spelt out because scripts spend much time here."""
        pattern = self.__new__(type(self))
        pattern.__attrs_init__(
            self._cells if cells is None else cells,
            self.rule if rule is None else rule,
            self.engine if engine is None else engine,
            self.generation if generation is None else generation,
            self.name if name is None else name,
            self.author if author is None else author,
            self.comments if comments is None else _as_comments(comments),
        )
        return pattern

    def _tree_in(self, engine: Engine) -> Tree:
        return self._tree if engine is self.engine else _unpack(self._pack(), self.rule, engine)

    def _pack(self) -> bytes:
        from hashlife.core.codecs.macrocell_writer import write_macrocell

        return write_macrocell(self._tree, self.rule.states > 2)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        if (self.rule, self._phase) != (other.rule, other._phase):
            return False
        if other.engine is not self.engine and hash(self) != hash(other):
            return False
        return self._tree.same_as(other._tree_in(self.engine))

    def __hash__(self) -> int:
        from hashlife.core.tree.digest import digest

        return hash((self.rule, self._phase, digest(self._tree)))

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {name: getattr(self, name) for name in ("generation", "name", "author", "comments")}
        return _unpickle, (self._pack(), fields | {"rule": key_of(self.rule)})

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        counts = f"generation {abbreviated(self.generation)}, population {abbreviated(self.population)}"
        return f"<Pattern{name}: {self.rule}, {counts}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The picture that Jupyter shows."""
        from hashlife.picture.images._notebook import mime_bundle

        return mime_bundle(self)


def _unpack(nodes: bytes, rule: Rule, engine: Engine) -> Tree:
    from hashlife.core.codecs.macrocell_reader import read_macrocell

    tree: Tree = read_macrocell(store_of(engine), nodes, {state: state for state in range(rule.states)})
    return tree


def _unpickle(nodes: bytes, fields: dict[str, Any]) -> Pattern:
    """The pattern in a pickle.

    Stored pickles name this function, so its name and arguments are fixed for good.
    """
    rule, engine = Rule.parse(fields.pop("rule")), default_engine()
    return Pattern._from_tree(_unpack(nodes, rule, engine), rule, engine, **fields)  # noqa: SLF001

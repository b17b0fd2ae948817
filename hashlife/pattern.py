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
from hashlife.rules import Rule, as_rule, base_rule, has_marks, key_of, phase_at, unknown_state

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
    """Cells under a rule, at a generation. It never changes: advancing or moving it gives a new pattern.

    ```pycon
    >>> glider = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    >>> glider.advance(4 * 10**12).bbox
    Rect(x=1000000000000, y=1000000000000, width=3, height=3)

    ```

    `cells` lists the (x, y) of each live cell, or maps each (x, y) to a state. x grows to the right and y
    downwards, and both may be of any size. The other arguments become the attributes of the same names, and
    `rule` may be any text that `Rule.parse` reads. Raises `ArgumentError` for a state that the rule lacks,
    and `RuleError` for a live cell outside the rule's grid.

    A pattern behaves like a set of cells:

    - `(x, y) in a` says whether that cell is not dead, and an empty pattern is false.
    - `a == b` if both have the same rule and the same cells in the same places. The generation, name, author,
        comments and engine do not count. Patterns can be hashed and pickled.
    - `a | b`, `a & b`, `a ^ b` and `a - b` combine the cells. Where both have a cell, its state comes from
        `a`, and so does everything else about the result.
    - `a <= b` if every cell of `a` is in `b`, in the same state. `<`, `>=` and `>` work likewise.

    Combining or ordering patterns under different rules raises `RuleError`. Under a B0 rule whose background
    flashes, so does mixing an odd generation with an even one, and two such patterns are never equal.
    """

    _cells: Cells
    rule: Rule
    """The rule that the cells follow, with its grid if it has one."""
    engine: Engine
    """The engine that stores and advances the cells. It is the default one unless another was given."""
    generation: int = attrs.field(converter=_as_generation)
    """The number of this generation, from 0 up. `advance` adds to it."""
    name: str
    """What the pattern is called, or an empty string."""
    author: str
    """Who found or built the pattern, or an empty string."""
    comments: tuple[str, ...]
    """The lines of comment that are loaded and saved with the pattern."""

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
        from hashlife.core.cells.tuples import from_cells

        rule, engine = as_rule(rule), engine or default_engine()
        items = cells.items() if isinstance(cells, Mapping) else ((cell, 1) for cell in cells)
        try:
            listed = [
                (operator.index(x), operator.index(y), operator.index(state)) for (x, y), state in items
            ]
        except ValueError as error:
            raise ArgumentError(f"each cell must be a pair (x, y): {error}") from None
        if not all(0 <= state < rule.states for _, _, state in listed):
            raise unknown_state(rule)
        tree = from_cells(store_of(engine), listed, rule.states - 1)
        self.__attrs_init__(tree, rule, engine, generation, name, author, _as_comments(comments))

    def __attrs_post_init__(self) -> None:
        if self.rule.grid is not None:
            from hashlife.engine.grid_topology._moving import require_inside

            require_inside(self._cells, self.rule.grid)

    # Other ways to make one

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
        """The pattern of a two-dimensional array of states, in which `array[0][0]` is the cell (x, y).

        The array is indexed by row and then column. A bounded grid has (0, 0) in its middle, so an array that
        is left at that default is centred instead, if it fits the grid and its live cells would otherwise
        leave it.

        Raises `ArgumentError` unless the array holds only states of the rule.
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
        from hashlife.core.cells.arrays import from_array

        engine = engine or default_engine()
        tree = from_array(store_of(engine), rows, max(width, 1), x, y, rule.states - 1)
        return cls._from_tree(tree, rule, engine)

    @classmethod
    def from_coordinates(
        cls, array: ArrayLike, rule: Rule | str = "B3/S23", *, engine: Engine | None = None
    ) -> Pattern:
        """The pattern of an array of integers, with a row of (x, y) or of (x, y, state) for each cell.

        It reads what `to_coordinates` gives. Raises `ArgumentError` for an array of another shape, a state
        that the rule lacks, or a cell that is given in two different live states.
        """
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
        """A rectangle of random cells, each of which is alive with the probability `density`.

        One `seed` gives the same cells on every machine and in every release. With no seed, they differ each
        time. The top-left corner is (x, y). By default that is (0, 0), but on a bounded grid the rectangle is
        centred.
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
        """The soup that Catagolue, the online census of soups, makes from this text under this symmetry.

        `symmetry` is one of Catagolue's names, such as `C1`, `D8_1` or `8x32`. Any other raises an
        `ArgumentError` that lists them. The cells are in state 1 whatever the rule, and are placed as `soup`
        places them by default.
        """
        from hashlife._catagolue import catagolue_cells, check_soup

        check_soup(text, symmetry)
        rule = as_rule(rule)
        width, height, cells = catagolue_cells([text], symmetry)
        x, y = (-(width // 2), -(height // 2)) if rule.grid else (0, 0)
        return cls._from_rows(cells, width, rule, x, y, engine)

    # Reading the cells

    @property
    def _tree(self) -> Tree:
        """The cells as a tree. If a stepping method has left a snapshot, the first call builds it."""
        cells = self._cells
        return cells if isinstance(cells, Tree) else cells.tree()

    @property
    def population(self) -> int:
        """The number of cells that are not dead, which means in any state but 0."""
        return self._cells.population

    @property
    def bbox(self) -> Rect | None:
        """The smallest rectangle round the cells that are not dead, or `None` if there are none."""
        bounds = self._cells.bounds
        return None if bounds is None else Rect(*bounds)

    def cells(self) -> Iterator[tuple[int, int]]:
        """The (x, y) of each cell that is not dead, one at a time and in no promised order."""
        from hashlife.core.cells.tuples import iterate

        return cast("Iterator[tuple[int, int]]", iterate(self._tree, False))

    def states(self) -> Iterator[tuple[int, int, int]]:
        """The (x, y, state) of each cell that is not dead, one at a time and in no promised order."""
        from hashlife.core.cells.tuples import iterate

        return cast("Iterator[tuple[int, int, int]]", iterate(self._tree, True))

    def state(self, x: int, y: int) -> int:
        """The state of one cell: 0 if it is dead, 1 if it is alive, or higher if the rule has more."""
        return self._tree.state(operator.index(x), operator.index(y))

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return self.state(*cell) != 0

    def __bool__(self) -> bool:
        return bool(self._cells)

    def to_array(self, rect: Rect | tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in a rectangle as a NumPy array, which is indexed by row and then column.

        `rect` is a `Rect` or (x, y, width, height), and by default `bbox`. Raises `LimitError` if it is too
        large.
        """
        import numpy as np

        from hashlife.core.rasters.raster import raster

        rect = (self.bbox or Rect(0, 0, 0, 0)) if rect is None else as_rect(rect)
        states = raster(self._tree, rect.x, rect.y, rect.width, rect.height, 0)
        return np.frombuffer(states, dtype=np.uint8).reshape(rect.height, rect.width)

    def to_coordinates(self, *, states: bool = False) -> NDArray[np.int64]:
        """A NumPy array with a row of (x, y) for each cell that is not dead, in no promised order.

        With `states`, each row is (x, y, state). Raises `LimitError` if there are too many cells, or if their
        coordinates do not fit in 64 bits.
        """
        from hashlife.algebra._coordinates import to_coordinates

        return to_coordinates(self._tree, bool(states))

    # New patterns from this one

    def advance(
        self,
        n: int,
        *,
        progress: Callable[[float], object] | None = None,
        cancel: threading.Event | None = None,
    ) -> Pattern:
        """The pattern `n` generations later.

        `progress` is called now and then, on this thread, with an estimate of the fraction that is done.
        Setting the event `cancel` from another thread stops the work and raises `Cancelled`.

        Raises `ArgumentError` if `n` is negative, `LimitError` if it is over 2^100000, and `MemoryLimitError`
        if the work does not fit under the engine's memory cap. After any error, or Ctrl-C, every existing
        pattern is as it was.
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
        """The same cells with another rule, generation, name, author or comments. What is not given stays.

        Raises `RuleError` if a cell is in a state that the new rule lacks, or is outside its grid.
        """
        rule = self.rule if rule is None else as_rule(rule)
        self._require_states_of(rule)
        return self._evolve(rule=rule, generation=generation, name=name, author=author, comments=comments)

    def _require_states_of(self, rule: Rule) -> None:
        if rule.states < self.rule.states:
            from hashlife.core.queries.highest_state import highest_state

            if (state := highest_state(self._tree)) >= rule.states:
                raise RuleError(f"the pattern has cells in state {state}, which the rule {rule} lacks")

    def without_marks(self) -> Pattern:
        """The live cells of a History or Super pattern under its base rule, such as Life for LifeHistory.

        They evolve as before, unless there were boundary cells (state 6), which kill their neighbours. A
        pattern under any other rule is returned as it is.
        """
        from hashlife.core.tree.state_map import with_new_states

        if not has_marks(self.rule):
            return self
        odd_states_live = b"\0\1" * 128
        return self._evolve(cells=with_new_states(self._tree, odd_states_live), rule=base_rule(self.rule))

    def shift(self, dx: int, dy: int) -> Pattern:
        """The pattern moved `dx` cells to the right and `dy` cells down.

        On a torus, cells wrap round. On any other bounded grid, moving a cell off the grid raises
        `RuleError`.
        """
        from hashlife.engine.grid_topology._moving import shifted

        return self._evolve(cells=shifted(self._tree, self.rule.grid, operator.index(dx), operator.index(dy)))

    def transform(self, name: str) -> Pattern:
        """The pattern turned or flipped about the cell (0, 0), or about the centre of a bounded grid.

        `name` is `identity`, `rotate90` (clockwise), `rotate180`, `rotate270`, `flip_x` (x becomes -x),
        `flip_y`, `transpose` (x and y change places) or `antitranspose`. Cells keep their states, even where
        a state stands for a direction.

        Raises `ArgumentError` for any other name, and `RuleError` if a cell would leave the grid.
        """
        from hashlife.engine.grid_topology._moving import transformed

        return self._evolve(cells=transformed(self._tree, self.rule.grid, name))

    def orientations(self) -> list[Pattern]:
        """The pattern in all eight orientations, in the order in which `transform` lists their names."""
        from hashlife.engine.grid_topology._moving import ORIENTATIONS

        return [self.transform(name) for name in ORIENTATIONS]

    def crop(self, rect: Rect | tuple[int, int, int, int]) -> Pattern:
        """The cells inside `rect`, left where they are. `rect` is a `Rect` or (x, y, width, height)."""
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
        """The connected parts of the pattern, each left where it is.

        Two cells are connected if they are at most `distance` apart along each axis, even across the joined
        edges of a grid. The parts are sorted by the tops of their bounding boxes, and then from left to
        right.

        Raises `LimitError` if there are more than `max_components`, and `Cancelled` once `cancel` is set.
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
        """The pattern in a standard orientation and place, for comparing patterns by their shapes.

        Two patterns have equal canonical forms if one can be turned, flipped and moved onto the other. Only
        moves that make no difference to the rule and its grid count.

        With `any_phase`, the pattern is also advanced to a standard phase, so that all the phases of an
        oscillator or spaceship have one form. It then raises `ArgumentError` if it does not recur within
        `max_generations`. Setting `cancel` raises `Cancelled`.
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
        """The union of copies of this pattern, one shifted by the (x, y) of each cell of `other`.

        `other` may have any rule. A cell of the result takes the highest state among the cells of either
        pattern that give rise to it. With `exclusive`, overlapping cells cancel in pairs instead, and every
        state is 1. On a torus, cells wrap round.

        Raises `RuleError` if the result does not suit this pattern's rule or grid, and `Cancelled` once
        `cancel` is set.
        """
        from hashlife.algebra._convolution import convolved, convolved_with_states

        if not isinstance(other, Pattern):
            raise TypeError(f"a pattern can be convolved only with another, not {type(other).__name__}")
        left, right, grid, check = self._tree, other._tree_in(self.engine), self.rule.grid, check_of(cancel)
        if exclusive or self.rule.states == other.rule.states == 2:
            return self._evolve(cells=convolved(left, "^" if exclusive else "|", right, grid, check))
        other._require_states_of(self.rule)
        return self._evolve(cells=convolved_with_states([(left, right)], grid, check))

    # Operators

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine("|", other) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine("&", other) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine("^", other) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine("-", other) if isinstance(other, Pattern) else NotImplemented

    def __le__(self, other: Pattern) -> bool:
        from hashlife.core.queries.subset import is_subset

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

    # Copying, comparing and showing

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
        """The cells as a tree of this engine, copied if it is not the pattern's own."""
        return self._tree if engine is self.engine else _unpack(self._pack(), self.rule, engine)

    def _pack(self) -> bytes:
        """The cells as the node lines of macrocell, which any engine can read."""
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
        from hashlife.core.queries.digest import digest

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

"""Making a tree from cells that a file gives in pieces."""

from collections.abc import Iterable
from itertools import islice

from hashlife._support.errors import LimitError
from hashlife.core.codecs.errors import RefusedStateError
from hashlife.core.codecs.rle_reader import read_rle
from hashlife.core.tree.tree import Tree, empty_tree
from hashlife.engine import Engine, store_of
from hashlife.formats.assembling._states import States

_BATCH_CELLS = 2**16


class Gatherer:
    """The union of live cells and trees. Only one batch of cells is ever held as Python objects."""

    def __init__(self, engine: Engine) -> None:
        self._store = store_of(engine)
        self._tree = empty_tree(self._store)
        self._batch: list[tuple[int, int, int]] = []

    def add_cells(self, cells: Iterable[tuple[int, int]]) -> None:
        waiting = ((x, y, 1) for x, y in cells)
        while True:
            self._batch += islice(waiting, _BATCH_CELLS - len(self._batch))
            if len(self._batch) < _BATCH_CELLS:
                return
            self._flush()

    def add_tree(self, tree: Tree) -> None:
        from hashlife.core.tree.combining import combine

        self._tree = combine(self._tree, "|", tree)

    def finish(self) -> Tree:
        self._flush()
        return self._tree

    def _flush(self) -> None:
        from hashlife.core.cells.tuples import from_cells

        self.add_tree(from_cells(self._store, self._batch, 1))
        self._batch = []


def read_as_rle(body: bytes, engine: Engine, states: States, *, title: str, x: int = 0, y: int = 0) -> Tree:
    """The tree of rows that were translated to RLE, line for line, from the format called `title`."""
    try:
        tree: Tree = read_rle(store_of(engine), body, 0, x, y, states.stored)[0]
    except RefusedStateError as refusal:
        raise states.explain(refusal) from None
    except LimitError as error:
        raise LimitError(str(error).replace("RLE", title)) from None
    return tree

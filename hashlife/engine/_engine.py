"""The engine: a node store with its memory cap, and the stepping of trees in it."""

import operator
import threading
from collections.abc import Callable
from functools import lru_cache, partial
from time import monotonic

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError
from hashlife._support.limits import MAX_THREADS
from hashlife._support.machine import default_memory_cap, usable_cores
from hashlife.core.kernel.circuit import Circuit, available_kernels
from hashlife.core.recursion import threads as stepping
from hashlife.core.store.store import MAX_BYTES, MIN_BYTES, Store
from hashlife.core.tree.tree import Tree
from hashlife.rules import Rule

_SECONDS_BETWEEN_REPORTS = 0.05


class Engine:
    """Owns the nodes and memos that its patterns share. Two engines do not affect each other.

    `max_bytes` caps their memory: by default at half of what the process may use, and always at 32 GiB.
    Answers are the same under any cap. If the patterns in use cannot fit, MemoryLimitError is raised and
    they all stay usable. `threads` is how many cores one step may use; by default, all that the process may.
    """

    def __init__(
        self,
        *,
        max_bytes: int | None = None,
        threads: int | None = None,
        _kernel: str | None = None,
        _board_cells: int = 2**16,
    ) -> None:
        if max_bytes is not None and operator.index(max_bytes) < MIN_BYTES:
            raise ArgumentError(f"the memory cap must be at least {MIN_BYTES >> 20} MiB")
        if threads is not None and not 1 <= operator.index(threads) <= MAX_THREADS:
            raise ArgumentError(f"the number of threads must be from 1 to {MAX_THREADS}")
        self._store = Store(min(operator.index(max_bytes or max(default_memory_cap(), MIN_BYTES)), MAX_BYTES))
        self._threads = operator.index(threads or min(usable_cores(), MAX_THREADS))
        self._kernel = _kernel or available_kernels()[0]
        self._board_cells = _board_cells

    def __repr__(self) -> str:
        return f"Engine(max_bytes={self.max_bytes}, threads={self.threads})"

    @property
    def max_bytes(self) -> int:
        return int(self._store.max_bytes)

    @property
    def threads(self) -> int:
        return self._threads

    @property
    def used_bytes(self) -> int:
        """How much of the cap is taken, by patterns and by memos that could be dropped."""
        return self._store.used_bytes

    def collect(self) -> None:
        """Give back the memory that no live pattern needs. This happens by itself at the cap."""
        self._store.collect()

    def _advance(
        self,
        tree: Tree,
        rule: Rule,
        parity: int,
        generations: int,
        progress: Callable[[float], object] | None,
        cancel: threading.Event | None,
    ) -> Tree:
        check = partial(stop_if_set, cancel)
        check()
        report = None if progress is None else _now_and_then(progress)

        def watch(done: int, _tree: object) -> None:
            check()
            if report is not None:
                report(done / generations)

        if rule.grid is None:
            circuit = self._circuits(rule, parity)[0]
            tree = stepping.advance(tree, circuit, generations, self._threads, check, report)
        else:
            tree = self._on_grid(tree, rule, parity, generations, watch)
        if progress is not None:
            progress(1.0)
        return tree

    def _on_grid(
        self,
        tree: Tree,
        rule: Rule,
        parity: int,
        generations: int,
        watch: Callable[[int, Callable[[], Tree]], None],
    ) -> Tree:
        from hashlife.engine.methods import _tree_on_grid as _bounded

        if not generations:
            return tree
        circuits = self._circuits(rule, parity)
        return _bounded.advance(tree, rule, circuits, generations, self._threads, self._board_cells, watch)

    def _circuits(self, rule: Rule, parity: int) -> tuple[Circuit, Circuit]:
        first, second = _circuits(rule._steps, rule.states, self._kernel)
        return (second, first) if parity else (first, second)


@lru_cache(maxsize=64)
def _circuits(tables: tuple[bytes, bytes], states: int, kernel: str) -> tuple[Circuit, Circuit]:
    """For a step that starts with the first table, and one that starts with the second."""
    first = Circuit(tables, states, kernel)
    return first, first if tables[0] == tables[1] else Circuit(tables[::-1], states, kernel)


def _now_and_then(progress: Callable[[float], object]) -> Callable[[float], None]:
    """Also keeps the fraction from falling, as it would when a step starts again in shorter strides."""
    due = highest = 0.0

    def report(fraction: float) -> None:
        nonlocal due, highest
        if monotonic() >= due:
            highest = max(highest, fraction)
            progress(highest)
            due = monotonic() + _SECONDS_BETWEEN_REPORTS

    return report


_default: list[Engine] = []


def default_engine() -> Engine:
    """The engine of patterns that were not given one, made on first use."""
    if not _default:
        _default.append(Engine())  # threads that race here all get the first
    return _default[0]

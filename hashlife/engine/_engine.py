"""The engine: a store with its memory cap, and the options for stepping in it."""

import operator

from hashlife._support.errors import ArgumentError
from hashlife._support.limits import MAX_THREADS
from hashlife._support.machine import default_memory_cap, usable_cores
from hashlife.core.kernel.circuit import available_kernels
from hashlife.core.store.store import MAX_BYTES, MIN_BYTES, Store
from hashlife.engine._cells import Cells
from hashlife.engine._history import History
from hashlife.engine._step import Options, Step
from hashlife.engine._watcher import Watcher
from hashlife.engine.stepping_methods._choice import advance, public_names
from hashlife.rules import Rule

METHOD_NAMES = ("auto", "tree", "tiles", "streams")


class Engine:
    """The memory that some patterns share, and the settings with which they are advanced.

    Patterns that are given no engine share a default one. An engine remembers what it has worked out, so its
    patterns speed each other up. Two engines do not affect each other.

    `max_bytes` caps the memory. The default is half of what the process may use, the least is 1 MiB, and
    anything above 32 GiB counts as that. Answers are the same under any cap. If the patterns in use cannot
    fit, `MemoryLimitError` is raised and they all stay usable.

    `threads` is how many cores one step may use. By default it is all that the process may.

    `method` is the way of stepping, which changes the speed and never the cells:

    - "auto" chooses among the others by what each costs.
    - "tree" is HashLife, which suits patterns that repeat themselves.
    - "tiles" works out each generation, which suits chaos.
    - "streams" keeps free gliders apart from the rest, which suits large constructions in Life.

    Raises `ArgumentError` for a setting that is out of range. Advancing a pattern raises `RuleError` if the
    method cannot run its rule.
    """

    def __init__(
        self,
        *,
        max_bytes: int | None = None,
        threads: int | None = None,
        method: str = "auto",
        _kernel: str | None = None,
        _epoch: int | None = None,
    ) -> None:
        if max_bytes is not None and operator.index(max_bytes) < MIN_BYTES:
            raise ArgumentError(f"the memory cap must be at least {MIN_BYTES >> 20} MiB")
        if threads is not None and not 1 <= operator.index(threads) <= MAX_THREADS:
            raise ArgumentError(f"the number of threads must be from 1 to {MAX_THREADS}")
        if method not in METHOD_NAMES:
            raise ArgumentError(f"there is no method {method!r}: choose from {', '.join(METHOD_NAMES)}")
        self._store = Store(min(operator.index(max_bytes or max(default_memory_cap(), MIN_BYTES)), MAX_BYTES))
        self._options = Options(
            threads=operator.index(threads or min(usable_cores(), MAX_THREADS)),
            kernel=_kernel or available_kernels()[0],
            method=method,
            epoch=_epoch,
            history=History(),
        )

    def __repr__(self) -> str:
        method = "" if self.method == "auto" else f", method={self.method!r}"
        return f"Engine(max_bytes={self.max_bytes}, threads={self.threads}{method})"

    @property
    def max_bytes(self) -> int:
        """The memory cap, in bytes."""
        return int(self._store.max_bytes)

    @property
    def threads(self) -> int:
        """How many cores one step may use."""
        return self._options.threads

    @property
    def method(self) -> str:
        """The way of stepping that was asked for: "auto", "tree", "tiles" or "streams"."""
        return self._options.method

    @property
    def methods_used(self) -> tuple[str, ...]:
        """The methods that have advanced any of its patterns, in the order in which they first did."""
        return public_names(list(self._options.history.methods))

    @property
    def used_bytes(self) -> int:
        """How much of the cap is taken, by patterns and by remembered results that could be dropped."""
        return self._store.used_bytes

    def collect(self) -> None:
        """Give back the memory that no pattern in use needs. This happens by itself at the cap."""
        self._store.collect()


# What the package needs of an engine, and users do not


def store_of(engine: Engine) -> Store:
    """The store that holds the trees of an engine's patterns."""
    return engine._store  # noqa: SLF001


def with_free_choice(engine: Engine) -> Engine:
    """An engine with the same store that forces no method, for a rule that is not the user's."""
    if engine.method == "auto":
        return engine
    free = Engine.__new__(Engine)
    free._store, free._options = engine._store, engine._options._replace(method="auto")  # noqa: SLF001
    return free


def advance_cells(
    engine: Engine, cells: Cells, rule: Rule, start: int, generations: int, watcher: Watcher
) -> Cells:
    """Cells of this engine that are at the generation `start`, so many generations later."""
    step = Step(cells, rule, start, generations, watcher, engine._options)  # noqa: SLF001
    return advance(step.narrowed())


_default: list[Engine] = []


def default_engine() -> Engine:
    """The engine of patterns that were not given one, made on first use."""
    if not _default:
        _default.append(Engine())  # threads that race here all get the first
    return _default[0]

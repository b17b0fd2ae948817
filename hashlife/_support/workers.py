"""Local worker processes, which never outlive the work that they were started for."""

import itertools
import multiprocessing
import operator
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection, wait
from multiprocessing.context import BaseContext
from typing import TypeVar

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.machine import usable_cores

_Result = TypeVar("_Result")

_MAX_WORKERS = 10_000
_MAX_POOL_SIZE = 61 if sys.platform == "win32" else sys.maxsize  # a pool waits on all its processes at once

_dismissed = threading.Event()  # only ever set in a worker process


def divide_memory(workers: int | None, max_bytes: int | None, least_bytes: int) -> tuple[int, int | None]:
    """The number of workers, by default one for each core, and each one's share of the memory cap."""
    workers = usable_cores() if workers is None else operator.index(workers)
    if not 1 <= workers <= _MAX_WORKERS:
        raise ArgumentError(f"the number of workers must be from 1 to {_MAX_WORKERS:,}")
    if max_bytes is None:
        return workers, None
    if operator.index(max_bytes) < workers * least_bytes:
        raise ArgumentError(
            f"the memory cap must be at least {least_bytes >> 20} MiB for each worker ({workers})"
        )
    return workers, operator.index(max_bytes) // workers


@contextmanager
def local_workers(count: int, work: Callable[..., _Result]) -> Iterator[Callable[..., Future[_Result]]]:
    """A context that gives a function for submitting work to `count` processes.

    `work` is called with the arguments submitted, and then an event that is set when it is to stop. The
    processes leave Ctrl-C to their parent, stop when the context ends, and die with their parent.
    """
    with ExitStack() as stack:
        with _starting(count), _terminal_signals_blocked():  # a pool may start Python's resource tracker
            dismissal, dismisser = map(stack.enter_context, multiprocessing.Pipe(duplex=False))
            release, releaser = map(stack.enter_context, multiprocessing.Pipe(duplex=False))
            pools = [
                ProcessPoolExecutor(size, _context(), _start_worker, (dismissal, release))
                for size in _pool_sizes(count)
            ]
        turns = itertools.cycle(pools)
        # A pool forgets its processes if it started only in part, or if a second Ctrl-C cuts its shutdown
        # short. Python would wait for them for ever at exit.
        stack.callback(releaser.send_bytes, b"exit")

        def submit(*arguments: object) -> Future[_Result]:
            pool = next(turns)
            with _starting(count), _terminal_signals_blocked():
                future = pool.submit(_run_until_dismissed, work, *arguments)
                # A pool that is merely broken fails its futures before its thread ends.
                if not _is_managed(pool) and not future.done():
                    raise RuntimeError("the thread that feeds them has failed")
                return future

        try:
            yield submit
        finally:
            dismisser.send_bytes(b"stop")  # nobody takes it out, so every worker sees it
            for pool in pools:
                pool.shutdown(wait=_is_managed(pool), cancel_futures=True)


def _pool_sizes(count: int) -> list[int]:
    """The sizes, as equal as can be, of the fewest pools that hold so many processes."""
    pools = -(-count // _MAX_POOL_SIZE)
    return [(count + index) // pools for index in range(pools)]


def _context() -> BaseContext:
    """The program's way of starting processes, unless that is a fork server.

    A server that was started here would pass its blocked SIGINT on to all the program's later children.
    """
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return multiprocessing.get_context("spawn" if method == "forkserver" else method)


def _is_managed(pool: ProcessPoolExecutor) -> bool:
    """Whether the pool's own thread is alive.

    Python 3.11's pool does not notice when its own thread dies for want of another, and never answers.
    """
    thread = getattr(pool, "_executor_manager_thread", None)
    return thread is None or bool(thread.is_alive())


@contextmanager
def _starting(count: int) -> Iterator[None]:
    """A context in which the system's refusal to start a process or a thread is a LimitError."""
    try:
        yield
    except BrokenExecutor:
        raise
    except (OSError, RuntimeError) as error:  # the second is a thread that the system refuses
        cause = getattr(error, "strerror", None) or error
        raise LimitError(f"cannot start {count:,} worker processes ({cause}): use fewer workers") from error


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """A context with SIGINT and SIGHUP blocked, after which the mask is as it was, whatever changed it.

    A process started inside inherits the mask, so neither can reach it, even before it is ready.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(dismissal: Connection, release: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handler
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or importing NumPy starts a thread per core in every worker
    threading.Thread(target=_watch_parent, args=(dismissal, release), daemon=True).start()


def _watch_parent(dismissal: Connection, release: Connection) -> None:
    """In a worker: stop the work at `dismissal`, and exit at `release`. The parent's death counts as both."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([dismissal, release, parent.sentinel])
    _dismissed.set()  # to exit now might cut a result short, and the parent would wait for the rest
    wait([release, parent.sentinel])
    os._exit(1)


def _run_until_dismissed(work: Callable[..., _Result], *arguments: object) -> _Result:
    return work(*arguments, _dismissed)

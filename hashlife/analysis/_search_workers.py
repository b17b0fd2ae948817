"""Where the batches of a soup search go: to local processes, the caller's executor or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from weakref import WeakSet

from hashlife._errors import HashlifeError
from hashlife._text import printable, quoted
from hashlife.analysis._search_batch import Job, Tally, run_batch

Submit = Callable[[Job, range, int | None], Future[tuple[Tally, float]]]

_CONNECT_SECONDS = 3

_dismissed = threading.Event()  # only ever set in a worker process


@contextmanager
def local_workers(count: int) -> Iterator[Submit]:
    """Processes that leave Ctrl-C to their parent, drop their work when it leaves here, and die with it."""
    listener, dismisser = multiprocessing.Pipe(duplex=False)
    with listener, dismisser:
        pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(listener,))

        def submit(job: Job, numbers: range, max_bytes: int | None) -> Future[tuple[Tally, float]]:
            with _interrupts_held():
                return pool.submit(_run_until_dismissed, job, numbers, max_bytes)

        try:
            yield submit
        finally:
            dismisser.send_bytes(b"stop")  # nobody takes it out, so every worker sees it
            pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started inside inherits the mask, so Ctrl-C cannot reach it before it is ready."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(listener: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handler
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or importing NumPy starts a thread per core in every worker
    threading.Thread(target=_watch_parent, args=(listener,), daemon=True).start()


def _watch_parent(listener: Connection) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([listener, parent.sentinel])
    _dismissed.set()  # to exit now might cut a result short, and the parent would wait for the rest
    parent.join()
    os._exit(1)


def _run_until_dismissed(job: Job, numbers: range, max_bytes: int | None) -> tuple[Tally, float]:
    return run_batch(job, numbers, max_bytes, _dismissed)


@contextmanager
def borrowed_workers(executor: Executor) -> Iterator[Submit]:
    """The executor stays open, so the work that it has not begun is taken back on leaving."""
    futures: WeakSet[Future[tuple[Tally, float]]] = WeakSet()

    def submit(job: Job, numbers: range, max_bytes: int | None) -> Future[tuple[Tally, float]]:
        try:
            future = executor.submit(run_batch, job, numbers, max_bytes)
        except Exception as error:  # each kind of executor has its own way to say that it is closed
            raise BrokenExecutor(f"its executor takes no more work ({type(error).__name__})") from error
        futures.add(future)
        return future

    try:
        yield submit
    finally:
        for future in list(futures):
            future.cancel()


@contextmanager
def dask_workers(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor for the cluster whose scheduler is at `address`, and how many threads it has now."""
    try:
        from distributed import Client
    except ImportError:
        raise HashlifeError("a cluster needs Dask: pip install distributed") from None
    for name in ("distributed", "tornado", "asyncio"):  # they log tracebacks for what we report in a line
        logging.getLogger(name).setLevel(logging.CRITICAL)
    if not address.strip():  # Dask would start a cluster of its own
        raise HashlifeError("the scheduler's address is empty: write it like tcp://HOST:8786")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise HashlifeError(
            f"cannot reach a Dask scheduler at {quoted(address)}: {printable(str(error))}"
        ) from None
    with client:
        yield client.get_executor(pure=False), sum(client.nthreads().values())  # type: ignore[no-untyped-call]

"""Where the batches of a soup search go: to local processes, restarted if they die, or to an executor."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from weakref import WeakSet

from hashlife._support.workers import local_workers
from hashlife.soups._batch import Job, Tally, run_batch
from hashlife.soups._releases import checking_release, is_dask

Submit = Callable[[Job, range, int | None], Future[tuple[Tally, float]]]

_ATTEMPTS = 3  # in a row, with no soup counted


def run_restarting_workers(run: Callable[[Submit], None], count: int, soups_left: Callable[[], int]) -> None:
    """Call `run` with up to `count` local processes until no soups are left.

    One dead process breaks a whole pool, so `run` goes on with a new pool. Raises BrokenExecutor if they keep
    dying.
    """
    deaths = 0
    while (left := soups_left()) > 0:
        try:
            with local_workers(min(count, left), run_batch) as submit:
                run(submit)
        except BrokenExecutor as error:
            deaths = deaths + 1 if soups_left() == left else 1
            if deaths == _ATTEMPTS:
                raise BrokenExecutor(
                    "its worker processes keep dying. The system may be short of memory, or a script may "
                    "need to call search() under `if __name__ == '__main__':`"
                ) from error


@contextmanager
def borrowed_workers(executor: Executor) -> Iterator[Submit]:
    """A way to submit to the caller's executor.

    The executor stays open, so the work that it has not begun is taken back on leaving.
    """
    futures: WeakSet[Future[tuple[Tally, float]]] = WeakSet()
    send = checking_release(executor) if is_dask(executor) else executor.submit

    def submit(job: Job, numbers: range, max_bytes: int | None) -> Future[tuple[Tally, float]]:
        try:
            future = send(run_batch, job, numbers, max_bytes)
        except Exception as error:  # each kind of executor has its own way to say that it is closed
            raise BrokenExecutor(f"its executor takes no more work ({type(error).__name__})") from error
        futures.add(future)
        return future

    try:
        yield submit
    finally:
        for future in list(futures):
            future.cancel()

"""The census of many random soups, on every core or on a cluster.

Soups are numbered, and a number and the job make a soup. Batches of them go to an executor, and their
tallies are added strictly in order. So the whole state of a search is the tally of its first so many soups:
that is what a checkpoint holds and where a retry starts, and no soup can be counted twice.
"""

import operator
import os
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from functools import partial

from hashlife._catagolue import check_soup
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError, HashlifeError, LimitError, RuleError
from hashlife._support.machine import default_memory_cap
from hashlife._support.numbers import abbreviated, to_decimal
from hashlife._support.text import cause_of, printable
from hashlife._support.workers import divide_memory
from hashlife.analysis._names import common_names
from hashlife.analysis.census._budget import MAX_GENERATIONS, MAX_PERIOD, MAX_POPULATION, Budget
from hashlife.analysis.census._result import commonest_first
from hashlife.core.store.store import MIN_BYTES
from hashlife.rules import Rule, as_rule
from hashlife.runs._periodic_saving import SEARCH_INTERVAL_SECONDS, Checkpoint, Warn
from hashlife.soups._batch import Job, Tally, with_exact_lifespans
from hashlife.soups._checkpoint import open_checkpoint
from hashlife.soups._result import SearchResult
from hashlife.soups._workers import Submit, borrowed_workers, run_restarting_workers

_MAX_SOUPS = 10**15
_BATCH_SECONDS = 0.2
_BATCHES_PER_WORKER = 16  # in flight: enough that one slow soup does not leave the other workers idle
_POLL_SECONDS = 0.1
_POLLS_BEFORE_DOUBT = 32
_TRIAL_SOUPS = 32  # a rule is explosive if a quarter of these, and at least a few, outgrow the budget
_FEW = 3


def search(
    soups: int,
    *,
    rule: Rule | str = "B3/S23",
    seed: int | str = "0",
    symmetry: str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    max_bytes: int | None = None,
    max_generations: int = MAX_GENERATIONS,
    max_population: int = MAX_POPULATION,
    max_period: int = MAX_PERIOD,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> SearchResult:
    """The objects that `soups` random patterns leave when they settle, and which of them live longest.

    `seed` chooses the series of soups. They are 16×16, unless a `symmetry` such as "C1" or "D8_1" asks for
    those that Catagolue knows. `max_generations`, `max_population` and `max_period` are the budgets of each
    soup, as for `census`. The result depends only on those arguments, the count and the rule.

    The work is done by `workers` local processes, by default one for each core, so a script must call this
    under `if __name__ == "__main__":`. They share the memory cap `max_bytes`. If you give an `executor`, such
    as a Dask cluster's, it does the work instead and is left open. `workers` then says how many it has.

    `checkpoint` is a file that is saved now and then, and whenever the search stops. If it exists, the search
    resumes from it.

    `progress` and `cancel` are as for `Pattern.advance`. If the first soups show that the rule is explosive,
    there is a `RuntimeWarning` and the search goes on.

    Raises `RuleError` for a rule that has a bounded grid or no census, `FileError` for a checkpoint that is
    in use or is not this search's, and `HashlifeError` if the workers keep dying or the executor fails.
    """
    job = Job(
        rule=as_rule(rule),
        seed=seed if isinstance(seed, str) else to_decimal(operator.index(seed)),
        budget=Budget(max_generations, max_population, max_period),
        symmetry=symmetry,
    )
    soups = operator.index(soups)

    def watch(done: int) -> None:
        stop_if_set(cancel)
        if progress is not None:
            progress(done / soups if soups else 1.0)

    with prepared_search(
        job, soups, checkpoint, warn=partial(warnings.warn, category=RuntimeWarning)
    ) as work:
        return work.finish(executor, workers, max_bytes, watch)


@contextmanager
def prepared_search(
    job: Job,
    soups: int,
    checkpoint: str | os.PathLike[str] | None,
    *,
    checkpoint_seconds: float = SEARCH_INTERVAL_SECONDS,
    warn: Warn,
) -> Iterator["Search"]:
    """A search whose job and checkpoint have been checked. It owns the checkpoint until the context ends."""
    _check(job, soups)
    if checkpoint is None:
        yield Search(job, soups, None, Tally(), warn)
        return
    from hashlife.runs._owning import owning  # filelock is slow to import

    path = os.fsdecode(checkpoint)
    with owning(path, warn):
        yield Search(job, soups, *open_checkpoint(path, job, soups, checkpoint_seconds, warn), warn)


class Search:
    """A search that goes on from `tally`, and has no workers yet."""

    def __init__(
        self, job: Job, soups: int, checkpoint: Checkpoint[Tally] | None, tally: Tally, warn: Warn
    ) -> None:
        self._job, self._soups, self._warn = job, soups, warn
        self._checkpoint, self._tally = checkpoint, tally
        self._is_explosive = False
        self._share: int | None = None

    @property
    def done(self) -> int:
        return self._tally.soups

    def finish(
        self,
        executor: Executor | None,
        workers: int | None,
        max_bytes: int | None,
        watch: Callable[[int], object],
    ) -> SearchResult:
        """The result, once every soup is counted.

        `watch` is told often how many soups are done, and may raise to stop the search.
        """
        if executor is None and max_bytes is None:
            max_bytes = default_memory_cap()
        workers, self._share = divide_memory(workers, max_bytes, MIN_BYTES)
        run = partial(self._run, workers=workers, share=self._share, watch=watch)
        try:
            self._report(watch)
            if executor is None:
                run_restarting_workers(run, workers, soups_left=lambda: self._soups - self.done)
            else:
                with borrowed_workers(executor) as submit:
                    run(submit)
        except BrokenExecutor as error:
            raise self._failure(printable(str(error))) from error
        finally:
            self._save()
        return self._result()

    def _run(self, submit: Submit, workers: int, share: int | None, watch: Callable[[int], object]) -> None:
        in_flight: deque[Future[tuple[Tally, float]]] = deque()
        start, size = self.done, 1.0  # a soup may take a millisecond or a minute, so begin with one
        idle_polls = 0
        try:
            while self.done < self._soups:
                while start < self._soups and len(in_flight) < _BATCHES_PER_WORKER * workers:
                    # Batches shrink towards the end, so that the workers finish together.
                    stop = start + max(min(int(size), (self._soups - start) // (2 * workers)), 1)
                    in_flight.append(submit(self._job, range(start, stop), share))
                    start = stop
                # `wait` overlooks a future that was cancelled by its executor's shutdown.
                if in_flight[0].done() or wait([in_flight[0]], _POLL_SECONDS).done:
                    tally, seconds = self._outcome(in_flight.popleft())
                    self._tally = self._tally.followed_by(tally)
                    size = min(tally.soups * _BATCH_SECONDS / max(seconds, 1e-6), 2 * max(size, 1))
                    idle_polls = 0
                elif (idle_polls := idle_polls + 1) >= _POLLS_BEFORE_DOUBT and idle_polls.bit_count() == 1:
                    # Dask can leave a future pending for good when it loses its scheduler. It does refuse
                    # new work, so offer it an empty batch, ever more seldom.
                    submit(self._job, range(0), share)
                self._report(watch)
        finally:
            self._save()  # first, in case the workers are slow to stop

    def _outcome(self, future: Future[tuple[Tally, float]]) -> tuple[Tally, float]:
        if future.cancelled():
            raise self._failure("its executor was shut down, or lost its scheduler")
        try:
            return future.result()
        except (HashlifeError, BrokenExecutor):
            raise
        except Exception as error:
            raise self._failure(f"a worker failed with {type(error).__name__}: {cause_of(error)}") from error

    def _failure(self, cause: str) -> HashlifeError:
        return HashlifeError(f"the search stopped after {self.done:,} soups: {cause}")

    def _report(self, watch: Callable[[int], object]) -> None:
        if not self._is_explosive:
            overgrown = sum(number < _TRIAL_SOUPS for number in self._tally.overgrown[:_TRIAL_SOUPS])
            if overgrown >= _FEW and 4 * overgrown >= min(self._soups, _TRIAL_SOUPS):
                self._is_explosive = True
                self._warn(
                    f"{self._job.rule} is explosive: {overgrown} of the first {min(self.done, _TRIAL_SOUPS)} "
                    f"soups grew past {abbreviated(self._job.budget.max_population)} cells, "
                    "and such soups add no objects"
                )
        if self._checkpoint is not None and self._checkpoint.is_due:
            self._checkpoint.save(self._exact_tally())
        watch(self.done)

    def _save(self) -> None:
        if self._checkpoint is not None:
            self._checkpoint.save(self._exact_tally())

    def _exact_tally(self) -> Tally:
        self._tally = with_exact_lifespans(self._tally, self._job, self._share)
        return self._tally

    def _result(self) -> SearchResult:
        tally, rule = self._exact_tally(), self._job.rule
        objects = commonest_first(tally.objects)
        return SearchResult(
            rule=rule,
            seed=self._job.seed,
            symmetry=self._job.symmetry,
            soups=tally.soups,
            objects=objects,
            names=common_names(objects, rule),
            samples={code: tally.samples[code] for code in objects},
            longest=tally.longest,
            unsettled=tally.unsettled,
            overgrown=tally.overgrown,
            explosive=self._is_explosive,
        )


def _check(job: Job, soups: int) -> None:
    if soups < 0:
        raise ArgumentError("the number of soups cannot be negative")
    if soups > _MAX_SOUPS:
        raise LimitError(f"a search can have at most {_MAX_SOUPS:,} soups")
    if job.symmetry is not None:
        check_soup(job.seed, job.symmetry)
    if job.rule.grid is not None:
        raise RuleError(
            f"a search needs the unbounded plane, where spaceships escape, not the grid {job.rule.grid}"
        )
    job.budget.check(job.rule, "search")

"""What a worker does in a soup search: take the censuses of consecutive soups, and add them up."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from time import perf_counter
from typing import TypeVar

import attrs

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import MemoryLimitError
from hashlife._support.machine import default_memory_cap
from hashlife.analysis.census._budget import Budget
from hashlife.analysis.census._census import CensusRun
from hashlife.analysis.census._quick import quick_census
from hashlife.engine import Engine
from hashlife.rules import Rule
from hashlife.soups._soup import make_soup, soup_cells

LONGEST_KEPT = 10
# Soups share little but their ash, so a larger store would only be a slower one.
_WORKING_BYTES = 48 * 2**20

_Answer = TypeVar("_Answer")
_this_thread = threading.local()


@attrs.frozen(kw_only=True)
class Job:
    """Everything that decides what becomes of a soup, given its number."""

    rule: Rule
    seed: str
    budget: Budget
    symmetry: str | None = None


@attrs.frozen(kw_only=True)
class Tally:
    """What a run of consecutive soups left. Adding is associative, so it does not matter how they are cut."""

    soups: int = 0
    objects: Mapping[str, int] = attrs.field(factory=dict)
    samples: Mapping[str, int] = attrs.field(factory=dict)  # the first soup to leave each object
    longest: Mapping[int, int] = attrs.field(factory=dict)  # soup to lifespan
    unsettled: tuple[int, ...] = ()
    overgrown: tuple[int, ...] = ()  # those of the unsettled that passed the largest population

    def followed_by(self, later: "Tally") -> "Tally":
        objects = Counter(self.objects)
        objects.update(later.objects)
        return Tally(
            soups=self.soups + later.soups,
            objects=objects,
            samples={**later.samples, **self.samples},
            longest=_longest_of({**self.longest, **later.longest}),
            unsettled=self.unsettled + later.unsettled,
            overgrown=self.overgrown + later.overgrown,
        )


class _Counter:
    """One thread's way to count the soups of a job. It is kept between batches, for what it has learnt."""

    def __init__(self, job: Job) -> None:
        self.job, self._quick = job, quick_census(job.rule, job.budget)
        self._longest: Mapping[int, int] = {}

    def tally(self, numbers: range, max_bytes: int, cancel: threading.Event | None) -> Tally:
        """The tally of these soups. Its `longest` may leave out soups that ten earlier ones outlive."""
        width, height, cells = soup_cells(self.job.seed, self.job.symmetry, numbers)
        ages = self._quick.take(cells, width, height, numbers, partial(stop_if_set, cancel))
        found = self._quick.take_found()
        in_full = partial(_under_cap, self.job, max_bytes, cancel)
        others = {
            n: in_full(n, CensusRun.result) for n, age in zip(numbers, ages, strict=True) if age is None
        }
        found += [(result.objects, 1, number) for number, result in others.items()]
        objects: Counter[str] = Counter()
        samples: dict[str, int] = {}
        for codes, times, first_soup in found:
            for code, count in codes.items():
                objects[code] += times * count
                samples[code] = min(samples.get(code, first_soup), first_soup)

        # Every search counts from soup 0, so whatever came before these is in the same result.
        lifespans = {number: lifespan for number, lifespan in self._longest.items() if number < numbers.start}
        lifespans |= {number: each.lifespan for number, each in others.items() if each.lifespan is not None}
        self._longest = _longest_of(lifespans)
        for age, number in sorted(
            ((age, n) for n, age in zip(numbers, ages, strict=True) if age), reverse=True
        ):
            if len(self._longest) == LONGEST_KEPT and age < min(self._longest.values()):
                break
            lifespan = in_full(number, partial(CensusRun.lifespan, settled_by=age))
            self._longest = _longest_of({**self._longest, number: lifespan})

        unsettled = tuple(number for number, result in others.items() if not result.settled)
        return Tally(
            soups=len(numbers),
            objects=objects,
            samples=samples,
            longest={number: lifespan for number, lifespan in self._longest.items() if number in numbers},
            unsettled=unsettled,
            overgrown=tuple(n for n in unsettled if others[n].population > self.job.budget.max_population),
        )


def run_batch(
    job: Job, numbers: range, max_bytes: int | None, cancel: threading.Event | None = None
) -> tuple[Tally, float]:
    """The tally of these soups, and the seconds that it took."""
    began = perf_counter()
    counter = vars(_this_thread).pop("counter", None)  # one that is interrupted is not used again
    if counter is None or counter.job != job:
        counter = _Counter(job)
    tally = counter.tally(numbers, max_bytes or default_memory_cap(), cancel)
    _this_thread.counter = counter
    return tally, perf_counter() - began


def _longest_of(lifespans: Mapping[int, int]) -> dict[int, int]:
    """The longest-lived of these soups, in order. A tie goes to the earlier soup."""
    return dict(sorted(lifespans.items(), key=lambda life: (-life[1], life[0]))[:LONGEST_KEPT])


def _under_cap(
    job: Job, max_bytes: int, cancel: threading.Event | None, number: int, ask: Callable[[CensusRun], _Answer]
) -> _Answer:
    """What the general census of one soup answers.

    A soup that does not fit is an error, never "unsettled": the result must not depend on the memory.
    """
    for cap in sorted({min(_WORKING_BYTES, max_bytes), max_bytes}):
        try:
            soup = make_soup(job.rule, job.seed, number, _engine(cap), symmetry=job.symmetry)
            return ask(CensusRun(soup, job.budget, None, cancel))
        except MemoryLimitError:
            continue
    raise MemoryLimitError(
        f"soup {number} does not fit in a worker's {max_bytes >> 20:,} MiB: use more memory or fewer workers"
    )


def _engine(max_bytes: int) -> Engine:
    """This thread's engine.

    It is kept between batches, since its pages are mapped already and it knows the common ash.
    """
    if getattr(_this_thread, "max_bytes", None) != max_bytes:
        _this_thread.engine, _this_thread.max_bytes = Engine(max_bytes=max_bytes, threads=1), max_bytes
    engine: Engine = _this_thread.engine
    return engine

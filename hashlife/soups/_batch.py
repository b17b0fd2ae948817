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
    contenders: Mapping[int, tuple[int, int]] = attrs.field(factory=dict)
    """Other soups that may be among the longest-lived, with the least and most that each lifespan can be."""
    unsettled: tuple[int, ...] = ()
    overgrown: tuple[int, ...] = ()  # those of the unsettled that passed the largest population

    def followed_by(self, later: "Tally") -> "Tally":
        objects = Counter(self.objects)
        objects.update(later.objects)
        longest = _longest_of({**self.longest, **later.longest})
        return Tally(
            soups=self.soups + later.soups,
            objects=objects,
            samples={**later.samples, **self.samples},
            longest=longest,
            contenders=_still_contending({**self.contenders, **later.contenders}, longest),
            unsettled=self.unsettled + later.unsettled,
            overgrown=self.overgrown + later.overgrown,
        )


def run_batch(
    job: Job, numbers: range, max_bytes: int | None, cancel: threading.Event | None = None
) -> tuple[Tally, float]:
    """The tally of these soups, and the seconds that it took."""
    began, max_bytes = perf_counter(), max_bytes or default_memory_cap()
    contenders, found = _quickly(job, numbers, cancel)
    others = {
        n: _under_cap(job, max_bytes, cancel, n, CensusRun.result) for n in numbers if n not in contenders
    }
    objects: Counter[str] = Counter()
    samples: dict[str, int] = {}
    for codes, times, first_soup in found + [
        (result.objects, 1, number) for number, result in others.items()
    ]:
        for code, count in codes.items():
            objects[code] += times * count
            samples[code] = min(samples.get(code, first_soup), first_soup)
    longest = _longest_of({n: result.lifespan for n, result in others.items() if result.lifespan is not None})
    unsettled = tuple(number for number, result in others.items() if not result.settled)
    tally = Tally(
        soups=len(numbers),
        objects=objects,
        samples=samples,
        longest=longest,
        contenders=_still_contending(contenders, longest),
        unsettled=unsettled,
        overgrown=tuple(
            number for number in unsettled if others[number].population > job.budget.max_population
        ),
    )
    return tally, perf_counter() - began


def with_exact_lifespans(tally: Tally, job: Job, max_bytes: int | None) -> Tally:
    """The tally with no contenders. Each exact lifespan costs as much as a hundred soups."""
    longest, max_bytes = tally.longest, max_bytes or default_memory_cap()
    for number, (_, most) in sorted(tally.contenders.items(), key=lambda item: -item[1][1]):
        if len(longest) < LONGEST_KEPT or most >= min(longest.values()):
            lifespan = _under_cap(job, max_bytes, None, number, partial(CensusRun.lifespan, settled_by=most))
            longest = _longest_of({**longest, number: lifespan})
    vars(_this_thread).clear()  # this is the caller's thread, which has no more use for an engine
    return attrs.evolve(tally, longest=longest, contenders={})


def _quickly(
    job: Job, numbers: range, cancel: threading.Event | None
) -> tuple[dict[int, tuple[int, int]], list[tuple[Mapping[str, int], int, int]]]:
    """The bounds on the lifespan of each soup that the quick census takes, and what it found in them.

    A thread keeps its quick census between batches, for the shapes that it knows, unless it is cut short.
    """
    from hashlife.analysis.census._quick import quick_census  # `hashlife --help` loads this module

    last_job, quick = vars(_this_thread).pop("quick", (None, None))
    if job != last_job:
        quick = quick_census(job.rule, job.budget)
    width, height, cells = soup_cells(job.seed, job.symmetry, numbers)
    lifespans = quick.take(cells, width, height, numbers, partial(stop_if_set, cancel))
    found = quick.take_found()
    _this_thread.quick = job, quick
    return {number: bounds for number, bounds in zip(numbers, lifespans, strict=True) if bounds}, found


def _longest_of(lifespans: Mapping[int, int]) -> dict[int, int]:
    """The longest-lived of these soups, in order. A tie goes to the earlier soup."""
    return dict(sorted(lifespans.items(), key=lambda life: (-life[1], life[0]))[:LONGEST_KEPT])


def _still_contending(
    contenders: Mapping[int, tuple[int, int]], longest: Mapping[int, int]
) -> dict[int, tuple[int, int]]:
    """The contenders, but for those that ten others are sure to outlive."""
    leaders = _longest_of({**longest, **{number: least for number, (least, _) in contenders.items()}})
    to_beat = min(leaders.values()) if len(leaders) == LONGEST_KEPT else 0
    return {number: bounds for number, bounds in contenders.items() if bounds[1] >= to_beat}


def _under_cap(
    job: Job,
    max_bytes: int,
    cancel: threading.Event | None,
    number: int,
    ask: Callable[[CensusRun], _Answer],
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

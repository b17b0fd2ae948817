"""What a worker does in a soup search: take the censuses of consecutive soups, and add them up."""

import threading
from collections import Counter
from collections.abc import Mapping
from time import perf_counter

import attrs

from hashlife._support.errors import MemoryLimitError
from hashlife._support.machine import default_memory_cap
from hashlife.analysis.census._budget import Budget
from hashlife.analysis.census._census import Census, CensusRun
from hashlife.engine import Engine
from hashlife.rules import Rule
from hashlife.soups._soup import make_soup

LONGEST_KEPT = 10
# Soups share little but their ash, so a larger store would only be a slower one.
_WORKING_BYTES = 48 * 2**20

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
        lives = sorted({**self.longest, **later.longest}.items(), key=lambda life: (-life[1], life[0]))
        return Tally(
            soups=self.soups + later.soups,
            objects=objects,
            samples={**later.samples, **self.samples},
            longest=dict(lives[:LONGEST_KEPT]),
            unsettled=self.unsettled + later.unsettled,
            overgrown=self.overgrown + later.overgrown,
        )


def run_batch(
    job: Job, numbers: range, max_bytes: int | None, cancel: threading.Event | None = None
) -> tuple[Tally, float]:
    """The tally of these soups, and the seconds that it took."""
    began, tally = perf_counter(), Tally()
    max_bytes = max_bytes or default_memory_cap()
    for number in numbers:
        result = _census_under_cap(job, number, max_bytes, cancel)
        if result.lifespan is None:
            overgrown = (number,) if result.population > job.budget.max_population else ()
            one = Tally(soups=1, unsettled=(number,), overgrown=overgrown)
        else:
            samples = dict.fromkeys(result.objects, number)
            one = Tally(soups=1, objects=result.objects, samples=samples, longest={number: result.lifespan})
        tally = tally.followed_by(one)
    return tally, perf_counter() - began


def _census_under_cap(job: Job, number: int, max_bytes: int, cancel: threading.Event | None) -> Census:
    """The census of one soup.

    A soup that does not fit is an error, never "unsettled": the result must not depend on the memory.
    """
    for cap in sorted({min(_WORKING_BYTES, max_bytes), max_bytes}):
        try:
            soup = make_soup(job.rule, job.seed, number, _engine(cap), symmetry=job.symmetry)
            return CensusRun(soup, job.budget, None, cancel).result()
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

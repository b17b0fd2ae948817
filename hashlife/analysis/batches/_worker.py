"""What a worker process does with a batch of patterns."""

import functools
import pickle
import threading
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple, TypeVar

from hashlife._bridge import on_engine
from hashlife._support.errors import Cancelled, HashlifeError
from hashlife._support.text import cause_of
from hashlife.engine import Engine
from hashlife.pattern import Pattern

Answer = TypeVar("Answer")
Question = Callable[[Pattern, threading.Event], Answer]
"""It is given a pattern and an event to pass on as `cancel`. It and its answers must be fit to pickle."""

_BATCH_SECONDS = 0.05
_GIVE_UP_SECONDS = 0.25


class Failure(NamedTuple):
    """What stands in place of an answer."""

    cause: str


class _EventWithDeadline(threading.Event):
    """An event that is set when another is, or at a given time."""

    def __init__(self, dismissed: threading.Event, deadline: float) -> None:
        super().__init__()
        self._dismissed, self._deadline = dismissed, deadline

    def is_set(self) -> bool:
        return self._dismissed.is_set() or monotonic() > self._deadline


def answer_some(
    question: Question[Answer], pickles: list[bytes], max_bytes: int, dismissed: threading.Event
) -> list[Answer | Failure]:
    """The answers for the first pattern, and for as many more as take little time.

    A slow pattern is given up unless it is the first, so that it does not hold back the answers before it.
    """
    began = monotonic()
    timed = _EventWithDeadline(dismissed, began + _GIVE_UP_SECONDS)
    answers: list[Answer | Failure] = []
    for data in pickles:
        try:
            pattern = on_engine(pickle.loads(data), _engine(max_bytes))
            answers.append(question(pattern, timed if answers else dismissed))
        except Cancelled:
            break
        except Exception as error:
            answers.append(failure_of(error))
        if monotonic() > began + _BATCH_SECONDS:
            break
    return answers


def failure_of(error: Exception) -> Failure:
    is_foreseen = isinstance(error, HashlifeError | MemoryError)
    return Failure(cause_of(error) if is_foreseen else f"{type(error).__name__}: {cause_of(error)}")


@functools.cache
def _engine(max_bytes: int) -> Engine:
    """This process's engine, which is kept between batches for the objects that it knows."""
    return Engine(max_bytes=max_bytes, threads=1)

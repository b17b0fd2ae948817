"""Sharing patterns out among worker processes, and giving their answers in the order of the patterns."""

import heapq
import pickle
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import Generic, TypeVar

from hashlife._support.errors import HashlifeError
from hashlife._support.machine import default_memory_cap
from hashlife._support.workers import divide_memory, local_workers
from hashlife.analysis.batches._worker import Answer, Failure, Question, answer_some, failure_of
from hashlife.core.store.store import MIN_BYTES
from hashlife.pattern import Pattern

_Label = TypeVar("_Label")
_Batch = list[tuple[int, bytes]]  # each pattern's number, and its pickle

_LARGEST_BATCH = 256
_MOST_AHEAD = 2**14  # patterns read beyond the first that has no answer yet
_MOST_BYTES_AHEAD = 2**26
_WORKING_BYTES = 2**26  # the least that a worker's engine is given unasked
_POLL_SECONDS = 0.05
_DEATH = Failure("the process that worked on it died: the system may be short of memory")


def ask_of_each(
    question: Question[Answer],
    patterns: Iterable[tuple[_Label, Pattern | Failure] | None],
    *,
    workers: int | None = None,
    max_bytes: int | None = None,
) -> Generator[tuple[_Label, Answer | Failure], None, None]:
    """The answer for each pattern with its label, in order, as soon as it is known.

    Patterns are taken only a little ahead of the answers. None among them means that the next has not come
    yet. `max_bytes` is shared among the workers' engines. Close the generator to stop the workers.
    """
    workers, share = divide_memory(workers, max_bytes, MIN_BYTES)
    share = share or max(default_memory_cap() // workers, _WORKING_BYTES)
    queue: _Queue[_Label, Answer] = _Queue(iter(patterns))
    queue.read_ahead(workers)
    if queue.is_all_read:
        workers = max(queue.waiting, 1)  # a short file needs few
    while not queue.is_finished:
        try:
            with local_workers(workers, answer_some) as submit:
                yield from queue.answers(lambda pickles: submit(question, pickles, share), workers)
        except BrokenExecutor:
            queue.take_back()
    queue.raise_any_error()


class _Queue(Generic[_Label, Answer]):
    """The patterns that have been read and whose answers have not been given, by their numbers."""

    def __init__(self, patterns: Iterator[tuple[_Label, Pattern | Failure] | None]) -> None:
        self._patterns = patterns
        self.is_all_read = False
        self._awaits_input = False
        self._error: Exception | None = None
        self._given = self._bytes = 0
        self._labels: dict[int, _Label] = {}
        self._waiting: _Batch = []  # a heap
        self._running: dict[Future[list[Answer | Failure]], _Batch] = {}
        self._answers: dict[int, Answer | Failure] = {}
        self._batch_size = 1
        self._last_suspect = -1  # up to this one, a pattern may have killed a worker

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def is_finished(self) -> bool:
        return self.is_all_read and not self._labels

    def read_ahead(self, wanted: int) -> None:
        """Read until so many patterns are waiting. An error in the file itself waits for earlier answers."""
        while not self.is_all_read and self.waiting < wanted:
            if len(self._labels) >= _MOST_AHEAD or (self._waiting and self._bytes >= _MOST_BYTES_AHEAD):
                return
            try:
                labelled = next(self._patterns)
            except StopIteration:
                self.is_all_read = True
            except HashlifeError as error:
                self.is_all_read, self._error = True, error
            else:
                self._awaits_input = labelled is None
                if labelled is None:
                    return
                self._add(*labelled)

    def raise_any_error(self) -> None:
        if self._error is not None:
            raise self._error

    def _add(self, label: _Label, pattern: Pattern | Failure) -> None:
        number = self._given + len(self._labels)
        self._labels[number] = label
        if isinstance(pattern, Failure):
            self._answers[number] = pattern
            return
        try:
            data = pickle.dumps(pattern)
        except (HashlifeError, MemoryError) as error:
            self._answers[number] = failure_of(error)
        else:
            self._bytes += len(data)
            heapq.heappush(self._waiting, (number, data))

    def answers(
        self, submit: Callable[[list[bytes]], Future[list[Answer | Failure]]], workers: int
    ) -> Iterator[tuple[_Label, Answer | Failure]]:
        """The answers that are still to be given. Raises BrokenExecutor if a worker dies."""
        while not self.is_finished:
            self._share_out(submit, workers)
            while self._given in self._answers:
                self._given += 1
                yield self._labels.pop(self._given - 1), self._answers.pop(self._given - 1)
            if self._running:
                for future in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    self._take(future)
            elif self._awaits_input:
                time.sleep(_POLL_SECONDS)

    def _share_out(
        self, submit: Callable[[list[bytes]], Future[list[Answer | Failure]]], workers: int
    ) -> None:
        """Give each worker a batch. Suspects go one at a time, so that a death shows which is to blame."""
        while len(self._running) < (1 if self._is_suspicious else workers):
            self.read_ahead(self._batch_size)
            size = 1 if self._is_suspicious else self._batch_size
            batch = heapq.nsmallest(size, self._waiting)
            if not batch:
                return
            self._running[submit([data for _, data in batch])] = batch
            for _ in batch:
                heapq.heappop(self._waiting)
        self.read_ahead(workers * self._batch_size)

    @property
    def _is_suspicious(self) -> bool:
        return self._given <= self._last_suspect

    def _take(self, future: Future[list[Answer | Failure]]) -> None:
        answers, batch = future.result(), self._running.pop(future)
        for (number, data), answer in zip(batch, answers, strict=False):
            self._answers[number] = answer
            self._bytes -= len(data)
        for left in batch[len(answers) :]:
            heapq.heappush(self._waiting, left)
        self._batch_size = min(2 * len(answers), _LARGEST_BATCH) or 1

    def take_back(self) -> None:
        """Take back the batches of a pool in which a worker has died."""
        lost = sorted(each for batch in self._running.values() for each in batch)
        self._running.clear()
        if len(lost) == 1 and self._is_suspicious:
            number, data = lost.pop()
            self._answers[number] = _DEATH
            self._bytes -= len(data)
        for each in lost:
            heapq.heappush(self._waiting, each)
            self._last_suspect = max(self._last_suspect, each[0])

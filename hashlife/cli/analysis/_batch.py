"""`--all`: a line for each pattern in a file that holds many."""

import functools
import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from hashlife._support.errors import FormatError, HashlifeError
from hashlife._support.text import printable
from hashlife.cli._opening import each_in, origin_of
from hashlife.cli._options import workers_option
from hashlife.cli._output import print_json
from hashlife.cli._progress import entry_counter, warn
from hashlife.engine import Engine
from hashlife.formats._reading import Found, Listed, Unread
from hashlife.pattern import Pattern

if TYPE_CHECKING:
    from hashlife.analysis.batches._worker import Failure

Answer = dict[str, Any] | str
"""The keys of a line of JSON, or the words of a line of text."""


class _Entry(NamedTuple):
    """Which pattern a line is about."""

    number: int | None
    """As `split` counts, so an entry that cannot be read has none."""
    member: str | None
    line: int | None
    name: str | None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.member, f"line {self.line}" if self.line else None]))
        return printable(f"{place} ({self.name})" if self.name else place)


class Batch(NamedTuple):
    """The request for a line about each pattern."""

    workers: int | None

    def print_answers(
        self,
        source: str,
        rule: str | None,
        question: Callable[[Pattern, threading.Event], Answer],
        *,
        marks: bool,
        as_json: bool,
        max_bytes: int | None = None,
    ) -> None:
        """Print a line for each entry, and then raise if any was an error."""
        # One pattern should not wait for multiprocessing.
        from hashlife.analysis.batches._asking import ask_of_each
        from hashlife.analysis.batches._worker import Failure

        engine = Engine(threads=1)
        question(Pattern(engine=engine), threading.Event())  # so a bad budget is refused only once
        entries = _entries(each_in(source, rule, engine, marks=marks))
        lines = errors = 0
        answers = ask_of_each(question, entries, workers=self.workers, max_bytes=max_bytes)
        with entry_counter() as count, closing(answers):
            for entry, answer in answers:
                lines += 1
                count(lines)
                if isinstance(answer, Failure):
                    errors += 1
                    _print(entry, {"error": answer.cause} if as_json else f"error: {answer.cause}")
                else:
                    _print(entry, answer)
        if errors:
            raise HashlifeError(f"{errors:,} of {lines:,} entries had an error")
        if not lines:
            raise FormatError(f"{origin_of(source)}: no pattern could be read")


def _entries(each: Iterator[Found | None]) -> Iterator[tuple[_Entry, "Pattern | Failure"] | None]:
    from hashlife.analysis.batches._worker import Failure

    numbers = itertools.count(1)
    for found in each:
        if isinstance(found, Listed):
            yield _Entry(next(numbers), found.member, found.line, found.pattern.name or None), found.pattern
        elif isinstance(found, Unread):
            cause = found.cause.removeprefix(f"line {found.line}: ")
            yield _Entry(None, found.member, found.line, None), Failure(cause)
        elif found is None:
            yield None
        else:
            warn(found)


def _print(entry: _Entry, answer: Answer) -> None:
    if isinstance(answer, str):
        click.echo(f"{entry}: {printable(answer)}")
    else:
        print_json({"entry": entry._asdict(), **answer})


def batch_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options --all and --workers, which reach the command as `batch`. That is None without --all."""

    @click.option(
        "--all", "is_batch", is_flag=True, help="Print a line for each pattern in a file that holds many."
    )
    @workers_option
    @functools.wraps(command)
    def with_batch(*, is_batch: bool, workers: int | None, **others: Any) -> None:
        if workers is not None and not is_batch:
            raise click.UsageError("--workers needs --all")
        command(batch=Batch(workers) if is_batch else None, **others)

    return with_batch

"""`--checkpoint FILE`: a long run that can be stopped or killed, and taken up again.

A checkpoint is gzipped macrocell, so any Life program opens it. Its one comment says which job it is from.
"""

import hashlib
import os
import re
from collections.abc import Callable
from time import monotonic

import click

from hashlife._support.atomic import check_writable, write_atomically
from hashlife._support.errors import FileError, FormatError, HashlifeError
from hashlife._support.numbers import abbreviated
from hashlife._support.signals import terminate_like_interrupt
from hashlife._support.text import printable
from hashlife.formats._api import dumps, load
from hashlife.pattern import Pattern, _as_step
from hashlife.runs._strides import advance_in_strides

_VERSION = 1
_LABEL = re.compile(r"hashlife run checkpoint ([0-9]{1,9}) ([0-9a-f]+)")
_MAX_SHARE_SAVING = 0.1


class Checkpoint:
    """The run of `start` for `generations`, resumed from `path` if that exists."""

    def __init__(self, start: Pattern, generations: int, path: str, interval_seconds: float) -> None:
        self._start, self._goal = start, start.generation + _as_step(generations)
        self._path, self._job = path, _job(start, generations)
        self._saved = _resume(path, self._job, start, self._goal) if os.path.lexists(path) else None
        check_writable(path)
        self._latest = start if self._saved is None else self._saved
        self._interval_seconds, self._due = interval_seconds, monotonic() + interval_seconds
        self.failure: FileError | None = None
        """Why the file is out of date, if it is. The run goes on regardless."""

    def finish(self, progress: Callable[[float], None] | None) -> Pattern:
        """Run to the end, saving at intervals, at the end, and when stopped."""

        def report(generation: int) -> None:
            if progress is not None:
                progress((generation - self._start.generation) / (self._goal - self._start.generation))

        with terminate_like_interrupt():
            try:
                advance_in_strides(
                    self._latest, self._goal, min(self._interval_seconds, 2), self._keep, report
                )
            finally:
                self._bring_up_to_date()
        return self._latest

    def _keep(self, pattern: Pattern) -> None:
        self._latest = pattern
        if (began := monotonic()) >= self._due:
            self._bring_up_to_date()
            self._due = monotonic() + max(self._interval_seconds, (monotonic() - began) / _MAX_SHARE_SAVING)

    def _bring_up_to_date(self) -> None:
        if self._latest is self._saved:
            return
        try:
            _save(self._latest, self._path, self._job)
            self._saved, self.failure = self._latest, None
        except FileError as error:
            if self.failure is None:
                click.echo(
                    f"hashlife: warning: the checkpoint is out of date: {printable(str(error))}", err=True
                )
            self.failure = error


def _job(start: Pattern, generations: int) -> str:
    """Stored checkpoints hold this, so it must never change for a job: a test pins it."""
    heading = f"{start.rule} {start.generation:x} {generations:x}\n"
    return hashlib.sha256(heading.encode() + start._pack()).hexdigest()


def _save(pattern: Pattern, path: str, job: str) -> None:
    import gzip

    labelled = pattern.replace(name="", author="", comments=[f"hashlife run checkpoint {_VERSION} {job}"])
    write_atomically(path, gzip.compress(dumps(labelled, "mc").encode(), compresslevel=1))


def _resume(path: str, job: str, start: Pattern, goal: int) -> Pattern:
    advice = "it was left as it is; name another file, or delete it to start afresh"
    try:
        saved = load(os.path.join(os.curdir, path), engine=start.engine)  # noqa: PTH118 (never a bundled name)
    except FormatError as error:
        raise FileError(f"not a checkpoint: {error}; {advice}") from None
    label = _LABEL.fullmatch("".join(saved.comments))
    if label is None:
        raise FileError(f"{path} is a pattern, not a checkpoint; {advice}")
    if int(label[1]) > _VERSION:
        raise FileError(f"{path} is a checkpoint from a later release of hashlife; {advice}")
    if label[2] != job or saved.rule != start.rule or not start.generation <= saved.generation <= goal:
        raise HashlifeError(
            f"{path} is the checkpoint of another job (another pattern, rule or -g), "
            f"at generation {abbreviated(saved.generation)}; {advice}"
        )
    return saved.replace(name=start.name, author=start.author, comments=start.comments)

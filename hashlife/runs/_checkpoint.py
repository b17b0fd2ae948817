"""A long run that can be stopped or killed, and taken up again from its checkpoint.

The file is gzipped macrocell, or RLE where only that can hold the cells, so any Life program opens it. Its
one comment says which job it is from. It embeds any rule file, so the run outlasts that file.
"""

import gzip
import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from operator import attrgetter
from time import perf_counter

from hashlife._bridge import packed
from hashlife._support.errors import FileError, FormatError, HashlifeError, MemoryLimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.progress import Progress, Stages, part_of
from hashlife._support.text import cause_of, printable
from hashlife.engine import Engine, checked_generations
from hashlife.formats._reading import Reading, read_file
from hashlife.formats._registry import encode_pattern
from hashlife.pattern import Pattern
from hashlife.rules import RulePlace, RuleText, is_found, key_of, place_of
from hashlife.runs._owning import owning
from hashlife.runs._periodic_saving import REFUSAL_ADVICE, Checkpoint, Warn
from hashlife.runs._run import Outcome
from hashlife.runs._saving import WHOLE_FORMATS
from hashlife.runs._strides import advance_in_strides

_VERSION = 1
_LABEL = re.compile(r"hashlife run checkpoint ([0-9]{1,9}) ([0-9a-f]+)")
_MAX_STRIDE_SECONDS = 2  # about the most work that being stopped loses


def run_checkpointed(
    start: Pattern,
    generations: int,
    path: str,
    interval_seconds: float,
    stages: Stages,
    warn: Warn,
    deliver: Callable[[Outcome], Outcome] = lambda outcome: outcome,
) -> Outcome:
    """The outcome of a run that resumes from `path` if that exists.

    It is saved there at intervals, at the end, and on any way out. If that fails the run goes on, and the
    outcome says why. A file that is not this job's checkpoint is an error, and is left alone.

    The outcome goes through `deliver` before the last save, which might use up the disk or the memory.
    """
    with owning(path, warn):
        run = _Run(start, checked_generations(generations), path, interval_seconds, warn)
        try:
            with stages("HashLife") as progress:
                began = perf_counter()
                outcome = Outcome(run.finish(progress), perf_counter() - began)
            outcome = deliver(outcome)
        finally:
            run.save()
    return outcome._replace(failure=outcome.failure or run.checkpoint.failure)


def rule_place(path: str) -> RulePlace:
    """The rule file that a checkpoint embeds. It gives way to any other, so that an edit is noticed."""
    held = cache(lambda: place_of(_read(path, Engine()).pattern.rule, path))

    def read(file_name: str) -> RuleText | None:
        name = file_name.removesuffix(".rule")
        return None if name == file_name or is_found(name) else held().read(file_name)

    return RulePlace("the checkpoint", read)


class _Run:
    """A run with its checkpoint, and the latest pattern that it has reached."""

    def __init__(
        self, start: Pattern, generations: int, path: str, interval_seconds: float, warn: Warn
    ) -> None:
        self._start, self._generations, self._goal = start, generations, start.generation + generations
        self._stride_seconds, self._warn = min(interval_seconds, _MAX_STRIDE_SECONDS), warn
        job = cache(partial(_job, start, generations))  # it takes as much memory as a save, and may fail too
        saved = _resume(path, job(), start, self._goal) if os.path.lexists(path) else None
        self._latest: Pattern | None = start if saved is None else saved
        self.checkpoint = Checkpoint(
            path,
            lambda pattern: _encode(pattern, job()),
            attrgetter("generation"),
            saved,
            interval_seconds,
            warn,
        )

    def finish(self, progress: Progress) -> Pattern:
        """The pattern at the last generation."""
        assert self._latest is not None
        remaining = self._goal - self._latest.generation
        rest = part_of(progress, self._generations - remaining, remaining, self._generations)
        with suppress(MemoryLimitError):
            advance_in_strides(self._latest, remaining, self._stride_seconds, self._keep, rest)
            return self._latest
        # Strides hold one more pattern under the cap than a single step does.
        self.save()
        self._warn(
            "the memory cap leaves no room for checkpoints, so the run starts again without them; "
            "with a higher cap it would resume"
        )
        self._latest = None
        self._latest = self._start.advance(self._generations, progress=progress)
        return self._latest

    def save(self) -> None:
        if self._latest is not None:
            self.checkpoint.save(self._latest)

    def _keep(self, pattern: Pattern) -> None:
        self._latest = pattern
        if pattern.generation < self._goal and self.checkpoint.is_due:
            self.checkpoint.save(pattern)


def _job(start: Pattern, generations: int) -> str:
    """The hash that names a job. Stored checkpoints hold it, so it must never change."""
    heading = f"{key_of(start.rule)} {start.generation:x} {generations:x}\n"
    return hashlib.sha256(heading.encode() + packed(start)).hexdigest()


def _encode(pattern: Pattern, job: str) -> bytes:
    labelled = pattern.replace(name="", author="", comments=[f"hashlife run checkpoint {_VERSION} {job}"])
    causes = []
    for format in WHOLE_FORMATS:
        try:
            return gzip.compress(encode_pattern(labelled, format, stands_alone=True), compresslevel=1)
        except (HashlifeError, MemoryError) as error:
            causes.append(cause_of(error))
    raise FileError(causes[0])


def _read(path: str, engine: Engine) -> Reading:
    source = os.path.join(os.curdir, path)  # noqa: PTH118 (never a bundled name)
    try:
        # A rule file that happens to be beside it must not stand in for a built-in rule.
        return read_file(source, marks=True, engine=engine, looks_beside=False)
    except FormatError as error:
        raise FileError(f"not a checkpoint: {error}; {REFUSAL_ADVICE}") from None


def _resume(path: str, job: str, start: Pattern, goal: int) -> Pattern:
    saved, left_out = _read(path, start.engine)
    label, name = _LABEL.fullmatch("".join(saved.comments)), printable(path)
    if label is None:
        raise FileError(f"{name} is a pattern, not a checkpoint; {REFUSAL_ADVICE}")
    if int(label[1]) > _VERSION:
        raise FileError(f"{name} is a checkpoint from a later release of hashlife; {REFUSAL_ADVICE}")
    if left_out:
        raise FileError(f"{name} is a damaged checkpoint ({left_out[0]}); {REFUSAL_ADVICE}")
    if saved.rule != start.rule and str(saved.rule) == str(start.rule):
        raise HashlifeError(
            f"{name} is the checkpoint of a run under another version of the rule {start.rule}, whose file "
            f"has changed since; {REFUSAL_ADVICE}"
        )
    if label[2] != job or saved.rule != start.rule or not start.generation <= saved.generation <= goal:
        raise HashlifeError(
            f"{name} is the checkpoint of another job (another pattern, rule or -g), "
            f"at generation {abbreviated(saved.generation)}; {REFUSAL_ADVICE}"
        )
    return saved.replace(name=start.name, author=start.author, comments=start.comments)

"""A long run that can be stopped or killed, and taken up again from its checkpoint.

The file is gzipped macrocell, so any Life program opens it. Its one comment says which job it is from.
"""

import gzip
import hashlib
import os
import re
from functools import partial
from time import perf_counter

from hashlife._bridge import packed
from hashlife._support.atomic import check_writable
from hashlife._support.errors import FileError, FormatError, HashlifeError
from hashlife._support.numbers import abbreviated
from hashlife._support.progress import Stages, part_of
from hashlife.engine import checked_generations
from hashlife.formats._api import dumps
from hashlife.formats._registry import decode_pattern
from hashlife.formats._sources import read_source
from hashlife.pattern import Pattern
from hashlife.rules import key_of, transition_of
from hashlife.runs._periodic_saving import REFUSAL_ADVICE, Checkpoint, Warn
from hashlife.runs._run import Outcome
from hashlife.runs._strides import advance_in_strides

_VERSION = 1
_LABEL = re.compile(r"hashlife run checkpoint ([0-9]{1,9}) ([0-9a-f]+)")
_MAX_STRIDE_SECONDS = 2  # about the most work that being stopped loses


def run_checkpointed(
    start: Pattern, generations: int, path: str, interval_seconds: float, stages: Stages, warn: Warn
) -> Outcome:
    """The outcome of a run that resumes from `path` if that exists.

    It is saved there at intervals, at the end, and on any way out. If that fails the run goes on, and the
    outcome says why. A file that is not this job's checkpoint is an error, and is left alone.
    """
    goal, job = start.generation + checked_generations(generations), _job(start, generations)
    saved = _resume(path, job, start, goal) if os.path.lexists(path) else None
    check_writable(path)
    checkpoint = Checkpoint(path, partial(_encode, job=job), saved, interval_seconds, warn)
    latest = start if saved is None else saved
    remaining = goal - latest.generation

    def keep(pattern: Pattern) -> None:
        nonlocal latest
        latest = pattern
        checkpoint.save_if_due(pattern)

    with stages("HashLife") as progress:
        began, progress = perf_counter(), part_of(progress, generations - remaining, remaining, generations)
        try:
            advance_in_strides(latest, remaining, min(interval_seconds, _MAX_STRIDE_SECONDS), keep, progress)
        finally:
            checkpoint.save(latest)
        return Outcome(latest, perf_counter() - began, checkpoint.failure)


def _job(start: Pattern, generations: int) -> str:
    """The hash that names a job. Stored checkpoints hold it, so it must never change."""
    heading = f"{key_of(start.rule)} {start.generation:x} {generations:x}\n"
    return hashlib.sha256(heading.encode() + packed(start)).hexdigest()


def _encode(pattern: Pattern, job: str) -> bytes:
    labelled = pattern.replace(name="", author="", comments=[f"hashlife run checkpoint {_VERSION} {job}"])
    return gzip.compress(dumps(labelled, "mc").encode(), compresslevel=1)


def _resume(path: str, job: str, start: Pattern, goal: int) -> Pattern:
    source = os.path.join(os.curdir, path)  # noqa: PTH118 (never a bundled name)
    # The file holds only the rule's name. Where that may have changed its meaning, the job is the proof.
    rule = None if transition_of(start.rule).is_fixed_by_name else start.rule
    try:
        saved = decode_pattern(read_source(source), origin=source, rule=rule, engine=start.engine)
    except FormatError as error:
        raise FileError(f"not a checkpoint: {error}; {REFUSAL_ADVICE}") from None
    label = _LABEL.fullmatch("".join(saved.comments))
    if label is None:
        raise FileError(f"{path} is a pattern, not a checkpoint; {REFUSAL_ADVICE}")
    if int(label[1]) > _VERSION:
        raise FileError(f"{path} is a checkpoint from a later release of hashlife; {REFUSAL_ADVICE}")
    if label[2] != job or saved.rule != start.rule or not start.generation <= saved.generation <= goal:
        raise HashlifeError(
            f"{path} is the checkpoint of another job (another pattern, rule or -g), "
            f"at generation {abbreviated(saved.generation)}; {REFUSAL_ADVICE}"
        )
    return saved.replace(name=start.name, author=start.author, comments=start.comments)

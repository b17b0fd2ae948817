"""`--checkpoint FILE`: a long run that can be stopped or killed, and taken up again.

A checkpoint is gzipped macrocell, so any Life program opens it. Its one comment says which job it is from.
"""

import hashlib
import os
import re
from collections.abc import Callable
from time import monotonic

from hashlife._errors import FileError, FormatError, HashlifeError
from hashlife._numbers import abbreviated
from hashlife.cli._signals import terminate_like_interrupt
from hashlife.cli._strides import advance_in_strides
from hashlife.formats import dumps, load
from hashlife.formats._atomic import check_writable, write_atomically
from hashlife.pattern import Pattern, _as_step

_VERSION = 1
_LABEL = re.compile(r"hashlife run checkpoint ([0-9]{1,9}) ([0-9a-f]+)")
_MAX_SHARE_SAVING = 0.1


def advance_with_checkpoint(
    start: Pattern,
    generations: int,
    path: str,
    interval_seconds: float,
    progress: Callable[[float], None] | None,
) -> Pattern:
    """Resume from `path` if it exists, and keep it up to date: at intervals, at the end, and when stopped."""
    job, goal = _job(start, generations), start.generation + _as_step(generations)
    pattern = _resume(path, job, start, goal) if os.path.lexists(path) else start
    check_writable(path)
    saved_generation = -1 if pattern is start else pattern.generation
    due = monotonic() + interval_seconds

    def report(generation: int) -> None:
        if progress is not None:
            progress((generation - start.generation) / generations)

    with terminate_like_interrupt():
        try:
            for pattern in advance_in_strides(pattern, goal, min(interval_seconds, 2.0), report):  # noqa: B020
                if (began := monotonic()) >= due:
                    _save(pattern, path, job)
                    saved_generation = pattern.generation
                    due = monotonic() + max(interval_seconds, (monotonic() - began) / _MAX_SHARE_SAVING)
        finally:
            if pattern.generation != saved_generation:
                _save(pattern, path, job)
    return pattern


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

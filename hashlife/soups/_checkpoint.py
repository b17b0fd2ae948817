"""The file that lets a soup search be stopped or killed, and taken up again.

Its first line gives the version and a checksum. The rest is JSON: the job, and the tally of its first soups.

Version 2 adds the job's symmetry, which a reader of version 1 would overlook. A job with no symmetry is
still written as version 1, so that every release can resume it.
"""

import hashlib
import json
import re
from functools import partial
from operator import attrgetter
from pathlib import Path

import attrs

from hashlife._support.errors import FileError
from hashlife._support.files import file_errors
from hashlife._support.numbers import to_decimal
from hashlife._support.text import printable, quoted
from hashlife.rules import key_of
from hashlife.runs._periodic_saving import REFUSAL_ADVICE, Checkpoint, Warn
from hashlife.soups._batch import Job, Tally

_LATEST_VERSION = 2
_HEADING = rb"hashlife search checkpoint ([0-9]{1,9}) (\w+)\r?\n"
_MAX_HEADING_BYTES = 200


def open_checkpoint(
    path: str, job: Job, soups: int, interval_seconds: float, warn: Warn
) -> tuple[Checkpoint[Tally], Tally]:
    """The checkpoint of a search of so many soups, and the tally to go on from.

    A file that cannot be resumed raises FileError, and is left alone. Call it inside `owning`.
    """
    budget = {name: to_decimal(limit) for name, limit in attrs.asdict(job.budget).items()}
    description = {"rule": key_of(job.rule), "seed": job.seed, **budget}
    if job.symmetry is not None:
        description["symmetry"] = job.symmetry
    tally = _read(path, description) if Path(path).exists() else Tally()
    if tally.soups > soups:
        raise _refusal(path, f"already holds {tally.soups:,} soups, more than the {soups:,} asked for")
    encode = partial(_encode, job=description)
    return Checkpoint(path, encode, attrgetter("soups"), tally, interval_seconds, warn), tally


def _encode(tally: Tally, job: dict[str, str]) -> bytes:
    fields = attrs.asdict(tally, recurse=False) | {"longest": list(tally.longest.items())}
    contenders = fields.pop("contenders")
    assert not contenders, "a checkpoint holds only exact lifespans"
    body = json.dumps({"job": job, "tally": fields}, sort_keys=True).encode()
    version = 2 if "symmetry" in job else 1
    heading = f"hashlife search checkpoint {version} {hashlib.sha256(body).hexdigest()}\n"
    return heading.encode() + body + b"\n"


def _read(path: str, job: dict[str, str]) -> Tally:
    body = b""
    with file_errors("read", path), Path(path).open("rb") as stream:
        if heading := re.fullmatch(_HEADING, stream.readline(_MAX_HEADING_BYTES)):
            body = stream.read().strip()
    if heading is None:
        raise _refusal(path, "is not the checkpoint of a search")
    if int(heading[1]) > _LATEST_VERSION:
        raise _refusal(path, "is a checkpoint from a later release of hashlife")
    if heading[2].decode() != hashlib.sha256(body).hexdigest():
        raise _refusal(path, "is a damaged checkpoint")
    stored = json.loads(body)
    for name in job | stored["job"]:
        if (theirs := stored["job"].get(name)) != (ours := job.get(name)):
            raise _refusal(path, f"is the checkpoint of another search, {_difference(name, theirs, ours)}")
    fields = stored["tally"]
    return Tally(
        soups=fields["soups"],
        objects=fields["objects"],
        samples=fields["samples"],
        longest=dict(fields["longest"]),
        unsettled=tuple(fields["unsettled"]),
        overgrown=tuple(fields["overgrown"]),
    )


def _difference(name: str, theirs: str | None, ours: str | None) -> str:
    """How the checkpoint's job differs from ours in one part, which either may lack."""
    held = f"no {name}" if theirs is None else f"{name} {quoted(theirs)}"
    return f"with {held}, not {'without one' if ours is None else quoted(ours)}"


def _refusal(path: str, cause: str) -> FileError:
    return FileError(f"{printable(path)} {cause}; {REFUSAL_ADVICE}")

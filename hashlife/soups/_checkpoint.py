"""The file that lets a soup search be stopped or killed, and taken up again.

Its first line gives the version and a checksum. The rest is JSON: the job, and the tally of its first soups.
"""

import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import attrs

from hashlife._support.atomic import check_writable, write_atomically
from hashlife._support.errors import FileError
from hashlife._support.numbers import to_decimal
from hashlife._support.text import printable, quoted
from hashlife.formats._sources import file_errors
from hashlife.soups._batch import Job, Tally

_VERSION = 1
_HEADING = rb"hashlife search checkpoint ([0-9]{1,9}) (\w+)\r?\n"
_MAX_HEADING_BYTES = 200
_MAX_SHARE_SAVING = 0.1


class Checkpoint:
    """`saved` is what the file holds. A file that cannot be resumed raises FileError, and is left alone."""

    def __init__(
        self, path: str, job: Job, soups: int, interval_seconds: float, warn: Callable[[str], object]
    ) -> None:
        self._path, self._warn = path, warn
        self._job = {
            name: to_decimal(value) if isinstance(value, int) else str(value)
            for name, value in attrs.asdict(job, recurse=False).items()
        }
        check_writable(path)
        self.saved = self._read() if Path(path).exists() else Tally()
        if self.saved.soups > soups:
            raise self._refusal(
                f"already holds {self.saved.soups:,} soups, more than the {soups:,} asked for"
            )
        self._interval_seconds, self._due = interval_seconds, monotonic() + interval_seconds
        self._is_failing = False

    def save_if_due(self, tally: Tally) -> None:
        if (began := monotonic()) >= self._due:
            self.save(tally)
            self._due = monotonic() + max(self._interval_seconds, (monotonic() - began) / _MAX_SHARE_SAVING)

    def save(self, tally: Tally) -> None:
        """A full disk is only a warning: stopping would lose the work that could not be saved."""
        if tally is self.saved:
            return
        fields = attrs.asdict(tally, recurse=False) | {"longest": list(tally.longest.items())}
        body = json.dumps({"job": self._job, "tally": fields}, sort_keys=True).encode()
        heading = f"hashlife search checkpoint {_VERSION} {hashlib.sha256(body).hexdigest()}\n"
        try:
            write_atomically(self._path, heading.encode() + body + b"\n")
            self.saved, self._is_failing = tally, False
        except FileError as error:
            if not self._is_failing:
                self._warn(f"the checkpoint is out of date: {error}")
            self._is_failing = True

    def _read(self) -> Tally:
        heading, body = None, b""
        if Path(self._path).is_file():  # reading a pipe might never end
            with file_errors("read", self._path), Path(self._path).open("rb") as stream:
                if heading := re.fullmatch(_HEADING, stream.readline(_MAX_HEADING_BYTES)):
                    body = stream.read().strip()
        if heading is None:
            raise self._refusal("is not the checkpoint of a search")
        if int(heading[1]) > _VERSION:
            raise self._refusal("is a checkpoint from a later release of hashlife")
        if heading[2].decode() != hashlib.sha256(body).hexdigest():
            raise self._refusal("is a damaged checkpoint")
        stored = json.loads(body)
        for name, ours in self._job.items():
            if (theirs := stored["job"][name]) != ours:
                raise self._refusal(
                    f"is the checkpoint of another search, with {name} {quoted(theirs)}, not {quoted(ours)}"
                )
        fields = stored["tally"]
        return Tally(
            soups=fields["soups"],
            objects=fields["objects"],
            samples=fields["samples"],
            longest=dict(fields["longest"]),
            unsettled=tuple(fields["unsettled"]),
            overgrown=tuple(fields["overgrown"]),
        )

    def _refusal(self, cause: str) -> FileError:
        advice = "it was left as it is; name another file, or delete it to start afresh"
        return FileError(f"{printable(self._path)} {cause}; {advice}")

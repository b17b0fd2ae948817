"""Keeping a checkpoint to one run or search at a time.

The lock is on an empty file beside the checkpoint, which is itself replaced at every save. The system drops a
lock when its process ends, however it ends, so none is ever stale.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hashlife._support.atomic import check_writable, hidden_beside, remove_drafts
from hashlife._support.errors import FileError
from hashlife._support.text import cause_of, printable
from hashlife.runs._periodic_saving import REFUSAL_ADVICE, Warn


@contextmanager
def owning(path: str, warn: Warn) -> Iterator[None]:
    """A context in which no other run or search can have this checkpoint.

    Raises FileError if one has it already, or if it cannot be written.
    """
    check_writable(path)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():  # reading a pipe might never end
        raise FileError(f"{printable(path)} is a pipe or a device, not a checkpoint; {REFUSAL_ADVICE}")
    lock = FileLock(hidden_beside(str(target), ".lock"), blocking=False, fallback_to_soft=False)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except Timeout:
            raise FileError(
                f"{printable(path)} is in use by another run or search; wait for that, or name another file"
            ) from None
        except OSError as error:  # some network drives have no locks
            warn(f"{printable(path)} cannot be locked, so start nothing else on it: {cause_of(error)}")
        else:
            # The file goes before the lock, or it might be the next owner's. On Windows, filelock deletes it.
            if sys.platform != "win32":
                stack.callback(_remove, Path(lock.lock_file))
            remove_drafts(str(target))
        yield


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()

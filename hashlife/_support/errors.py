"""Every error that bad input or a limit can cause, and the one warning."""


class HashlifeError(Exception):
    """The base of every error that bad input, a limit or cancelling can cause.

    Most are also the matching built-in error, so `except ValueError` catches a `RuleError` too. An argument
    of the wrong type raises a plain `TypeError`.
    """


class RuleError(HashlifeError, ValueError):
    """A rule is misspelt, cannot be found, is not supported, or does not suit the pattern or operation."""


class FormatError(HashlifeError, ValueError):
    """A text or a file is not a pattern, or the chosen format cannot hold the pattern."""


class ArgumentError(HashlifeError, ValueError):
    """An argument has a value that makes no sense, such as a negative number of generations."""


class LimitError(HashlifeError, ValueError):
    """A request is beyond one of the stated limits, such as the size of a file or of a picture."""


# The built-in comes first, or tblib, which Dask brings, cannot unpickle it.
class MemoryLimitError(MemoryError, HashlifeError):
    """The work does not fit under the engine's memory cap. Existing patterns stay usable."""


class FileError(HashlifeError, OSError):
    """A file cannot be read or written. If it does not exist, the error is also a `FileNotFoundError`."""


class MissingFileError(FileError, FileNotFoundError):
    """A `FileError` that `except FileNotFoundError` catches too."""


class MissingExtraError(HashlifeError, ImportError):
    """An optional dependency is not installed."""


class FrontendError(HashlifeError, RuntimeError):
    """A frontend, such as the window or the terminal viewer, is missing or cannot start."""


class Cancelled(HashlifeError):  # noqa: N818
    """The event that was given as `cancel` was set before the work was done."""


class HashlifeWarning(UserWarning):
    """Something in a file was left out of what was loaded, such as a second pattern or cells off the grid."""


def out_of_memory() -> MemoryLimitError:
    """The error for memory that the system refuses, although it would be under the cap."""
    return MemoryLimitError("the system has no more memory to give")

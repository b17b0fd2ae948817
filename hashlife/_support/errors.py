"""Every error that bad input or a limit can cause, and the one warning."""


class HashlifeError(Exception):
    """The base of all errors that this package raises on purpose."""


class RuleError(HashlifeError, ValueError):
    """A rule is misspelt, is not supported, or does not suit the operation."""


class FormatError(HashlifeError, ValueError):
    """Text or a file is not a pattern, or a format cannot hold a pattern."""


class ArgumentError(HashlifeError, ValueError):
    """A number, name or other argument makes no sense."""


class LimitError(HashlifeError, ValueError):
    """A request is beyond one of the stated limits."""


# The built-in comes first, or tblib, which Dask brings, cannot unpickle it.
class MemoryLimitError(MemoryError, HashlifeError):
    """The work does not fit under the engine's memory cap. Existing patterns stay usable."""


class FileError(HashlifeError, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A `FileError` that `except FileNotFoundError` catches too."""


class MissingExtraError(HashlifeError, ImportError):
    """An optional dependency is not installed."""


class FrontendError(HashlifeError, RuntimeError):
    """A frontend is missing or cannot start."""


class Cancelled(HashlifeError):  # noqa: N818
    """The caller's `cancel` event was set before the work was done."""


class HashlifeWarning(UserWarning):
    """Something in a file was left out of the pattern that was loaded."""


def out_of_memory() -> MemoryLimitError:
    return MemoryLimitError("the system has no more memory to give")

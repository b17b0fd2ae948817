"""The pattern that a result is about, which a notebook shows beside it."""

from typing import TypeVar

from hashlife.pattern import Pattern


class HasSubject:
    """A result that may remember its pattern.

    The pattern is not one of the result's fields, so those stay plain data and a pickle stays small.
    """

    __slots__ = ("_subject",)


_Result = TypeVar("_Result", bound=HasSubject)


def about(pattern: Pattern, result: _Result) -> _Result:
    """The result, which now remembers the pattern."""
    object.__setattr__(result, "_subject", pattern)
    return result


def subject_of(result: HasSubject) -> Pattern | None:
    """The pattern, unless the result was unpickled or made by hand."""
    return getattr(result, "_subject", None)

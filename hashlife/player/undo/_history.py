"""Moments, and the lists of them that undo and redo go through."""

from collections import deque
from typing import Any, Self

import attrs

from hashlife.pattern import Pattern

_MAX_UNDO_STEPS = 500
_MAX_KEYFRAMES = 256
_MAX_SAMPLES = 256

Selections = tuple[Any, Any]
"""The selection before an edit and after it, in the editor's own form."""


@attrs.define(eq=False)
class Document:
    """One opening of a pattern, which all the moments that follow from it share."""

    path: str = ""
    """The file that it was last saved to, or else opened from."""
    title: str = ""
    """What to call it, if not by the pattern's name."""
    has_borrowed_name: bool = False
    """Whether the pattern came with no name, and so has its file's."""
    partly_read_file: str = ""
    """The file that it was opened from, by its real path, while it holds something that was left out."""


@attrs.define(eq=False)
class Content:
    """The keyframes as an edit left them, or as a file gave them. This is what a recovery file holds."""

    keyframes: tuple[Pattern, ...]
    files: set[str] = attrs.Factory(set)
    """Those of the user's files that hold it. With none, it is unsaved."""
    saves_under_way: int = 0


@attrs.frozen(eq=False, kw_only=True)
class Moment:
    """A pattern on show, and how it came to be.

    The `keyframes` are the start and each generation that was edited, in order. Some may lie after `pattern`.
    However a generation is reached, it is worked out from the last keyframe that is not after it.
    """

    pattern: Pattern
    keyframes: tuple[Pattern, ...]
    document: Document = attrs.Factory(Document)
    content: Content | None = None
    selections: Selections | None = None
    """Given if this moment came of an edit that may have changed the selection."""
    furthest: int = 0
    """The highest generation that has been shown."""
    samples: tuple[tuple[int, int], ...] = ()
    """The latest (generation, population) pairs, for the graph."""

    @classmethod
    def opening(cls, *keyframes: Pattern) -> Self:
        """The first moment of a new document, which shows the last of its keyframes."""
        return cls(pattern=keyframes[-1], keyframes=keyframes).showing(keyframes[-1])

    @property
    def name(self) -> str:
        return self.document.title or self.pattern.name

    @property
    def unsaved(self) -> Content | None:
        """The content, unless one of the user's files holds it."""
        return None if self.content and self.content.files else self.content

    @property
    def shows_last_edit(self) -> bool:
        """Whether `pattern` follows from the last edit, so that saving it saves that edit."""
        return self.keyframes[-1].generation <= self.pattern.generation

    def keyframes_until(self, generation: int) -> tuple[Pattern, ...]:
        if self.keyframes[-1].generation <= generation:
            return self.keyframes
        return tuple(keyframe for keyframe in self.keyframes if keyframe.generation <= generation)

    def showing(self, pattern: Pattern) -> Self:
        """The moment after a move to another generation."""
        earlier = [sample for sample in self.samples if sample[0] < pattern.generation]
        return attrs.evolve(
            self,
            pattern=pattern,
            selections=None,
            furthest=max(self.furthest, pattern.generation),
            samples=(*earlier, (pattern.generation, pattern.population))[-_MAX_SAMPLES:],
        )

    def edited(self, pattern: Pattern) -> Self:
        """The moment after an edit. An edit makes a new future, so the keyframes of the old one go."""
        keyframes = (*self.keyframes_until(pattern.generation - 1), pattern)[-_MAX_KEYFRAMES:]
        return attrs.evolve(self.showing(pattern), keyframes=keyframes, content=Content(keyframes))


class History:
    """The moments that undo goes back to, and those that redo goes on to. The nearest is last in each."""

    def __init__(self) -> None:
        self.past: deque[Moment] = deque(maxlen=_MAX_UNDO_STEPS)
        self.future: deque[Moment] = deque()

    def record(self, moment: Moment) -> None:
        self.past.append(moment)
        self.future.clear()

    def undo(self, present: Moment) -> Moment:
        self.future.append(present)
        return self.past.pop()

    def redo(self, present: Moment) -> Moment:
        self.past.append(present)
        return self.future.pop()

    def drop_half(self) -> bool:
        """Whether there were any moments. The half of them that are furthest from the present are dropped."""
        had_any = bool(self.past or self.future)
        for moments in (self.past, self.future):
            for _ in range((len(moments) + 1) // 2):
                moments.popleft()
        return had_any

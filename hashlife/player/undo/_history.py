"""Moments, and the lists of them that undo and redo go through."""

from collections import deque
from typing import Self

import attrs

from hashlife.pattern import Pattern

MAX_UNDO_STEPS = 500
_MAX_KEYFRAMES = 256
_MAX_SAMPLES = 256


@attrs.define(eq=False)
class Document:
    """One opening of a pattern, which all the moments that follow from it share."""

    path: str = ""
    saved: "Draft | None" = None


@attrs.define(eq=False)
class Draft:
    """The keyframes as an edit left them. This is what a recovery file holds."""

    keyframes: tuple[Pattern, ...]


@attrs.frozen(eq=False, kw_only=True)
class Moment:
    """A pattern on show, and how it came to be.

    Life cannot run backwards, so an earlier generation is worked out again from a keyframe. The `keyframes`
    are the start and each generation that was edited, in order. Some may lie after `pattern`.
    """

    pattern: Pattern
    keyframes: tuple[Pattern, ...]
    document: Document = attrs.Factory(Document)
    draft: Draft | None = None
    furthest: int = 0
    samples: tuple[tuple[int, int], ...] = ()

    @classmethod
    def opening(cls, *keyframes: Pattern) -> Self:
        return cls(pattern=keyframes[-1], keyframes=keyframes).showing(keyframes[-1], keyframes)

    @property
    def unsaved(self) -> Draft | None:
        return None if self.draft is self.document.saved else self.draft

    @property
    def shows_last_edit(self) -> bool:
        """Whether `pattern` follows from the last edit, so that saving it saves that edit."""
        return (
            self.draft is not None
            and self.keyframes_until(self.pattern.generation)[-1] is self.draft.keyframes[-1]
        )

    def keyframes_until(self, generation: int) -> tuple[Pattern, ...]:
        if self.keyframes[-1].generation <= generation:
            return self.keyframes
        return tuple(keyframe for keyframe in self.keyframes if keyframe.generation <= generation)

    def showing(self, pattern: Pattern, keyframes: tuple[Pattern, ...]) -> Self:
        earlier = [sample for sample in self.samples if sample[0] < pattern.generation]
        return attrs.evolve(
            self,
            pattern=pattern,
            keyframes=keyframes,
            furthest=max(self.furthest, pattern.generation),
            samples=(*earlier, (pattern.generation, pattern.population))[-_MAX_SAMPLES:],
        )

    def edited(self, pattern: Pattern) -> Self:
        """The moment after an edit. An edit makes a new future, so the keyframes of the old one go."""
        keyframes = (*self.keyframes_until(pattern.generation - 1), pattern)[-_MAX_KEYFRAMES:]
        return attrs.evolve(self.showing(pattern, keyframes), draft=Draft(keyframes))


class History:
    def __init__(self) -> None:
        self.past: deque[Moment] = deque(maxlen=MAX_UNDO_STEPS)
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

    def forget_half(self) -> bool:
        """Whether there were any moments. The half of them that are furthest from the present are dropped."""
        had_any = bool(self.past or self.future)
        for moments in (self.past, self.future):
            for _ in range((len(moments) + 1) // 2):
                moments.popleft()
        return had_any

"""Whether every cell of a pattern has died, and when.

Nothing is ever born among marks or in empty space: under a B0 rule a pattern holds the cells that differ from
the background, and a rule file under which empty space comes alive is refused.
"""

from collections.abc import Callable

from hashlife.pattern import Pattern


def has_died(pattern: Pattern) -> bool:
    """Whether no cells are left, apart from the marks of History and Super."""
    return not pattern.without_marks()


def first_dead(alive: Pattern, dead: Pattern, advance: Callable[[Pattern, int], Pattern]) -> Pattern:
    """The first generation with no live cells, after `alive` and up to `dead`, which follows from it.

    The stride doubles from 1 before it halves, so an early death in a step of 2^1000 is found at once.
    """
    stride = 1
    while (gap := dead.generation - alive.generation) > 1:
        between = advance(alive, min(stride, gap // 2))
        if has_died(between):
            dead = between
        else:
            alive, stride = between, 2 * stride
    return dead

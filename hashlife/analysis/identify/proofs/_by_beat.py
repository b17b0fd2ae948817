"""Choosing the laps and the proofs to try, once a count of cells has been seen to keep a beat."""

from math import lcm

from hashlife.analysis._effort import Effort
from hashlife.analysis.identify._findings import Body, Finding, Settled, Steady
from hashlife.analysis.identify.proofs._forecast import prove
from hashlife.analysis.identify.proofs._slow_gun import prove_slow_gun
from hashlife.analysis.recurrence._signs import move_between
from hashlife.analysis.recurrence._torus import is_on_torus, move_round_torus
from hashlife.pattern import Pattern
from hashlife.rules import transition_of


def prove_by_beat(now: Pattern, beat: int, max_leap: int, effort: Effort) -> Finding | None:
    """What can be proved of a pattern with this beat, by looking at most `max_leap` generations ahead."""
    # A count of cells is blind to a part that comes back turned or flipped, as a glider or blinker does.
    laps = sorted({lcm(beat, 4), lcm(2 * beat, 4), 4 * beat, lcm(4 * beat, 3)})
    if is_on_torus(now):
        return next(
            filter(None, (prove_recurrence(now, effort.advance(now, lap), effort) for lap in laps)), None
        )
    # A forecast needs range 1 and no special places, and only a rule with logic is sure to have both.
    if now.rule.grid is not None or transition_of(now.rule).logic(0) is None:
        return None
    for lap in laps:
        # Leaping a few laps gives every stream a whole segment for the forecast to copy.
        if finding := prove(effort.advance(now, 2 * lap), lap, max_leap - 2 * lap, effort):
            return finding
    return None


def prove_lap(path: list[Pattern], effort: Effort) -> Finding | None:
    """What is proved if the time from the first of these generations to the last is a lap."""
    return prove_recurrence(path[0], path[-1], effort) or prove_slow_gun(path, effort)


def recurrence_of_any(earlier: tuple[Pattern, ...], now: Pattern) -> Settled | None:
    """The finding, if boxes show that a pattern has only moved since one of these generations of it."""
    for before in earlier:
        if (move := move_between(before, now)) is not None:
            return _recurrence(before, now.generation, move)
    return None


def prove_recurrence(before: Pattern, after: Pattern, effort: Effort) -> Settled | None:
    """The finding, if a pattern has only moved since an earlier generation of it."""
    move = move_between(before, after)
    if move is None and is_on_torus(before):  # boxes say nothing of a pattern that lies across an edge
        move = move_round_torus(before, after, effort)
    return None if move is None else _recurrence(before, after.generation, move)


def _recurrence(before: Pattern, generation: int, move: tuple[int, int]) -> Settled:
    """The finding that by this later generation a pattern has only moved, by so much."""
    lap = steady_lap = generation - before.generation
    if (grid := before.rule.grid) and is_on_torus(before):
        # As many laps as the torus has cells bring any move back to where it began.
        steady_lap *= (grid.width or 1) * (grid.height or 1)
    return Settled((Body(before, lap, move),), generation, Steady(generation, steady_lap))

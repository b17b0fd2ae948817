"""How far a pass has come, as the frames of its leading thread show between two slices."""

import cython
from cython.cimports.hashlife.core.recursion.plan import STILL
from cython.cimports.hashlife.core.recursion.recursion import (
    FIRST_HALF,
    OPENING,
    SECOND_HALF,
    WAITING,
    Frame,
    Recursion,
)
from cython.cimports.libc.stdint import uint64_t


def time_done(lead: Recursion) -> cython.double:
    """About what fraction of the pass is done. Halves that move count alike, and so do their squares."""
    done: cython.double = 0
    share: cython.double = 1
    level: cython.int
    for level in range(lead.top_level - 1, lead.level - 1, -1):
        frame: cython.pointer[Frame] = lead.frames + level
        if frame.stage == OPENING or share < 1e-9:
            break
        if frame.stage == WAITING or lead.pace(level, frame.stage) == STILL:
            return done + share * (frame.stage != FIRST_HALF)
        if lead.pace(level, FIRST_HALF) != STILL and lead.pace(level, SECOND_HALF) != STILL:
            share /= 2
            done += share * (frame.stage == SECOND_HALF)
        if not frame.unknown_count:
            return done + share
        done += share * frame.asked / frame.unknown_count
        share *= cython.cast(cython.double, frame.cursor - frame.asked) / frame.unknown_count
    return done


def generations_done(lead: Recursion) -> uint64_t:
    """About how many generations the lead has taken the whole pattern through, up to 2^56."""
    if lead.highest_answer > 58:
        return cython.cast(uint64_t, 1) << 56
    done: uint64_t = 0
    level: cython.int
    for level in range(min(lead.top_level - 1, 58), lead.level, -1):
        frame: cython.pointer[Frame] = lead.frames + level
        if frame.stage == SECOND_HALF and lead.pace(level, FIRST_HALF) != STILL:
            done += cython.cast(uint64_t, 1) << level - 3
        if frame.stage == WAITING or frame.cursor < frame.unknown_count:
            break
    return done >> lead.plan.circuit.magnification


def split_levels(lead: Recursion, lowest: cython.int) -> cython.int:
    """At how many levels above `lowest` the lead's squares take more than one batch."""
    count: cython.int = 0
    level: cython.int
    for level in range(lead.top_level - 1, lowest, -1):
        frame: cython.pointer[Frame] = lead.frames + level
        if level == lead.level or frame.stage == WAITING:
            break
        count += frame.cursor < frame.unknown_count
    return count

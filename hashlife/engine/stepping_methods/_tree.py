"""HashLife on the open plane. It keeps count of its work, and may find that tiles or streams would pay."""

import math
from functools import partial

from hashlife._support.progress import Progress
from hashlife.core.recursion import threads
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.streams_policy._trial import LOOK_INTERVAL
from hashlife.engine.tiles_policy._entry import offer_between_steps, offer_within_step


class _HandOverError(Exception):
    """A stride is given up, for another method to try. Its memos stay, so it costs little to start again."""


def advance(step: Step) -> tuple[Tree, int]:
    """The tree after one stride, which is the whole step unless the watcher wants trees on the way.

    If streams or tiles are to be tried, it sets the step's `trial` or `tiles_offer` and does no generations.
    """
    history = step.options.history
    try:
        if history.work >= history.next_look:
            _look_between_steps(step)
        if history.work >= history.next_tiles_look:
            _offer_between_steps(step)
        return step.watcher.stride(step.generations, partial(_advance_by, step))
    except _HandOverError:
        return step.tree, 0


def _advance_by(step: Step, generations: int, progress: Progress) -> Tree:
    options, watcher = step.options, step.watcher
    history, headway = options.history, watcher.headway
    step.lookout, work = None, headway.work
    report = partial(_report, step, generations, progress, work, headway.done)
    try:
        tree = threads.advance(
            step.tree, step.circuit(), generations, options.threads, watcher.check, report, headway
        )
    finally:
        history.work += headway.work - work
    if step.shares is not None:
        step.shares.note_stride(headway.work - work, generations)
    history.generations += generations
    history.last_pin = tree.pin
    return tree


def _report(
    step: Step, generations: int, progress: Progress, work_before: int, done_before: int, fraction: float
) -> None:
    """Pass on a stride's progress, and look whether another method is due. A small step never gets here."""
    if progress is not None:
        progress(fraction)
    history, headway = step.options.history, step.watcher.headway
    work, memoised = headway.work - work_before, headway.memoised - done_before
    if work >= max(step.tiles_wait, history.tiles_wait) and step.may_offer_to_tiles:
        step.tiles_offer, step.tiles_wait = (
            offer_within_step(step.tree, work, memoised, generations),
            2 * work,
        )
        if step.tiles_offer:
            raise _HandOverError
    if step.offers_to_changes(work, memoised, are_memoised=True):
        raise _HandOverError
    if work >= LOOK_INTERVAL and _may_try_streams(step):
        if step.lookout is None:
            step.lookout = history.forecast.lookout(
                step.tree, step.generations, history.work, step.last_trial_cost, step.watcher.check
            )
        step.trial = step.lookout.look(work, memoised)
        if step.trial:
            raise _HandOverError


def _look_between_steps(step: Step) -> None:
    history = step.options.history
    history.next_look = history.work + LOOK_INTERVAL
    if _may_try_streams(step):
        step.trial = history.forecast.between_steps(
            step.tree, history.work, history.generations, step.watcher.check
        )
        history.next_look = history.work + history.forecast.interval
        if step.trial:
            raise _HandOverError


def _offer_between_steps(step: Step) -> None:
    history = step.options.history
    work = history.work - history.work_at_tiles_look
    generations = history.generations - history.generations_at_tiles_look
    history.look_for_tiles_after(0)
    if step.may_offer_to_tiles and generations and step.tiles_wait < math.inf:
        step.tiles_offer = offer_between_steps(step.tree, work, generations, step.generations)
        if step.tiles_offer:
            raise _HandOverError


def _may_try_streams(step: Step) -> bool:
    return step.options.method == "auto" and step.can_stream

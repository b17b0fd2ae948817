"""Larger than Life: running sums, on tiles that sleep while nothing new happens near them.

`core/long_range/` has the algorithm. Once the cells recur or have only moved, whole periods are skipped.
"""

from functools import lru_cache

from hashlife.core.long_range.axis import MAX_TRAVEL
from hashlife.core.long_range.circuit import CountingCircuit
from hashlife.core.long_range.stepping import CountingStepper
from hashlife.core.long_range.trees import Layout
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.grid_topology._moving import is_same_when_moved, shifted
from hashlife.rules import Rule, phase_at, transition_of


def advance(step: Step) -> tuple[Tree, int]:
    """The tree at the end of the step."""
    tree, done = step.tree, 0
    while tree and done < step.generations:
        tree, done = _go_on(step, tree, done)
    return tree, step.generations


def _go_on(step: Step, tree: Tree, start: int) -> tuple[Tree, int]:
    """The tree and the generations done when one layout has served: at the end, or after a skip."""
    rule, transition, watcher = step.rule, transition_of(step.rule), step.watcher
    layout = Layout(tree, rule.grid, transition.range, rule.states, watcher.check)
    circuit, phase = _circuit(rule, step.options.kernel), phase_at(rule, step.phase + start)
    run = CountingStepper(layout.tiles, circuit, phase, layout.parity)
    count = min(step.generations - start, MAX_TRAVEL // transition.range)
    try:
        while run.done < count:
            recurrence = run.advance(count - run.done, watcher.check)
            done = start + run.done
            if recurrence and is_same_when_moved(rule, *recurrence[1:]):
                period, right, down = recurrence
                if laps := (step.generations - done) // period:
                    return shifted(layout.tree(), rule.grid, laps * right, laps * down), done + laps * period
            watcher.offer(done, layout.tree)
        return layout.tree(), start + count
    finally:
        layout.close()  # or a traceback would keep their memory
        del run


@lru_cache(maxsize=16)
def _circuit(rule: Rule, kernel: str) -> CountingCircuit:
    transition = transition_of(rule)
    assert transition.counting is not None
    return CountingCircuit(transition.counting, transition.range, kernel)

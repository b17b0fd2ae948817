"""HashLife on the open plane."""

from hashlife._support.progress import Progress
from hashlife.core.recursion import threads
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step


def advance(step: Step) -> tuple[Tree, int]:
    """The tree after one stride, which is the whole step unless the watcher wants trees on the way."""
    circuit, check, headway = step.circuit(), step.watcher.check, step.watcher.headway

    def advance_by(generations: int, progress: Progress) -> Tree:
        return threads.advance(
            step.tree, circuit, generations, step.options.threads, check, progress, headway
        )

    return step.watcher.stride(step.generations, advance_by)

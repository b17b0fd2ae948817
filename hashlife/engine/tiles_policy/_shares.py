"""How the tree and the method `changes` share a step under a diagram. Work is counted in look-ups.

What `changes` will cost is known as soon as it has begun. What the tree will cost is not, since it may be
about to learn the pattern and skip to the end. So the tree always gets a share of the work, and loses the
rest of the step only if it has been the slower.
"""

_NODE = 80  # look-ups, which take as long as working out one node
_FIRST_WAIT = 2**14 * _NODE
_LEAST_RATE = 8  # for each generation, even when nothing changes

# For each unit of the tree's work, `changes` may begin on so many, and go on until it has done twice as many.
_SHARE = 8


class Shares:
    """The work that each has done on one step."""

    def __init__(self) -> None:
        self.is_offered = self.was_given_back = False
        self.memoised = 0
        """The generations that the tree's memos give at once, from where the step is."""
        self._tree_work = self._own_work = 0
        self._stride_nodes = self._stride_generations = 0
        self._tree_rate: int | None = None
        self._wait = _FIRST_WAIT

    def note_stride(self, nodes: int, generations: int) -> None:
        """Hear that the tree has finished a stride, which counts towards its next offer."""
        self._stride_nodes += nodes
        self._stride_generations += generations

    def offer(self, nodes: int, generations: int, remaining: int, *, are_memoised: bool) -> bool:
        """Whether the tree is to hand over, after so much work and time besides the strides it has noted."""
        work, elapsed = (self._stride_nodes + nodes) * _NODE, self._stride_generations + generations
        if work < self._wait or _LEAST_RATE * remaining > _SHARE * (self._tree_work + work):
            return False
        self._tree_work += work
        self._tree_rate = work // max(elapsed - self.memoised, elapsed // 4, 1)
        self._stride_nodes = self._stride_generations = 0
        self.is_offered, self.memoised = True, generations * are_memoised
        return True

    def affords(self, work: int) -> bool:
        """Whether so much work to get started is small beside the tree's."""
        return work <= max(self._tree_work, _FIRST_WAIT)

    def keeps(self, work: int, rate: int, remaining: int) -> bool:
        """Whether `changes` is to go on, after so much more work, at this rate for each generation."""
        self._own_work += work
        total, tree_work = self._own_work + rate * remaining, max(self._tree_work, _FIRST_WAIT)
        self._wait = max(2 * tree_work, total // _SHARE - tree_work)
        return total <= 2 * _SHARE * tree_work and (
            self._tree_rate is None or 3 * rate <= 2 * self._tree_rate
        )

    def give_back(self, done: int) -> None:
        """Hear that the tree has the step again, so many generations on."""
        self._wait = max(self._wait, 2 * self._tree_work)
        self.is_offered, self.was_given_back = False, True
        self.memoised = 0 if done else self.memoised

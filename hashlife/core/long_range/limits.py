"""A rule's ranges of counts, cut down to those that can occur, and paired as the kernel tests them."""

from itertools import zip_longest

from hashlife.rules._counting import Counting


class CountLimits:
    """For each phase, the rows of `Limits` in `job.pxd`. `size` is the bytes that a count needs.

    `least_weight` is the least that a cell's live neighbours must weigh for it to be born.
    """

    def __init__(self, counting: Counting) -> None:
        heaviest = max(*counting.state_weights, 1)
        totals = [heaviest * len(run.xs) * run.weight for run in counting.runs]
        lowest, highest = sum(min(total, 0) for total in totals), sum(max(total, 0) for total in totals)
        never = range(highest + 1, highest + 2)  # which the size must also tell from the others
        self.size = next(size for size in (1, 2, 4) if never.start - lowest < 256**size)

        def possible(ranges: tuple[range, ...]) -> list[range]:
            parts = (range(max(counts.start, lowest), min(counts.stop, highest + 1)) for counts in ranges)
            return [counts for counts in parts if counts] or [never]

        self.phases = [
            [
                (born.start % 2**32, len(born) - 1, stays.start % 2**32, len(stays) - 1)
                for born, stays in zip_longest(possible(birth), possible(survival), fillvalue=never)
            ]
            for birth, survival in counting.outcomes
        ]
        least = min(counts.start for outcome in counting.outcomes for counts in possible(outcome.birth))
        self.least_weight = -(-least // heaviest)

"""How far a census looks before it gives up."""

import attrs

from hashlife._support.errors import ArgumentError, RuleError
from hashlife._support.numbers import as_int
from hashlife.rules import Rule, TableLogic, base_rule, has_marks, transition_of

MAX_GENERATIONS = 100_000
MAX_POPULATION = 100_000
MAX_PERIOD = 1024


def can_tell_objects_apart(rule: Rule) -> bool:
    """Whether the core can trace which cells come from which under this rule."""
    return isinstance(transition_of(rule).logic(0), TableLogic)


@attrs.frozen
class Budget:
    """The three limits, as `census` describes them. A search's checkpoint holds them under these names."""

    max_generations: int = attrs.field(converter=as_int)
    max_population: int = attrs.field(converter=as_int)
    max_period: int = attrs.field(converter=as_int)

    def check(self, rule: Rule, work: str) -> None:
        """Raise unless a census can be taken with this budget under the rule. `work` is for the message."""
        if not can_tell_objects_apart(rule):
            advice = f": use {base_rule(rule)}, which has the same live cells" if has_marks(rule) else ""
            raise RuleError(f"a {work} cannot tell objects apart under the rule {rule}{advice}")
        if min(self.max_generations, self.max_population) < 0:
            raise ArgumentError(f"the budget of a {work} cannot be negative")
        if self.max_period < 1:
            raise ArgumentError("the longest period to look for must be at least 1")

"""History, Super and Investigator: families that add states to any rule of two, as in LifeHistory."""

from hashlife.rules._transition import Transition
from hashlife.rules.families.marked._history import History
from hashlife.rules.families.marked._investigator import Investigator
from hashlife.rules.families.marked._super import Super


def parse_marked(text: str) -> Transition | None:
    """The transition for a base rule and a suffix, or None if the text is not that."""
    return History.parse(text) or Super.parse(text) or Investigator.parse(text)

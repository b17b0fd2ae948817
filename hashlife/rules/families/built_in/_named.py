"""What the built-in rules have in common."""

from hashlife.rules._transition import Transition


class BuiltIn(Transition):
    """A transition that a user's rule file of the same name hides. So its key is not its name."""

    @classmethod
    def parse(cls, text: str) -> None:
        """None, since a name is no notation: `built_in` has its turn after the user's folders."""

    @property
    def key(self) -> str:
        return f"@{self.name}"

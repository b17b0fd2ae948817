"""A text taken apart into its entries and its embedded rules."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from hashlife._support.errors import FormatError
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.guessing._entries import Entry, find_entries
from hashlife.rules import RulePlace


class Text:
    """The entries of a text, and the rules that each of them can name."""

    def __init__(self, text: bytes, lines_above: int = 0) -> None:
        self._lines_above = lines_above
        self._rules = None
        if b"@" in text and b"@RULE" in text:  # the first search is far quicker
            from hashlife.formats.guessing._embedded_rules import EmbeddedRules

            self._rules = EmbeddedRules(text, lines_above)
        self._text = self._rules.rest if self._rules else text

    def entries(self, most: int) -> list[Entry]:
        """At least one entry, starting with the one most likely to be meant."""
        entries = find_entries(self._text, self._lines_above)
        if not self._rules:
            return list(islice(entries, most))
        # A code block that held a rule is empty now.
        if found := list(islice((entry for entry in entries if entry.text.strip()), most)):
            return found
        raise FormatError(
            "this is a rule file, not a pattern: keep it beside a pattern that names it, or give it with "
            "--rule or Rule.load"
        )

    def place_at(self, line: int) -> RulePlace:
        """The embedded rules, as the pattern at this line finds them."""
        if not self._rules:
            return RulePlace("the pattern", lambda _: None)
        return RulePlace(f"the pattern (which embeds {self._rules.names})", partial(self._rules.read, line))

    def choice_at(self, line: int, choice: RuleChoice) -> RuleChoice:
        """The choice for the pattern at this line, which looks first among the embedded rules."""
        return choice.looking_first_in(self.place_at(line)).resolved()

    def unused_rules(self) -> Iterable[str]:
        """A message about the embedded rules that no pattern has asked for, if there are any."""
        return self._rules.left_out() if self._rules else ()

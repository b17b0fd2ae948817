"""A rule file as sections of numbered lines."""

import re
from typing import NamedTuple

from hashlife._support.errors import LimitError, RuleError
from hashlife._support.limits import MAX_RULE_FILE_LINES
from hashlife._support.text import INVISIBLE, printable
from hashlife.rules._places import RuleText

TABLE, TREE, COLORS, NAMES = "@TABLE", "@TREE", "@COLORS", "@NAMES"

# Control characters and invisible ones. A rule that is embedded in a pattern file could not keep them.
_DROPPED = dict.fromkeys([*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0), *map(ord, INVISIBLE)])
_HEADING = r"\n(?:[^\S\n]*+(@TABLE|@TREE|@COLORS|@NAMES)[^\S\n]*+(?:#.*+)?|@.*+)(?!.)"


class Section(NamedTuple):
    """The `body` that follows a heading, which is on line `line` of `origin`."""

    heading: str
    body: str
    origin: str
    line: int

    def lines(self) -> list[tuple[int, str]]:
        """The number and text of each line that has more than blanks and a comment, without those."""
        numbered = enumerate(self.body.split("\n"), self.line)
        return [(number, text) for number, line in numbered if (text := line.partition("#")[0].strip())]

    def place(self, line: int | None = None) -> str:
        """Where a line is, or else the heading, for the start of a message."""
        return f"{printable(self.origin)}, line {max(line or self.line, 1)}"

    def error(self, line: int | None, cause: str) -> RuleError:
        return RuleError(f"{self.place(line)}: {cause}")


def plain_text(text: str) -> str:
    r"""The text with "\n" line ends and no character that cannot be seen."""
    return re.sub(r"\r\r?\n|\r", "\n", text).translate(_DROPPED)


def sections_of(file: RuleText) -> dict[str, Section]:
    """The first section with each heading that means something, in the order of the file."""
    text, line, position = "\n" + plain_text(file.text), file.first_line - 1, 0
    if text.count("\n") > MAX_RULE_FILE_LINES:
        raise LimitError(
            f"{printable(file.origin)}: a rule file can have at most {MAX_RULE_FILE_LINES:,} lines"
        )
    headings = list(re.finditer(_HEADING, text))
    ends = [*(heading.start() for heading in headings), len(text)][1:]
    sections: dict[str, Section] = {}
    for heading, end in zip(headings, ends, strict=True):
        line += text.count("\n", position, heading.end())
        position = heading.end()
        if heading[1]:
            sections.setdefault(heading[1], Section(heading[1], text[position:end], file.origin, line))
    return sections

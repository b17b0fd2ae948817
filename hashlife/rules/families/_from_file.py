"""Rules that a file gives as a table or a tree, with up to 256 states. `files/` reads the sections.

The key is `KEY_MARK` and then, in base64, the file as it would be with only what matters, in one layout: the
name, the table or tree, every colour and the states' names. Keys are stored, so that layout never changes.
"""

from __future__ import annotations

import binascii
import functools
import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife._support.errors import LimitError, RuleError
from hashlife._support.text import printable
from hashlife.rules._logic import DiagramLogic
from hashlife.rules._places import RuleText, safe_name
from hashlife.rules._table import Turn
from hashlife.rules._transition import Transition
from hashlife.rules.diagrams._making import make_diagram
from hashlife.rules.files._appearance import colors_text, names_text, parse_colors, parse_names
from hashlife.rules.files._sections import COLORS, NAMES, TABLE, TREE, Section, plain_text, sections_of
from hashlife.rules.files._table import Table, parse_table
from hashlife.rules.files._tree import Tree, parse_tree

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

KEY_MARK = "@rule1="

_UP_TO_TITLE = r"\A((?>(?![^\S\n]*+@).*+\n)*+)[^\S\n]*+@RULE\b.*+\n?"  # a later @RULE line ends a section
_REMEMBERED_NEIGHBOURHOODS = 2**18


class FromFile(Transition):
    """The transition in a rule file. It takes the colours or names that it lacks from the `shared` file.

    Raises RuleError or LimitError, naming the file and the line.
    """

    def __init__(self, name: str, file: RuleText, shared: RuleText | None = None) -> None:
        own = sections_of(file)
        section = next((section for section in own.values() if section.heading in (TABLE, TREE)), None)
        if section is None:
            raise RuleError(f"{printable(file.origin)}: a rule file needs a line '{TABLE}' or '{TREE}'")
        self._definition = parse_table(section) if section.heading == TABLE else parse_tree(section)
        try:
            self._logic = _diagram(self._definition)
        except LimitError as error:
            raise LimitError(f"{section.place()}: {error}") from None

        self.name, self.states = name, self._definition.states
        sections = (sections_of(shared) if shared else {}) | own
        self.colors = MappingProxyType(parse_colors(sections.get(COLORS), self.states))
        self.state_names = MappingProxyType(parse_names(sections.get(NAMES), self.states))
        self._text = file.text
        self._added = _added_sections(own, sections) if "-" in name else ""

    @classmethod
    def parse(cls, text: str) -> FromFile | None:
        if not text.startswith(KEY_MARK):
            return None
        try:
            content = binascii.a2b_base64(text.removeprefix(KEY_MARK), strict_mode=True).decode()
        except ValueError:
            raise RuleError("it is damaged") from None
        name = content.partition("\n")[0].removeprefix("@RULE ")
        return cls(safe_name(name), RuleText(content, "its text"))

    @functools.cached_property
    def key(self) -> str:
        parts = (
            f"@RULE {self.name}",
            self._definition.text,
            colors_text(self.colors),
            names_text(self.state_names),
        )
        return KEY_MARK + binascii.b2a_base64(("\n".join(parts) + "\n").encode(), newline=False).decode()

    @property
    def is_fixed_by_name(self) -> bool:
        return False

    def whole_text(self) -> str:
        """A rule file that gives this transition by itself, in the author's words if they are known."""
        text = re.sub(_UP_TO_TITLE, r"\1", plain_text(self._text))
        text = re.sub(r"(?m)^([^\S\n]*+)@RULE\b", r"\1@ RULE", text)  # or another rule would start there
        return f"@RULE {self.name}\n{text.rstrip()}\n{self._added}"

    @functools.cached_property
    def symmetries(self) -> Sequence[Turn]:
        from hashlife.rules.diagrams._symmetries import diagram_symmetries
        from hashlife.rules.files._table_diagram import declared_turns

        known = declared_turns(self._definition) if isinstance(self._definition, Table) else []
        return diagram_symmetries(self._logic, known)

    def logic(self, phase: int) -> DiagramLogic:
        return self._logic

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        from hashlife.rules.families._cell_by_cell import cell_by_cell

        definition = self._definition
        cells = definition.cells if isinstance(definition, Tree) else ((0, 0), *definition.ring)
        return cell_by_cell(surrounded, cells, self._new_state)

    @functools.cached_property
    def _new_state(self) -> Callable[[tuple[int, ...]], int]:
        from hashlife.rules.files._matching import state_by_table, state_by_tree

        if isinstance(self._definition, Tree):
            return functools.partial(state_by_tree, self._definition)
        return functools.lru_cache(_REMEMBERED_NEIGHBOURHOODS)(
            functools.partial(state_by_table, self._definition)
        )


def _added_sections(own: Mapping[str, Section], sections: Mapping[str, Section]) -> str:
    """What the shared file gave. A section that it lacks is added empty, so that no other can give it."""
    lacking = [heading for heading in (COLORS, NAMES) if heading not in own]
    bodies = [sections[heading].body.rstrip() if heading in sections else "" for heading in lacking]
    return "".join(f"\n{heading}{body}\n" for heading, body in zip(lacking, bodies, strict=True))


def _diagram(definition: Table | Tree) -> DiagramLogic:
    if isinstance(definition, Table):
        from hashlife.rules.files._table_diagram import table_diagram

        return table_diagram(definition)
    nodes = definition.nodes
    return make_diagram(definition.states, definition.cells, len(nodes) - 1, lambda _, node: nodes[node], int)

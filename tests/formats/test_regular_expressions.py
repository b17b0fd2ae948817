"""The readers' regular expressions match alike on every Python that the project supports."""

import ast
import re
from pathlib import Path

import hashlife


def unsafe_groups(expression):
    """The groups that are repeated possessively without being atomic.

    Before Python 3.11.5, `(?:ab?c)*+` keeps what a failed last round had taken, so it matches all of "aca".
    `(?>ab?c)*+` means the same and is matched rightly. Debian 12 ships Python 3.11.2.
    """
    starts, found = [], []
    for token in re.finditer(r"\\.|\[(?:\\.|[^]\\])*]|\(|\)(?P<repeat>(?:[*+?]|\{[\d,]*})\+)?", expression):
        if token[0] == "(":
            starts.append(token.start())
        elif token[0].startswith(")"):
            group = expression[starts.pop() if starts else 0 : token.end()]
            if token["repeat"] and not group.startswith("(?>"):
                found.append(group)
    return found


def test_an_unsafe_group_is_told_from_a_safe_one():
    assert unsafe_groups(r"(?>a(?:b[)]\)){1,2}+)*+(?:c)*d++") == [r"(?:b[)]\)){1,2}+"]


def test_every_group_that_is_repeated_possessively_is_atomic():
    found = [
        (path.name, group)
        for path in Path(hashlife.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
        for group in unsafe_groups(
            node.value if isinstance(node.value, str) else node.value.decode("latin-1")
        )
    ]
    assert found == []

"""The scripts of docs/recipes.md, for the tests that look further and the benchmarks that time them."""

import doctest
from pathlib import Path

import hashlife

_PAGE = Path(__file__).parent.parent / "docs" / "recipes.md"


class Recipe:
    """The examples under one heading, compiled."""

    def __init__(self, section):
        self._steps = [
            compile(example.source, _PAGE.name, "eval" if example.want else "exec")
            for example in doctest.DocTestParser().get_examples(section)
        ]

    def answers(self, variables=None):
        """The values that the page shows. What the examples assign goes into `variables`."""
        variables = {} if variables is None else variables
        variables["hashlife"] = hashlife
        return [value for step in self._steps if (value := eval(step, variables)) is not None]

    def variables(self):
        self.answers(variables := {})
        return variables


RECIPES = {
    section.partition("\n")[0]: Recipe(section) for section in _PAGE.read_text("utf-8").split("\n## ")[1:]
}

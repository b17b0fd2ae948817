"""How the site shows a signature or a docstring, where the source alone would puzzle a reader."""

import re
from typing import Any

import griffe

_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


class ForReaders(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        """Fence each example, which Markdown would take for a quotation."""
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        """Leave out private arguments, and show the value of a default that is the name of a constant."""
        func.parameters = griffe.Parameters(*(each for each in func.parameters if each.name[0] != "_"))
        for each in func.parameters:
            if isinstance(each.default, griffe.ExprName) and ".core." not in func.path:
                module = griffe.dynamic_import(func.module.path)
                if isinstance(value := getattr(module, each.default.name, None), int | float | str):
                    each.default = repr(value)

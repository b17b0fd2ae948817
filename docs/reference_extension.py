"""How the site's reference shows a signature, where the source alone would puzzle a reader."""

from typing import Any

import griffe


class PlainSignatures(griffe.Extension):
    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        """Leave out private arguments, and show the value of a default that is the name of a constant."""
        func.parameters = griffe.Parameters(*(each for each in func.parameters if each.name[0] != "_"))
        for each in func.parameters:
            if isinstance(each.default, griffe.ExprName):
                module = griffe.dynamic_import(func.module.path)
                if isinstance(value := getattr(module, each.default.name, None), int | float | str):
                    each.default = repr(value)

"""Modules that have moved since a release. Stored pickles name them, so their old names still import."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and those that now have its classes and functions.
_HOMES = {
    "_errors": ["_support.errors"],
    "_rect": ["_support.rect"],
    "analysis._census": ["analysis.census._census", "analysis.census._result"],
    "analysis._find": ["analysis.find._find"],
    "analysis._identify": ["analysis.identify._identify"],
    "analysis._plot": ["_support.errors"],
    "analysis._render": ["export._render"],
    "analysis._search": ["soups._result", "soups._search"],
    "analysis._series": ["analysis.series._sample", "analysis.series._series"],
    "formats._files": ["_support.errors", "formats._sources"],
    "player._camera": ["player.view._camera"],
    "player._commands": ["player.commands._command"],
    "player._parts": ["player.protocols._editor", "player.protocols._picker", "player.protocols._timeline"],
    "player._prompt": ["player.boxes._prompt"],
}


class _Importer:
    """A finder and loader that makes each old module from the public names of its new homes."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        return ModuleSpec(name, self) if package == __package__ and module in _HOMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """None, which asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        for home in _HOMES[module.__name__.partition(".")[2]]:
            contents = vars(import_module(f"{__package__}.{home}"))
            vars(module).update({name: value for name, value in contents.items() if not name.startswith("_")})


def keep_importable() -> None:
    """Let the old names be imported. Python asks here last, so only for a module that it has not found."""
    sys.meta_path.append(_Importer())

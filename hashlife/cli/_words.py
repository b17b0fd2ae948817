"""The kinds of word that a shell can complete. A command gets each as it was typed."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from hashlife.formats._sources import bundled_names

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class _Word(click.ParamType[str]):
    """One of some names, or a path of one kind: "file" or "dir", as click's shell scripts call them."""

    def __init__(self, name: str, path_kind: str, names: Callable[[], Iterable[str]] = tuple) -> None:
        self.name = name
        self._path_kind = path_kind
        self._names = names

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = {name for name in self._names() if name.startswith(incomplete)}
        if not names:
            return [CompletionItem(incomplete, type=self._path_kind)]
        # bash lists files itself only if it is offered nothing else.
        names.update(_paths_beginning(incomplete))
        return [CompletionItem(name) for name in sorted(names)]


def _paths_beginning(start: str) -> list[str]:
    from glob import escape, glob

    return [path for path in glob(f"{escape(start)}*") if path.isprintable()]  # noqa: PTH207


FILE = _Word("file", "file")
FOLDER = _Word("dir", "dir")
PATTERN = _Word("pattern", "file", bundled_names)
RULE = _Word("rule", "file")

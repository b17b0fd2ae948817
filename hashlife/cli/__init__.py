"""The programs `hashlife` and `hashlife-view`. Commands parse, call the library and print."""

from collections.abc import Sequence
from typing import NoReturn

from hashlife.cli._program import execute, load_command, program

__all__ = ["main", "view_main"]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `hashlife`, and exit with its status."""
    execute(program, "hashlife", arguments)


def view_main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `hashlife-view`, and exit with its status."""
    execute(load_command("view"), "hashlife-view", arguments)

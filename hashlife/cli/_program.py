"""The table of commands."""

from collections.abc import Sequence
from importlib import import_module

import click

# Command NAME is the attribute NAME of the module _NAME, imported only when it is used.
_COMMANDS = (
    "run",
    "census",
    "search",
    "bench",
    "identify",
    "find",
    "series",
    "render",
    "split",
    "patterns",
    "frontends",
)


def load_command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"hashlife.cli._{name}"), name)
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup)
@click.version_option(package_name="hashlife-engine")
def program() -> None:
    """Run Conway's Life and its relatives, exactly and very far ahead.

    To watch a pattern in a window, use hashlife-view.
    """


def invoke(command: str, name: str, arguments: Sequence[str] | None) -> int | None:
    """The exit status of a command, run as the program `name`."""
    try:
        status: int | None = load_command(command).main(
            arguments, name, standalone_mode=False, help_option_names=["-h", "--help"]
        )
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    return status

"""The table of commands. Each is imported only when it is used."""

from importlib import import_module

import click

from hashlife import __version__

# Command NAME is the attribute NAME of the module _NAME, in the folder that it is listed under here.
_FOLDERS = {
    "running": ["run", "bench", "render"],
    "analysis": ["identify", "census", "search", "find", "series"],
    "building": [
        "gliders",
        "salvo",
        "rewind",
        "envelope",
        "first-contact",
        "components",
        "canonical",
        "subset",
        "coordinates",
        "convolve",
        "substitute",
    ],
    "files": ["convert", "split"],
    "installed": ["patterns", "frontends", "completion"],
}
COMMANDS = {name: folder for folder, names in _FOLDERS.items() for name in names}


def load_command(name: str) -> click.Command:
    """The command with this name. That of `hashlife-view` is "view"."""
    folder = "running" if name == "view" else COMMANDS[name]
    name = name.replace("-", "_")
    command: click.Command = getattr(import_module(f"hashlife.cli.{folder}._{name}"), name)
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_LazyGroup)
@click.version_option(__version__)
def _hashlife() -> None:
    """Run Conway's Life and its relatives, exactly and very far ahead.

    To watch a pattern in a window, use hashlife-view.
    """


def load_program(name: str) -> click.Command:
    """The command that is the whole of the program "hashlife" or "hashlife-view"."""
    return _hashlife if name == "hashlife" else load_command("view")

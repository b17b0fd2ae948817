"""The commands that plugins add."""

from hashlife._support.text import printable
from hashlife.player._session import Session
from hashlife.player.commands._command import Command, command
from hashlife.player.plugins._finding import Plugin, commands_folder, find_plugins


def plugin_commands() -> list[Command]:
    return [_command_of(plugin) for plugin in find_plugins()]


def _command_of(plugin: Plugin) -> Command:
    def start(session: Session) -> None:
        session.tab.plugin.start(plugin, session.prompt_box)

    # It reads cells only later, but must come after the edits that are waiting their turn.
    return command("Plugins", f"plugin:{plugin.name}", plugin.label, "", plugin.help, start, reads_cells=True)


def _explain(session: Session) -> None:
    folder = printable(str(commands_folder()))
    session.messages.say(f"Each Python file in {folder} with a function command(context) is listed here.")


ABOUT_PLUGINS = command(
    "Plugins", "about_plugins", "Add a command", "", "Where your own scripts go", _explain
)

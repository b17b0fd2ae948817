"""`hashlife completion`."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from hashlife.cli._commands import load_program

_SHELLS = {shell.name: shell for shell in (BashComplete, ZshComplete, FishComplete)}


@click.command()
@click.argument("shell", type=click.Choice(list(_SHELLS)))
def completion(shell: str) -> None:
    """Print the script that lets Tab complete our commands.

    It covers hashlife and hashlife-view. Put the line for your shell in its start-up file.

    \b
      ~/.bashrc                    eval "$(hashlife completion bash)"
      ~/.zshrc, after compinit     eval "$(hashlife completion zsh)"
      ~/.config/fish/config.fish   hashlife completion fish | source
    """
    for name in ("hashlife", "hashlife-view"):
        variable = f"_{name.replace('-', '_').upper()}_COMPLETE"  # the one that click looks for
        click.echo(_SHELLS[shell](load_program(name), {}, name, variable).source())

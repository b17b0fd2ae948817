"""`hashlife-view`: open a pattern in a frontend."""

import click

from hashlife._machine import default_memory_cap
from hashlife.cli._options import COUNT, SIZE, open_pattern
from hashlife.engine import Engine
from hashlife.player import Player
from hashlife.plugins import _play

# A viewer stays open beside other programs, and a running pattern fills whatever cap it is given.
_MODERATE_BYTES = 2 * 2**30


@click.command()
@click.argument("source", metavar="[PATTERN]", default="gosper")
@click.option("-g", "--generations", type=COUNT, default=0, help="Open this far ahead: 1000, 1e12, 2^100.")
@click.option("--rule", metavar="RULE", help="Use this rule instead of the pattern's own, such as B36/S23.")
@click.option("--frontend", metavar="NAME", help="Use this frontend, and fail if it cannot start.")
@click.option(
    "--memory", type=SIZE, help="The engine's memory cap, such as 512M or 4G. By default at most 2G."
)
@click.option("--threads", type=click.IntRange(min=1), metavar="N", help="The most threads to step with.")
@click.version_option(package_name="hashlife-engine")
def view(
    source: str,
    generations: int,
    rule: str | None,
    frontend: str | None,
    memory: int | None,
    threads: int | None,
) -> None:
    """Watch PATTERN in a window. Press H there for the keys.

    PATTERN is a file, a bundled name, or - for standard input; the default is the Gosper gun.
    With no display, a text picture is printed instead.
    """
    if memory is None and default_memory_cap() > _MODERATE_BYTES:
        memory = _MODERATE_BYTES
    pattern = open_pattern(source, rule=rule, engine=Engine(max_bytes=memory, threads=threads))
    player = Player(pattern)
    player.go_to(pattern.generation + generations)
    _play(player, frontend)

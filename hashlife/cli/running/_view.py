"""`hashlife-view`: open a pattern, the picker or a wrapped grid in a frontend."""

import os
import re

import click

from hashlife import __version__
from hashlife._support.machine import default_memory_cap, usable_cores
from hashlife.cli._opening import reading_of
from hashlife.cli._options import COUNT, SIZE, STANDARD_STREAM, method_option, rules_option
from hashlife.cli._progress import warn
from hashlife.cli._words import PATTERN, RULE
from hashlife.cli.running._view_grid import parse_whole, wrapped_grid
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.plugins import frontend_names, play

# A viewer stays open beside other programs, and a running pattern fills whatever cap it is given.
_MODERATE_BYTES = 2 * 2**30


def _frontends_beginning(context: click.Context, option: click.Parameter, start: str) -> list[str]:
    return [name for name in frontend_names() if name.startswith(start)]


# Unknown options are let through because click would take a negative SIZE for one.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", type=PATTERN, metavar="[PATTERN | SIZE ITERATIONS R|L]", nargs=-1)
@click.option("-g", "--generations", type=COUNT, metavar="N", help="Open this far ahead: 1000, 1e12, 2**100.")
@click.option(
    "--rule",
    type=RULE,
    help="Use this rule instead of the pattern's own: B36/S23, WireWorld, or a .rule file.",
)
@rules_option
@click.option(
    "--marks",
    is_flag=True,
    expose_value=False,
    help="Keep the states of History and Super, as is always done here.",
)
@click.option("--seed", metavar="SEED", help="With R: the same seed gives the same random cells.")
@click.option(
    "--frontend",
    metavar="NAME",
    shell_complete=_frontends_beginning,
    help="Use this frontend, and fail if it cannot start.",
)
@click.option(
    "--memory", type=SIZE, help="The engine's memory cap, such as 512M or 4G. By default at most 2G."
)
@click.option(
    "--threads",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most threads to step with. By default, one fewer than there are cores.",
)
@method_option
@click.version_option(__version__)
def view(
    words: tuple[str, ...],
    generations: int | None,
    rule: str | None,
    seed: str | None,
    frontend: str | None,
    memory: int | None,
    threads: int | None,
    method: str,
) -> None:
    """Watch Life in a window, or in the terminal if there is no display. Press H there for the keys.

    \b
    hashlife-view              choose from the bundled patterns
    hashlife-view acorn        open a bundled pattern, a file, or - for standard input
    hashlife-view 100 500 R    run a 100 by 100 wrapped grid of random cells for 500 generations
    hashlife-view 100 500 L    the same, from the Gosper glider gun
    """
    _check_usage(words, generations, rule, seed)
    from hashlife.player import Player  # help and wrong usage need not wait for it

    if memory is None and default_memory_cap() > _MODERATE_BYTES:
        memory = _MODERATE_BYTES
    # One core is left for drawing, which must stay smooth during a jump.
    engine = Engine(max_bytes=memory, threads=threads or max(usable_cores() - 1, 1), method=method)
    if not words:
        play(Player(engine=engine), frontend)
    elif len(words) == 1:
        _play_pattern(words[0], generations or 0, rule, engine, frontend)
    else:
        size = parse_whole("SIZE", words[0], least=1)
        iterations = parse_whole("ITERATIONS", words[1], least=0)
        player = Player(wrapped_grid(size, words[2], rule=rule, seed=seed, engine=engine), stop_at=iterations)
        play(player, frontend)


def _play_pattern(
    source: str, generations: int, rule: str | None, engine: Engine, frontend: str | None
) -> None:
    from hashlife.formats.scanning._zip import SeveralPatternsError
    from hashlife.player._player import Player, player_of

    try:
        reading = reading_of(source, rule, engine, marks=True)
    except SeveralPatternsError:
        if generations or rule or source == STANDARD_STREAM:
            raise  # which says how to name one: the picker could not honour these
        player = Player(Pattern(engine=engine))
        player.open(source)
        player.wait()
        play(player, frontend)
        return
    left_out, player = reading.left_out, player_of(reading, "" if source == STANDARD_STREAM else source)
    del reading  # the player lets go of its first pattern when it needs the memory
    player.go_to(player.pattern.generation + generations)
    first_message = player.message
    play(player, frontend)
    # Any key would have cleared it. So the frontend took none, and may only have printed a frame.
    if player.message == first_message:
        for line in left_out:
            warn(line)


def _check_usage(words: tuple[str, ...], generations: int | None, rule: str | None, seed: str | None) -> None:
    for word in words:
        is_negative = re.match(r"-\.?[0-9]", word)
        if word.startswith("-") and not (word == STANDARD_STREAM or is_negative or os.path.lexists(word)):
            raise click.NoSuchOption(word, ctx=click.get_current_context())
    if len(words) not in (0, 1, 3):
        raise click.UsageError("Give one PATTERN, or SIZE ITERATIONS and R or L, such as 100 500 R.")
    if not words and (generations is not None or rule is not None):
        raise click.UsageError("-g and --rule need a PATTERN, such as gosper.")
    if len(words) == 3 and generations is not None:
        raise click.UsageError("-g goes with a PATTERN: ITERATIONS already says how far to run.")
    if len(words) != 3 and seed is not None:
        raise click.UsageError("--seed goes with SIZE ITERATIONS R.")

"""`hashlife canonical`."""

import click

from hashlife._support.limits import MAX_CANONICAL_GENERATIONS
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import count_option, rule_options
from hashlife.cli._pattern_output import PatternOutput, pattern_output_options
from hashlife.cli._words import PATTERN
from hashlife.rules import phase_at


@click.command()
@click.argument("pattern", type=PATTERN)
@rule_options
@click.option(
    "--any-phase", is_flag=True, help="Give the same for every phase of an oscillator or spaceship."
)
@count_option("--max-generations", MAX_CANONICAL_GENERATIONS, "The longest period, for --any-phase.")
@pattern_output_options
def canonical(
    *,
    pattern: str,
    rule: str | None,
    marks: bool,
    any_phase: bool,
    max_generations: int,
    output: PatternOutput,
) -> None:
    """Turn and move a pattern to its canonical form.

    The text is the same for every place and orientation that the rule allows, so it has no name or comments.
    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife canonical glider --any-phase
    """
    start = open_pattern(pattern, rule=rule, marks=marks)
    output.check_holds(start)
    found = start.canonical(any_phase, max_generations=max_generations)
    output.give(
        found.replace(generation=phase_at(found.rule, found.generation), name="", author="", comments=())
    )

"""What a gun or puffer gives off, as objects."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import move_in, union
from hashlife.analysis.census._budget import can_tell_objects_apart
from hashlife.analysis.census._census import census
from hashlife.analysis.identify._findings import Body, Source
from hashlife.analysis.identify._identification import Emission, direction_text, speed_text
from hashlife.analysis.recurrence._divisors import least_divisor
from hashlife.pattern import Pattern
from hashlife.rules import Rule, phase_at

_CENSUS_GENERATIONS = 256


def emissions_of(source: Source, rule: Rule, effort: Effort) -> tuple[Emission, ...] | None:
    """What a source gives off, the most frequent first, or None if its objects cannot be told apart."""
    if source.output is None or not can_tell_objects_apart(rule):
        return None
    by_body = [list(_emissions(body, source, effort)) for body in source.output]
    if not all(by_body):
        return None
    emissions = chain.from_iterable(by_body)
    return tuple(sorted(emissions, key=lambda each: (-each.count, each.apgcode, each.direction or "")))


def _emissions(body: Body, source: Source, effort: Effort) -> Iterator[Emission]:
    """The kinds of object in a body, which a source gives off once in a lap."""
    counted = census(body.cells, max_generations=_CENSUS_GENERATIONS, max_period=body.lap, cancel=effort)
    by_code = defaultdict(list)
    for part in counted.parts:
        by_code[part.apgcode].append(part.pattern)
    for code, objects in by_code.items():
        yield Emission(
            apgcode=code,
            name=counted.names.get(code),
            count=len(objects) * source.period // source.lap,
            period=_period(Body(union(objects), body.lap, body.move), source, effort),
            direction=direction_text(body.move),
            speed=speed_text(body.lap, body.move),
        )


def _period(objects: Body, source: Source, effort: Effort) -> int:
    """The fewest generations after which the stream of these objects looks the same from the core."""

    def seen_after(age: int) -> Pattern:
        cells = objects.at(objects.cells.generation + age, effort)
        return cells.shift(*(-part * age // source.period for part in source.displacement))

    stream = union(seen_after(laps * source.lap) for laps in range(-2, 3))

    def recurs(age: int) -> bool:
        is_whole_move = move_in(source.displacement, age, source.period) is not None
        return is_whole_move and not phase_at(stream.rule, age) and seen_after(age) <= stream

    return least_divisor(source.period, recurs, effort.check)

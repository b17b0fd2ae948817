"""A census in a notebook."""

from collections.abc import Mapping

from hashlife._support.numbers import abbreviated
from hashlife.notebook._display import display
from hashlife.notebook._objects import object_table
from hashlife.pattern import Pattern


def census_display(
    subject: Pattern | None,
    lifespan: int | None,
    generation: int,
    population: int,
    objects: Mapping[str, int],
    names: Mapping[str, str],
) -> dict[str, str]:
    """The display of a census with these fields, by MIME type."""
    unsettled = f"unsettled at generation {abbreviated(generation)}"
    facts = {
        "lifespan": unsettled if lifespan is None else abbreviated(lifespan),
        "population": abbreviated(population),
        "objects": "" if lifespan is None else abbreviated(sum(objects.values())),
    }
    rule = None if subject is None else subject.without_marks().rule
    return display(subject, facts, [object_table(objects, names, rule)])

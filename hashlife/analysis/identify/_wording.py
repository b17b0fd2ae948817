"""An identification in words, for the command line, the viewer and notebooks."""

from hashlife._support.numbers import grouped
from hashlife.analysis.identify._identification import Identification


def facts_of(found: Identification) -> dict[str, str]:
    """Each fact that applies, by its label, in the order in which to show them."""
    moves = found.speed and found.displacement
    facts = {
        "kind": found.kind,
        "name": found.name,
        "period": found.period and grouped(found.period),
        "displacement": moves and f"({moves[0]}, {moves[1]})",
        "speed": found.speed,
        "apgcode": found.apgcode,
        "heat": found.heat and f"{found.heat:,.2f}",
        "empty at" if found.kind == "dies" else "looked to": (
            None if found.period else f"generation {grouped(found.generation)}"
        ),
    }
    return {label: value for label, value in facts.items() if value}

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
        "direction": found.direction,
        "apgcode": found.apgcode,
        "heat": found.heat and f"{found.heat:,.2f}",
        **_traits_of(found),
        "empty at" if found.kind == "dies" else "looked to": (
            None if found.period else f"generation {grouped(found.generation)}"
        ),
    }
    return {label: value for label, value in facts.items() if value}


def _traits_of(found: Identification) -> dict[str, str | None]:
    """What only a still life, oscillator or spaceship has, less what a still life goes without saying."""
    least, most, ends = found.min_population, found.max_population, found.rule_range
    oscillates = bool(found.rotor_cells)
    return {
        "temperature": _share(found.temperature) if oscillates else None,
        "volatility": _share(found.volatility) if oscillates else None,
        "strict volatility": _share(found.strict_volatility) if oscillates else None,
        "cells": f"{found.rotor_cells:,} rotor, {found.stator_cells:,} stator" if oscillates else None,
        "population": None if least is None else f"{least:,}" if least == most else f"{least:,} to {most:,}",
        "box": found.box_size and " by ".join(map(grouped, found.box_size)),
        "mod": grouped(found.mod) if found.mod and found.kind != "still life" else None,
        "symmetry": found.symmetry,
        "rules": ends and f"{ends[0]} to {ends[1]}",
    }


def _share(fraction: float | None) -> str | None:
    return None if fraction is None else f"{fraction:.2f}"

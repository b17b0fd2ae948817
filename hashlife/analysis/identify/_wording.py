"""An identification in words, for the command line, the viewer and notebooks."""

from collections.abc import Mapping

from hashlife._support.numbers import grouped
from hashlife.analysis.identify._identification import Emission, Identification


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
        "emits": "; ".join(streams_of(found)),
        "leaves": ", ".join(_amount(each) for each in found.emissions or () if not each.speed)
        or (found.emissions == () and "a wick"),
    }
    return _filled(facts) | _filled(_ending_of(found))


def streams_of(found: Identification) -> list[str]:
    """Each kind of spaceship given off, such as `1 × glider going south-east at c/4, stream period 30`."""
    return [
        f"{_amount(each)} going {each.direction} at {each.speed.split()[0]}, "
        f"stream period {grouped(each.period)}"
        for each in found.emissions or ()
        if each.speed
    ]


def _amount(emission: Emission) -> str:
    return f"{grouped(emission.count)} × {emission.name or emission.apgcode}"


def _filled(facts: Mapping[str, object]) -> dict[str, str]:
    return {label: str(value) for label, value in facts.items() if value}


def growth_text(found: Identification) -> str | None:
    return found.estimated_growth and f"{found.estimated_growth} (an estimate, not proved)"


def _ending_of(found: Identification) -> dict[str, str | None]:
    """What becomes of a pattern that does not recur as it is, as far as that is known."""
    if found.period:
        return {}
    if found.kind == "dies":
        return {"empty at": f"generation {grouped(found.generation)}"}
    if found.settled_at is None:
        return {"looked to": f"generation {grouped(found.generation)}", "growth": growth_text(found)}
    facts: dict[str, str | None] = {"settled at": f"generation {grouped(found.settled_at)}"}
    if found.outcome:
        outcome = facts_of(found.outcome)
        return facts | {"into": outcome.pop("kind"), **outcome}
    facts["into"] = "parts that move apart"
    if counted := found.census:
        objects = counted.objects.items()
        facts["objects"] = ", ".join(
            f"{count:,} × {counted.names.get(code, code)}" for code, count in objects
        )
    return facts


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

"""The one canonical text of a rule. It comes from the table alone, so equal rules print alike."""

from hashlife.rules._table import totalistic_counts, wolfram_number
from hashlife.rules.notations import _hensel, _map


def spell(table: bytes, states: int) -> str:
    """In the first notation that can say it: totalistic, Hensel, Wolfram, MAP."""
    if counts := totalistic_counts(table):
        birth, survival = "".join(map(str, counts.birth)), "".join(map(str, counts.survival))
        return _join(birth, survival, states) + counts.suffix
    if lists := _hensel.spell(table):
        return _join(*lists, states)
    if states > 2:
        return f"MAP{_map.spell(table, generations=True)}/{states}"
    if (number := wolfram_number(table)) is not None:
        return f"W{number}"
    return f"MAP{_map.spell(table, generations=False)}"


def _join(birth: str, survival: str, states: int) -> str:
    return f"B{birth}/S{survival}" if states == 2 else f"{survival}/{birth}/{states}"

"""JvN29, Nobili32 and Hutton32 as decision diagrams.

There are 33 million neighbourhoods, but a cell needs to know only a few facts about its own. Each fact is a
bit, and each neighbour adds those that it shows to a cell in that state. A *pulse* is an excited arrow that
points at the cell.
"""

from functools import partial

from hashlife.rules._logic import DiagramLogic
from hashlife.rules.diagrams._making import make_diagram

# The neighbour at each side is the one from which an arrow of that direction enters.
_SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
_ORDINARY, _EXCITED, _SPECIAL, _JUNCTION, _CROSSING = 9, 4, 17, 25, 29
_FINISHED = (11, 12, 17, 18, 19, 20, 25, 9, 10)

# A summary is the cell's state in its low bits, and then the facts. Where a fact has a bit for each axis or
# side, the constant is the first of them.
_STATE = 31
_SPECIAL_PULSE, _FED, _LACKS_ARROW = 1 << 5, 1 << 6, 1 << 7
_PULSE, _IDLE = 1 << 8, 1 << 10  # by axis, for ordinary arrows that enter
_OTHER_ARROW = 1 << 12  # by axis, for any arrow that does not
_ENTERS, _ENTERS_SPECIAL = 1 << 14, 1 << 18  # by side
_TARGET = 1 << 22  # times the state that an arrow points at, with 17 for any to 20 and 9 for any other past 8
_BOTH_AXES, _ALL_SIDES = 3, 15


def diagram_of(rule: str, states: int) -> DiagramLogic:
    facts = [
        [[_facts(rule, centre, side, state) for state in range(states)] for centre in range(states)]
        for side in range(4)
    ]

    def read(place: int, summary: int) -> list[int]:
        return [summary | more for more in (facts[place - 1][summary & _STATE] if place else range(states))]

    return make_diagram(states, [(0, 0), *_SIDES], 0, read, partial(_outcome, rule))


def _facts(rule: str, centre: int, side: int, state: int) -> int:
    """What a neighbour shows to the cell."""
    is_arrow = _ORDINARY <= state < _JUNCTION
    enters = is_arrow and (state - _ORDINARY) % 4 == side
    is_pulse, is_special = enters and (state - _ORDINARY) & _EXCITED != 0, state >= _SPECIAL
    axis = side % 2 if centre >= _JUNCTION else 0  # which matters only to a cell that may cross
    if is_special:
        facts = _SPECIAL_PULSE * is_pulse
    else:
        facts = _PULSE * is_pulse << axis | _IDLE * (enters and not is_pulse) << axis

    if centre < _ORDINARY:
        by_side = (_ENTERS | _ENTERS_SPECIAL * is_special) * is_pulse << side
        return facts & ~_IDLE | by_side * (rule == "Hutton32")
    if centre >= _JUNCTION:
        if rule == "Hutton32" and centre == _JUNCTION:
            return facts | _ENTERS * enters << side | _LACKS_ARROW * (not is_arrow)
        return facts | _OTHER_ARROW * (rule == "Nobili32" and is_arrow and not enters) << axis
    if (centre - _ORDINARY + 2) % 4 == side:
        return facts | _TARGET * (17 if 17 <= state <= 20 else min(state, 9)) * (rule == "Hutton32")
    fires = state in (27, 28, _CROSSING + side % 2, 31)
    return facts | _FED * (fires or (is_pulse and is_special == (centre >= _SPECIAL)))


def _outcome(rule: str, facts: int) -> int:
    state = facts & _STATE
    if state >= _JUNCTION:
        return _junction(rule, state, facts)
    if state >= _ORDINARY:
        own = _hutton_arrow(state, facts) if rule == "Hutton32" else None
        return _arrow(state, facts) if own is None else own
    if rule == "Hutton32":
        return _hutton_construction(state, facts)
    number = 2 * state + bool(facts & (_PULSE | _SPECIAL_PULSE))
    return number if number < _ORDINARY else _FINISHED[number - _ORDINARY]


def _junction(rule: str, state: int, facts: int) -> int:
    pulses, idle, others = (facts // fact & _BOTH_AXES for fact in (_PULSE, _IDLE, _OTHER_ARROW))
    if facts & _SPECIAL_PULSE:
        return 0
    if rule == "Hutton32":
        is_two_way = not facts & _LACKS_ARROW and (facts // _ENTERS & _ALL_SIDES).bit_count() == 2
        crosses = state >= _CROSSING or is_two_way
    else:
        crosses = pulses | idle == others == _BOTH_AXES
    if crosses:
        return _CROSSING - 1 + pulses if pulses else _JUNCTION
    state, loads = _JUNCTION if state >= _CROSSING else state, bool(pulses and not idle)
    if rule == "Nobili32" and not loads and not others:
        return state
    return _JUNCTION + loads + 2 * ((state - _JUNCTION) & 1)


def _arrow(state: int, facts: int) -> int:
    if facts & (_PULSE if state >= _SPECIAL else _SPECIAL_PULSE):
        return 0
    return _ORDINARY + ((state - _ORDINARY) & ~_EXCITED) + _EXCITED * bool(facts & _FED)


def _hutton_arrow(state: int, facts: int) -> int | None:
    """The next state of an arrow, where Hutton's differs from von Neumann's."""
    target, direction, is_excited = facts // _TARGET, (state - _ORDINARY) % 4, (state - _ORDINARY) & _EXCITED
    if state >= _SPECIAL:
        if is_excited and target == 0:
            return state if facts & _SPECIAL_PULSE else state - _EXCITED
        if is_excited and target <= 8 and facts & _PULSE:
            return _ORDINARY + _EXCITED + direction if target <= 4 else 0
        if is_excited and target <= 8 and facts & _IDLE:
            return state if target <= 4 else _ORDINARY + direction
    elif facts & _SPECIAL_PULSE:
        return 0
    elif is_excited and target == 7:
        return int(bool(facts & _FED))
    elif facts & _FED:
        return 0 if target in (8, 17, 4 if is_excited else 5) else None
    elif is_excited and target <= 3:
        return _SPECIAL + _EXCITED + direction
    return None


def _hutton_construction(state: int, facts: int) -> int:
    side = next((side for side in range(4) if facts & _ENTERS << side), None)
    if side is None:
        return (0, 2, 4, 6, 8, 7, 17, 15, 8)[state]

    def turned(first: int, quarters: int) -> int:
        return first + (side + quarters) % 4

    if facts & _PULSE:
        from_5 = turned(_JUNCTION if facts & _ENTERS_SPECIAL << side else _SPECIAL, 0)
        return (1, 3, 5, 7, turned(9, 2), from_5, turned(17, 2), 25, turned(9, 1))[state]
    return (turned(9, 0), 2, 4, 6, 8, turned(9, 3), turned(17, 1), turned(17, 3), turned(9, 0))[state]

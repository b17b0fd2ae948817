"""The rules that have a name and no notation, and need no file. Each is loaded when it is first asked for."""

from functools import cache

from hashlife.rules._transition import Transition

_VON_NEUMANN_NAMES = {
    "jvn29": "JvN29",
    "jvn-29": "JvN29",
    "nobili32": "Nobili32",
    "jvn-32": "Nobili32",
    "hutton32": "Hutton32",
    "modjvn-32": "Hutton32",
}


def built_in(name: str) -> Transition | None:
    """The transition with this name, in any case, or with this key; None if there is none."""
    name = name.lower().removeprefix("@")
    if name in ("wireworld", "langtons-ant"):
        return _load(name)
    return _load(_VON_NEUMANN_NAMES[name]) if name in _VON_NEUMANN_NAMES else None


@cache
def _load(name: str) -> Transition:
    if name == "wireworld":
        from hashlife.rules.families.built_in._wireworld import WireWorld

        return WireWorld()
    if name == "langtons-ant":
        from hashlife.rules.families.built_in._ant import LangtonsAnt

        return LangtonsAnt()
    from hashlife.rules.families.built_in._von_neumann import VonNeumann

    return VonNeumann(name)

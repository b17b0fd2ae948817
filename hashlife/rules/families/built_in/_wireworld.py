"""Brian Silverman's WireWorld, in which electrons run along wires."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife.rules._logic import WireLogic
from hashlife.rules._table import TURNS, Turn
from hashlife.rules.families.built_in._named import BuiltIn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_HEAD, _TAIL, _WIRE = 1, 2, 3


class WireWorld(BuiltIn):
    """A head becomes a tail, and a tail wire. Wire becomes a head next to one or two heads."""

    name = "WireWorld"
    states = 4
    colors = MappingProxyType({_HEAD: (60, 150, 255), _TAIL: (235, 235, 245), _WIRE: (225, 130, 30)})
    state_names = MappingProxyType({0: "empty", _HEAD: "head", _TAIL: "tail", _WIRE: "wire"})

    @property
    def symmetries(self) -> Sequence[Turn]:
        return TURNS

    def logic(self, phase: int) -> WireLogic:
        return WireLogic()

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        is_head = (surrounded == _HEAD).view("uint8")
        in_row = is_head[:, :-2] + is_head[:, 1:-1] + is_head[:, 2:]
        heads = in_row[:-2] + in_row[1:-1] + in_row[2:]
        states = surrounded[1:-1, 1:-1]
        following = states.copy()
        following[states == _HEAD] = _TAIL
        following[states == _TAIL] = _WIRE
        following[(states == _WIRE) & ((heads == 1) | (heads == 2))] = _HEAD
        return following

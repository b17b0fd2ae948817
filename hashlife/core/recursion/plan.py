"""What one step asks of each level of the recursion (see recursion.py)."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.recursion.batching import BaseCase
from cython.cimports.hashlife.core.recursion.plan import BASE_LEVEL, MAX_BATCH, STILL, WIDE_LEVELS, LevelPlan
from cython.cimports.hashlife.core.store.arena import bit_of
from cython.cimports.hashlife.core.store.memo import FULL, PARTIAL
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.libc.stdint import uint32_t

BYTES_PER_BATCHED_NODE = 3 * 2**14  # of the cap: all that a batch has worked out so far must stay in memory


class Plan:
    """The plan for advancing a root of `root_level` by 0 < `generations` < 2^(root_level - 2)."""

    def __init__(self, store: Store, circuit: Circuit, generations: int, root_level: int) -> None:
        self.root_level, self.circuit, self.total_capacity = root_level, circuit, 0
        self.base_cases[FULL] = BaseCase(circuit.kernel, cython.address(circuit.wiring), 16)
        self.base_cases[PARTIAL] = BaseCase(circuit.kernel, cython.address(circuit.wiring), generations & 15)
        self._buffer = Buffer()
        self.levels = cython.cast(
            cython.pointer[LevelPlan], self._buffer.extend((root_level + 2) * cython.sizeof(LevelPlan))
        )

        bits: bytes = generations.to_bytes(root_level // 8 + 1, "little")
        capacity: cython.int = (
            min(store.max_bytes // BYTES_PER_BATCHED_NODE, MAX_BATCH) // circuit.wiring.depth
        )
        # A partial tag stands for the low bits of the count, so steps that share those share the memos.
        full_tag: uint32_t = store.tag(circuit.key)
        partial_tag: uint32_t = store.tag((full_tag, "generations", generations & 15))
        moving: cython.bint = generations & 15 != 0
        level: cython.int
        for level in range(BASE_LEVEL, self.root_level + 2):
            level_plan: cython.pointer[LevelPlan] = self.levels + level
            level_plan.halves = [STILL, PARTIAL if moving else STILL]
            if level > BASE_LEVEL and bit_of(bits, level - 3):
                level_plan.halves[0], moving = FULL, True
                partial_tag = store.tag((partial_tag, "and bit", level - 3))
            level_plan.tags = [full_tag, partial_tag]
            level_plan.capacity = capacity if level <= WIDE_LEVELS else min(capacity, 16)
            self.total_capacity += level_plan.capacity

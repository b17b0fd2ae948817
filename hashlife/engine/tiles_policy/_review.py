"""Whether tiles should give a pattern back to the tree."""

from enum import Enum, auto
from typing import Protocol

_WORK_TO_A_REVIEW = 2**13
_MOST_NEW_SHARE = 0.25  # of the samples, in a pattern that is regular

# In jobs: what it costs the tree to learn a regular pattern, after which it can skip time.
_LEARNING_COST = 2**14
_LEARNING_COST_OF_A_TILE = 512
_SKIPPING_STEP = 64  # generations; in shorter steps the tree gains less by what it has learnt

# In jobs: what tiles may spend on chaos whose end is far off. Life settles in about 500 to a tile.
_PATIENCE = 2**20
_PATIENCE_FOR_A_TILE = 4096
_FAR_FROM_END_RATIO = 32  # of the work ahead to the work done
_ENDLESS_WORK = 2**40  # a day or more


class Verdict(Enum):
    STAY = auto()
    REGULAR = auto()
    """The pattern now repeats itself, so the tree would take it further for less."""
    FAR_FROM_END = auto()
    """It looks chaotic, but the end is so far off that a shortcut is worth seeking."""
    NO_ROOM = auto()


class _Variety(Protocol):
    sample_count: int
    new_count: int


class _Tiles(Protocol):
    work: int
    generation: int

    @property
    def tile_count(self) -> int: ...
    def sample_variety(self) -> _Variety: ...


class Reviews:
    """The reviews of one pattern on tiles, through any number of steps.

    `tree_work` is what the tree has spent on the same step, which makes tiles the more patient. If tiles are
    forced they give back only a regular pattern, and only if they would never finish.
    """

    def __init__(self, tiles: _Tiles, tree_work: float, is_forced: bool) -> None:
        self._tiles, self._variety = tiles, tiles.sample_variety()
        self._patience = _PATIENCE + _PATIENCE_FOR_A_TILE * tiles.tile_count + 8 * tree_work
        self._is_forced = is_forced
        self._work = self._generation = self._sample_count = self._new_count = 0
        self._regular_work = 0

    def verdict(self, step_generations: int, generations_left: int) -> Verdict:
        """What to do, going by the work since the last review. It is to stay if too little has been done."""
        tiles, variety = self._tiles, self._variety
        work = tiles.work - self._work
        if work < _WORK_TO_A_REVIEW:
            return Verdict.STAY
        sample_count, new_count = (
            variety.sample_count - self._sample_count,
            variety.new_count - self._new_count,
        )
        ahead = work * generations_left // (tiles.generation - self._generation)
        self._work, self._generation = tiles.work, tiles.generation
        self._sample_count, self._new_count = variety.sample_count, variety.new_count

        is_regular = new_count <= _MOST_NEW_SHARE * sample_count
        if self._is_forced:
            return Verdict.REGULAR if is_regular and ahead > _ENDLESS_WORK else Verdict.STAY
        self._regular_work = self._regular_work + work if is_regular else 0
        learning_cost = _LEARNING_COST + _LEARNING_COST_OF_A_TILE * tiles.tile_count
        if is_regular and self._regular_work + ahead > learning_cost * max(
            _SKIPPING_STEP // step_generations, 1
        ):
            return Verdict.REGULAR
        is_far = tiles.work > self._patience and ahead > _FAR_FROM_END_RATIO * tiles.work
        return Verdict.FAR_FROM_END if is_far else Verdict.STAY

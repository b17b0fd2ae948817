"""Random moves and edits, against a model that steps a set of cells."""

import threading
from collections import Counter

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from life_facts import GLIDER, live_cells
from player.driving import cells, drag, go_to, look_at, pixel, press

from hashlife import Pattern
from hashlife.player import Player

GENERATIONS = st.integers(0, 24)
CELLS = st.tuples(st.integers(-8, 8), st.integers(-8, 8))


def next_generation(alive):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter((x + dx, y + dy) for x, y in alive for dx, dy in around)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in alive)}


class Traveller(RuleBasedStateMachine):
    """The model is a generation, and the cells as they were left at each generation that was edited."""

    def __init__(self):
        super().__init__()
        self.player = Player(Pattern(live_cells(GLIDER)))
        self.player._session.tab.timeline.speed.take_step = self.step_for_a_frame
        self.generation, self.edits, self.step_log2 = 0, {0: live_cells(GLIDER)}, 0
        self.past, self.future = [], []

    def teardown(self):
        self.player.close()

    def step_size(self):
        return 2**self.step_log2

    def step_for_a_frame(self):
        """One step for each update, with no wait, and none between updates."""
        return self.step_size() if threading.current_thread() is threading.main_thread() else 0

    def cells_at(self, generation):
        start = max(edited for edited in self.edits if edited <= generation)
        alive = self.edits[start]
        for _ in range(generation - start):
            alive = next_generation(alive)
        return alive

    def expected(self):
        return self.cells_at(self.generation)

    def become(self, generation, edits=None):
        if generation != self.generation or edits:
            self.past.append((self.generation, self.edits))
            self.future.clear()
            self.generation, self.edits = generation, edits or self.edits

    def edit(self, alive):
        if alive != self.expected():
            earlier = {when: left for when, left in self.edits.items() if when < self.generation}
            self.become(self.generation, earlier | {self.generation: alive})

    @invariant()
    def shows_what_the_model_does(self):
        self.player.wait()
        assert (self.player.pattern.generation, cells(self.player)) == (self.generation, self.expected())
        assert not self.player.has_error

    @rule(cell=CELLS)
    def draw(self, cell):
        look_at(self.player, 0, 0)
        drag(self.player, "draw", cell)
        self.edit(self.expected() ^ {cell})

    @rule(cell=CELLS)
    def paste_a_block(self, cell):
        look_at(self.player, 0, 0)
        self.player.paste("2o$2o!")
        self.player.pointer_down(pixel(self.player, cell))
        self.edit(self.expected() | {(cell[0] - dx, cell[1] - dy) for dx in (0, 1) for dy in (0, 1)})

    @rule(keys=st.lists(st.sampled_from(["space", "backspace", "tab", "shift+tab"]), min_size=1, max_size=5))
    def step_without_waiting(self, keys):
        goal = self.generation
        for key in keys:
            self.player.press(key)
            distance = self.step_size() if key.endswith("tab") else 1
            goal = max(goal + (distance if key in ("space", "tab") else -distance), 0)
        self.become(goal)

    @rule(step_log2=st.integers(0, 3))
    def change_speed(self, step_log2):
        press(self.player, "- " * self.step_log2 + "+ " * step_log2)
        self.step_log2 = step_log2

    @rule(frames=st.integers(1, 4))
    def run(self, frames):
        self.player.press("enter")
        for _ in range(frames):
            self.player.update()
            self.player.wait()
        self.player.perform("stop")
        end = self.generation + frames * self.step_size()
        past_the_edits = range(max(self.generation, *self.edits), end)
        self.become(next((when for when in past_the_edits if not self.cells_at(when)), end))

    @rule(goal=GENERATIONS, is_relative=st.booleans())
    def jump(self, goal, is_relative):
        go_to(self.player, f"{goal - self.generation:+}" if is_relative else str(goal))
        self.become(goal)

    @rule(goal=GENERATIONS)
    def cancel_a_jump(self, goal):
        go_to(self.player, str(goal))
        self.player.perform("stop")

    @rule(goals=st.lists(GENERATIONS, min_size=1, max_size=3, unique=True))
    def scrub(self, goals):
        go_to(self.player, str(self.generation))  # or this scrub would be undone with the one before
        goals = [goal for goal in goals if goal != self.generation]
        for goal in goals:
            self.player.go_to(goal)
            self.player.wait()
        self.become(goals[-1] if goals else self.generation)

    @rule()
    def reset(self):
        press(self.player, "ctrl+r")
        self.become(0)

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        press(self.player, "z")
        self.future.append((self.generation, self.edits))
        self.generation, self.edits = self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        press(self.player, "Z")
        self.past.append((self.generation, self.edits))
        self.generation, self.edits = self.future.pop()


TestEveryWayForwardPassesThroughTheEdits = Traveller.TestCase
TestEveryWayForwardPassesThroughTheEdits.settings = settings(max_examples=60, stateful_step_count=30)

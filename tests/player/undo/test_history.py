from life_facts import GLIDER, live_cells
from player.driving import available, press

from hashlife import Engine, Pattern


def test_undo_is_bounded(start):
    player = start(Pattern(live_cells(GLIDER)))
    for _ in range(520):
        player.press("space")
        player.wait()
    while "undo" in available(player):
        player.press("z")
    assert player.pattern.generation == 20


def test_history_gives_way_to_the_memory_cap(start):
    player = start(Pattern(rule="B3/S23:T1024,1024", engine=Engine(max_bytes=2**22)))
    for _ in range(60):  # each fill is at least 128 KiB of noise
        before = hash(player.pattern)
        press(player, "5")
        assert hash(player.pattern) != before, player.message
    undone = 0
    while "undo" in available(player):
        player.press("z")
        undone += 1
    assert undone < 32

import pytest
from life_facts import GLIDER, live_cells
from player.driving import drag

from hashlife import Pattern
from hashlife.player import Player


@pytest.fixture
def start():
    """Makes players, and closes them after the test."""
    players = []

    def make(*args, **kwargs):
        players.append(Player(*args, **kwargs))
        return players[-1]

    yield make
    for player in players:
        player.close()


@pytest.fixture
def player():
    player = Player(Pattern(live_cells(GLIDER), name="Glider"))
    yield player
    player.close()


@pytest.fixture
def drawn(start, tmp_path, monkeypatch):
    """A player with the cells of ROW drawn and not saved."""
    monkeypatch.chdir(tmp_path)
    player = start(Pattern(name="My ../row"))
    drag(player, "draw", (0, 0), (2, 0))
    return player

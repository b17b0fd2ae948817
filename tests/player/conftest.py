import pytest
from life_facts import GLIDER, live_cells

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

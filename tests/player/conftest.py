import pytest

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

import threading

import pytest

from hashlife.player._tab import Tab
from hashlife.player.files import _loading


@pytest.fixture(autouse=True)
def prompt_autosaves(monkeypatch):
    monkeypatch.setattr("hashlife.player.recovery._autosave._SECONDS_BETWEEN_WRITES", 0)


@pytest.fixture
def engine_is(monkeypatch):
    """Setting its `collecting` has edits wait their turn."""

    class State:
        collecting = False

    monkeypatch.setattr(Tab, "is_busy", property(lambda tab: State.collecting))
    return State


@pytest.fixture
def may_read(monkeypatch):
    """An event that files are not read before."""
    event, read = threading.Event(), _loading.read_file

    def read_later(*args, **kwargs):
        assert event.wait(60)
        return read(*args, **kwargs)

    monkeypatch.setattr(_loading, "read_file", read_later)
    yield event
    event.set()

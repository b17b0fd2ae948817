import pytest
from peers import new_lifetree
from timing import Job, agreed_answer, seconds_of

import hashlife
from hashlife.engine import _engine


@pytest.fixture
def race_lifelib(results, fastest, monkeypatch):
    """`race_lifelib(name, ours, theirs, rounds)` times two scripts, which must give the same answer.

    Each round has a new default engine, or is given a new lifetree. Making those is not counted.
    """
    monkeypatch.setattr(_engine, "_default", default := [])

    def new_engine():
        default[:] = [hashlife.Engine()]

    def race(name, ours, theirs, rounds):
        jobs = {"hashlife": Job(lambda _: ours(), new_engine), "lifelib": Job(theirs, new_lifetree)}
        timings = fastest(jobs, rounds)
        agreed_answer(timings)
        results.add("Scripts", name, seconds=seconds_of(timings))
        results.hold_to("lifelib", name, seconds_of(timings), speed=1)

    return race

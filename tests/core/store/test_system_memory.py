"""An engine takes memory from the system as it needs it, and survives being refused."""

import json
import subprocess
import sys

import pytest

MIB = 2**20

# `committed` is what Windows and Linux's strict overcommit count, and what RLIMIT_DATA limits.
PRELUDE = """
import ctypes, json, struct, sys, numpy, psutil, hashlife
from hashlife import Engine, Pattern

def committed():
    if sys.platform != "win32":
        return psutil.Process().memory_info().data
    # Wine keeps no total, so add up the ranges that are MEM_COMMIT.
    facts, address, total = ctypes.create_string_buffer(48), 0, 0
    while ctypes.windll.kernel32.VirtualQuery(ctypes.c_void_p(address), facts, ctypes.c_size_t(48)):
        size, state = struct.unpack_from("QI", facts, 24)
        address, total = address + size, total + size * (state == 0x1000)
    return total

def allow(spare_bytes):
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (committed() + spare_bytes, resource.RLIM_INFINITY))

def glider():
    return hashlife.load("glider", engine=Engine(max_bytes=2**28)).advance(100)

def soup(side, engine):
    return Pattern.soup(side, side, seed=1, engine=engine)

glider(), soup(64, Engine(max_bytes=2**20))
"""

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on committed memory")


def outcome(program):
    """The value that a program leaves in `answer`. It must print no warning or traceback."""
    command = [sys.executable, "-c", f"{PRELUDE}{program}\nprint(json.dumps(answer))"]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_an_engine_with_a_glider_is_small():
    grown = outcome("""
before = psutil.Process().memory_info().rss
gliders = [glider() for _ in range(50)]
answer = psutil.Process().memory_info().rss - before
""")
    assert grown / 50 < MIB / 2


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS keeps no count of committed memory")
def test_memory_is_committed_as_it_is_used_and_given_back():
    empty, (full, used), collected = outcome("""
before = committed()
engine = Engine(max_bytes=2**32, threads=1, method="tree")
answer = [committed() - before]
soup(2048, engine).advance(2048)
answer.append([committed() - before, engine.used_bytes])
engine.collect()
answer.append(committed() - before)
""")
    assert empty < 2 * MIB
    assert 64 * MIB < used < full < used + 32 * MIB
    assert collected < 20 * MIB  # which allows for the stack of the thread that collected


@linux_only
@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("spare_mebibytes", [6, 20, 50])
def test_a_step_that_is_refused_memory_leaves_the_patterns_usable(threads, spare_mebibytes):
    message, population, is_intact = outcome(f"""
engine = Engine(max_bytes=2**32, threads={threads})
acorn, start = hashlife.load("acorn", engine=engine), soup(64, engine).replace(rule="B34/S34")
cells = set(start.cells())
allow({spare_mebibytes} * 2**20)
try:
    start.advance(2**24)
except hashlife.MemoryLimitError as error:
    answer = [str(error), acorn.advance(5206).population, set(start.cells()) == cells]
""")
    assert "the system" in message
    assert (population, is_intact) == (633, True)


@linux_only
def test_a_build_that_is_refused_memory_leaves_the_patterns_usable():
    message, population = outcome("""
engine = Engine(max_bytes=2**32, threads=1)
acorn, soups = hashlife.load("acorn", engine=engine), [soup(2048, engine)]
allow(8 * 2**20)
try:
    for distance in range(1, 32):  # each copy has 500 kB of leaves of its own
        soups.append(soups[0].shift(distance, 0))
except hashlife.MemoryLimitError as error:
    del soups
    answer = [str(error), acorn.advance(5206).population]
""")
    assert "the system" in message
    assert population == 633


@linux_only
def test_what_earlier_steps_left_gives_way_when_memory_is_refused():
    assert outcome("""
expected = [soup(side, Engine(threads=1)).advance(40).population for side in range(500, 540)]
engine = Engine(max_bytes=2**32, threads=1, method="tree")
allow(6 * 2**20)
populations = [soup(side, engine).advance(40).population for side in range(500, 540)]
answer = populations == expected and engine._store.collection_count > 0
""")

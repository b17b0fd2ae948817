"""The package imports its parts on first use, so each test needs a process that has used none."""

import subprocess
import sys

import pytest

import hashlife


def run(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_the_public_modules_need_no_import_of_their_own():
    names = ["dense", "picture", "player", "plugins"]
    printed = run(f"import hashlife\nfor name in {names}: print(getattr(hashlife, name).__name__)")
    assert printed == [f"hashlife.{name}" for name in names]


@pytest.mark.parametrize("seed", range(4))
def test_threads_may_each_be_first_to_use_a_name(seed):
    program = f"""
import random, sys, threading, hashlife
from concurrent.futures import ThreadPoolExecutor
names = ["Pattern", "Rule", "census", "load", "picture", "player", "render", "save", "search", "series"]
random.Random({seed}).shuffle(names)
together = threading.Barrier(len(names))
def use(name):
    together.wait()
    getattr(hashlife, name)
    return hashlife.load("glider").advance(4).population
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(len(names)) as threads:
    print(*set(threads.map(use, names)))
"""
    assert run(program) == ["5"]


def test_every_public_name_is_there():
    assert all(hasattr(hashlife, name) and name in dir(hashlife) for name in hashlife.__all__)
    assert not hasattr(hashlife, "censor")

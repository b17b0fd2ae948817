"""The other Life programs, run as their users would run them."""

import functools
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
GOLLY_RULES = "/usr/share/golly/Rules/"
HAS_GOLLY = shutil.which("bgolly") is not None
HAS_LIFELIB = find_spec("lifelib") is not None
LIFELIB_ORIENTATIONS = [
    "identity",
    "rot90",
    "rot180",
    "rot270",
    "flip_x",
    "flip_y",
    "swap_xy",
    "swap_xy_flip",
]

needs_golly = pytest.mark.skipif(not HAS_GOLLY, reason="bgolly is not installed")
needs_gollys_patterns = pytest.mark.skipif(
    not GOLLY_PATTERNS.exists(), reason="Golly's patterns are not installed"
)
needs_lifelib = pytest.mark.skipif(not HAS_LIFELIB, reason="python-lifelib is not installed")

_LIFELIB = """import sys, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=int(sys.argv[3]), memory=8000)
print(tree.load(sys.argv[1]).advance(int(sys.argv[2])).population)"""


def new_lifetree():
    return _lifelib_session().lifetree(n_layers=1)


@functools.cache
def _lifelib_session():
    import lifelib

    return lifelib.load_rules("b3s23")


def lifelib_command(path, generations, algorithm):
    _lifelib_session()  # which compiles the rule, so that no timed process has to
    return [sys.executable, "-c", _LIFELIB, path, generations, {"HashLife": 1, "StreamLife": -1}[algorithm]]


def golly_command(path, generations, algorithm, *, megabytes=8000, step=None):
    counts = ["-m", generations, "-i", step or max(generations, 1)]
    return [
        str(word) for word in ("bgolly", "-a", algorithm, "-s", GOLLY_RULES, "-M", megabytes, *counts, path)
    ]


def golly_version():
    usage = subprocess.run(["bgolly"], capture_output=True, text=True, check=False)
    return re.search(r"bgolly (\S+)", usage.stdout + usage.stderr)[1]


def last_number(output):
    return int(output.split()[-1].replace(",", ""))


def golly_population(path, generations, algorithm, **options):
    return last_number(
        subprocess.check_output(golly_command(path, generations, algorithm, **options), text=True)
    )

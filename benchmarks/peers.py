"""The other Life programs, run as their users would run them."""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
HAS_GOLLY = shutil.which("bgolly") is not None
HAS_LIFELIB = find_spec("lifelib") is not None


def golly_command(path, generations, algorithm, *, megabytes=8000, step=None):
    counts = ["-m", generations, "-i", step or max(generations, 1)]
    return [str(word) for word in ("bgolly", "-a", algorithm, "-M", megabytes, *counts, path)]


def last_number(output):
    return int(output.split()[-1].replace(",", ""))


def golly_population(path, generations, algorithm, **options):
    return last_number(
        subprocess.check_output(golly_command(path, generations, algorithm, **options), text=True)
    )

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from viewer.scenes import HEIGHT, WIDTH


@pytest.fixture(scope="module")
def in_window(tmp_path_factory):
    """`in_window(job, *arguments)` gives what that function of windows.py returns.

    It runs in a process of its own, on an X server with no screen, with Mesa's software renderer.
    `checkout` is another version to run it on, and `seconds` is how long it should last, if that is long.
    """
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = {"DISPLAY": ":" + server.stdout.readline().strip(), "LIBGL_ALWAYS_SOFTWARE": "1"}

        def run(job, *arguments, checkout=None, seconds=0):
            environment = os.environ | display | {"HASHLIFE_DATA_DIR": str(tmp_path_factory.mktemp("data"))}
            if checkout:
                environment["PYTHONPATH"] = f"{checkout}{os.pathsep}{checkout / 'frontends'}"
            command = [sys.executable, "-m", "viewer.windows", job, json.dumps(arguments)]
            benchmarks = Path(__file__).parents[1]
            output = subprocess.check_output(command, cwd=benchmarks, env=environment, timeout=seconds + 300)
            return json.loads(output)

        yield run
        server.terminate()

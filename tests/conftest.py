import os
import shutil
import signal
import sys
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hashlife.rules._finding import gollys_user_folder

pytest.register_assert_rewrite("oracle_checks")

# The same examples on every run and machine, however busy. `--hypothesis-profile=explore` draws new ones.
settings.register_profile("explore", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("seeded", settings.get_profile("explore"), derandomize=True, database=None)
settings.load_profile("seeded")

# A shell has its background jobs ignore SIGINT, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# `nohup` does the same with SIGHUP. A handler is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(scope="session")
def need_program():
    """`need_program("bgolly")` gives the program's path. Without it the test skips, or in CI fails."""

    def find(name):
        path = shutil.which(name)
        if path is None:
            if os.environ.get("HASHLIFE_REQUIRE_PROGRAMS") == "1":
                pytest.fail(f"{name} is not installed, and HASHLIFE_REQUIRE_PROGRAMS=1", pytrace=False)
            pytest.skip(f"{name} is not installed")
        return path

    return find


@pytest.fixture(scope="session", autouse=True)
def _session_data_folder(tmp_path_factory):
    """No test may read or write the user's own recovery files, not even from a fixture of wide scope."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HASHLIFE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _none_of_the_users_rules(tmp_path_factory):
    """No test may find the user's own rules. The home folder holds caches, so it moves only if need be."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("HASHLIFE_RULES", raising=False)
        if Path(gollys_user_folder()).exists():
            patch.setenv(
                "APPDATA" if sys.platform == "win32" else "HOME", str(tmp_path_factory.mktemp("home"))
            )
        yield


@pytest.fixture(autouse=True)
def data_folder(_session_data_folder, monkeypatch):
    """Where this test's viewers keep recovery files. It is made only when one is written."""
    folder = Path(os.environ["HASHLIFE_DATA_DIR"], uuid.uuid4().hex)
    monkeypatch.setenv("HASHLIFE_DATA_DIR", str(folder))
    return folder

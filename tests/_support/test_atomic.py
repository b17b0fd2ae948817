import os
import signal
import subprocess
import sys

import pytest

from hashlife._support import atomic

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs files without names")

WRITE = "atomic.write_atomically('file', b'new')"
NAMED_DRAFTS = "atomic._write_then_name = lambda *_: False"


def signalled(folder, name, call, program):
    """The status of a program that gets a signal as it reaches `os.CALL`, and the files that it leaves."""
    (folder / "file").write_text("old")
    setup = (
        "import os, signal, threading; from hashlife._support import atomic\n"
        f"signal.signal(signal.SIGHUP, signal.SIG_DFL); real = os.{call}\n"
        f"os.{call} = lambda *given: (signal.raise_signal(signal.{name}), real(*given))\n"
    )
    status = subprocess.run([sys.executable, "-c", setup + program], cwd=folder, timeout=60).returncode
    return status, {path.name: path.read_text() for path in folder.iterdir()}


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("drafts", ["", NAMED_DRAFTS], ids=["usual", "named"])
def test_termination_waits_for_the_save(tmp_path, name, call, drafts):
    assert signalled(tmp_path, name, call, f"{drafts}\n{WRITE}") == (-getattr(signal, name), {"file": "new"})


@posix
def test_termination_waits_for_a_trial_of_the_folder(tmp_path):
    program = "atomic.check_writable('file')"
    assert signalled(tmp_path, "SIGTERM", "unlink", program) == (-signal.SIGTERM, {"file": "old"})


@posix
@pytest.mark.parametrize(("handler", "status"), [("signal.SIG_IGN", 0), ("lambda *_: os._exit(7)", 7)])
def test_the_programs_own_choice_for_a_signal_stands(tmp_path, handler, status):
    program = f"signal.signal(signal.SIGHUP, {handler}); {WRITE}"
    assert signalled(tmp_path, "SIGHUP", "fsync", program) == (status, {"file": "new"})


@linux
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_save_that_is_killed_on_another_thread_leaves_nothing(tmp_path, name):
    program = f"threading.Thread(target=lambda: {WRITE}).start()"
    assert signalled(tmp_path, name, "fsync", program) == (-getattr(signal, name), {"file": "old"})


def test_a_file_system_without_hard_links(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    atomic.write_atomically(str(tmp_path / "file"), b"new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "new"}


def test_a_file_that_is_open_elsewhere_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def replace_once_closed(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(atomic, "_REPLACE_PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr(os, "replace", replace_once_closed)
    atomic.write_atomically(str(tmp_path / "file"), b"new")
    assert (tmp_path / "file").read_text() == "new"

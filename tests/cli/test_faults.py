"""What the machine can do to a run. Each ends in one clear line, and leaves no file half-written."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import hashlife

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and devices")

OLD = "bo$2bo$3o!\n"


@pytest.fixture(autouse=True)
def buffered_output(monkeypatch):
    """Only output that is still in a buffer can fail a second time, at exit."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def file_limit(byte_count):
    return (
        "import resource, sys; sys.dont_write_bytecode = True\n"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({byte_count}, {byte_count}))"
    )


def command(*words, before="", main="main"):
    return [sys.executable, "-c", f"{before}\nfrom hashlife.cli import {main}\n{main}()", *map(str, words)]


def assert_one_line(done, cause):
    assert done.returncode == 1
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out.rle").write_text(OLD)
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "words",
    ["run acorn -g 5206 -o out.rle", "render acorn -g 5206 -o out.png", "series acorn -g 5206 -o out.csv"],
)
def test_a_disk_that_fills_in_mid_write(folder, words):
    done = subprocess.run(command(*words.split(), before=file_limit(200)), capture_output=True, text=True)
    assert_one_line(done, "too large")
    assert contents(folder) == {"out.rle": OLD}


PRINT_A_FRAME = command("glider", "--frontend", "terminal", main="view_main")


@pytest.mark.parametrize("words", [command("run", "gosper"), PRINT_A_FRAME], ids=["run", "view"])
def test_a_full_disk_behind_standard_output(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert_one_line(done, "No space left")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "words",
    ["run gosper", "run gosper -o -", "series gosper", "census block --json", "search --soups 0", "--help"],
)
def test_output_whose_last_byte_does_not_fit(tmp_path, monkeypatch, words, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    whole = subprocess.run(command(*words.split()), capture_output=True, check=True).stdout
    with (tmp_path / "out").open("w") as out:
        cramped = command(*words.split(), before=file_limit(len(whole) - 1))
        done = subprocess.run(cramped, stdout=out, stderr=subprocess.PIPE, text=True)
    assert_one_line(done, "too large")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("words", ["series glider -g 8000 --samples 8001", "run gosper -g 1e6 -o -"])
def test_a_pipe_that_closes_in_mid_write(monkeypatch, words, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with subprocess.Popen(command(*words.split()), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.read(10)
        child.stdout.close()
        assert (child.stderr.read(), child.wait(60)) == (b"", 1)


@pytest.mark.parametrize(("words", "status"), [("run gosper", 1), ("render gosper -o gun.png", 0)])
def test_closed_standard_output_fails_only_what_prints(folder, words, status):
    assert subprocess.run(command(*words.split()), preexec_fn=lambda: os.close(1)).returncode == status


def test_a_warning_that_cannot_be_shown_stops_nothing():
    with Path("/dev/full").open("w") as full:
        words = command("search", "--soups", 4, "--rule", "B2/S", "--max-population", 2000)
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=full, text=True)
    assert (done.returncode, done.stdout.count("too large")) == (0, 4)


def test_a_closing_terminal_cannot_spoil_the_last_checkpoint(folder):
    hang_up_again_and_again = """
import signal
from hashlife.runs._checkpoint import _Run
keep, save = _Run._keep, _Run.save
_Run._keep = lambda *given: (keep(*given), signal.raise_signal(signal.SIGHUP))
_Run.save = lambda run: (signal.raise_signal(signal.SIGHUP), save(run))
"""
    words = command("run", "acorn", "-g", 5206, "--checkpoint", "state", before=hang_up_again_and_again)
    assert subprocess.run(words).returncode == 129
    assert 0 < hashlife.load("state").generation < 5206
    assert sorted(path.name for path in folder.iterdir()) == ["out.rle", "state"]


def test_a_full_disk_behind_standard_error_keeps_the_status():
    with Path("/dev/full").open("w") as full:
        assert subprocess.run(command("run", "missing.rle"), stderr=full).returncode == 1


def test_no_standard_output_to_print_a_frame_on():
    done = subprocess.run(PRINT_A_FRAME, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: os.close(1))
    assert_one_line(done, "standard output is closed")


def test_a_read_only_folder(folder, need_program):
    folder.chmod(0o555)
    without_roots_powers = (
        [need_program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    )
    words = command("run", "out.rle", "-o", "new.rle")
    done = subprocess.run([*without_roots_powers, *words], capture_output=True, text=True)
    folder.chmod(0o755)
    assert_one_line(done, "ermission denied")
    assert contents(folder) == {"out.rle": OLD}


@pytest.mark.parametrize("words", ["series gosper -g 5000 --samples 5001", "patterns", "run gosper --json"])
def test_a_closed_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command(*words.split()), stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(
    "module", ["click", "attrs", "hashlife.core.store.store", "hashlife.cli.running._run"]
)
def test_ctrl_c_while_the_program_is_being_imported(module):
    interrupt = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.addaudithook(lambda event, details: event == 'exec' and {module!r} in sys.modules"
        " and signal.raise_signal(signal.SIGINT))"
    )
    done = subprocess.run(command("run", "gosper", before=interrupt), capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (130, "hashlife: interrupted")


def test_ctrl_c_at_any_moment_of_loading_stepping_and_saving(folder):
    soup = hashlife.Pattern.soup(1500, 1500, seed=1)
    hashlife.save(soup, "soup.rle")
    whole = soup.advance(64)
    ready = "import hashlife.cli.running._run; print(flush=True)"
    chance = random.Random(1)
    for _ in range(12):
        words = command("run", "soup.rle", "-g", 64, "-o", "out.rle", before=ready)
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
            child.stdout.readline()
            time.sleep(0.005 + 0.12 * chance.random())
            child.send_signal(signal.SIGINT)
            errors = child.communicate(timeout=60)[1]
        assert child.returncode in (0, 130, -signal.SIGINT)
        assert "Traceback" not in errors
        assert (folder / "out.rle").read_text() == OLD or hashlife.load("out.rle") == whole
        assert sorted(path.name for path in folder.iterdir()) == ["out.rle", "soup.rle"]


@pytest.mark.parametrize("spare_mebibytes", [0, 3, 12, 40])
def test_an_allocation_that_fails_leaves_the_patterns_usable(spare_mebibytes):
    program = f"""
import resource, hashlife
engine = hashlife.Engine(max_bytes=2**30, threads=2)
acorn = hashlife.load("acorn", engine=engine).advance(1)
soup = hashlife.Pattern.soup(64, 64, "B34/S34", seed=1, engine=engine)
hashlife.Pattern.soup(256, 256, seed=1).advance(1)  # which loads the method tiles
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + {spare_mebibytes} * 2**20, resource.RLIM_INFINITY))
try:
    soup.advance(2**30)
except MemoryError as error:
    print(type(error).__name__)
resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
print(acorn.advance(5205).population)
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120)
    assert output.split() == ["MemoryLimitError", "633"]


def test_a_cap_that_the_system_will_not_grant():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
    done = subprocess.run(
        command("run", "gosper", "--memory", "8G", before=limit), capture_output=True, text=True
    )
    assert_one_line(done, "lower memory cap")


def test_ctrl_c_while_a_class_is_being_made():
    interrupt = (
        "import hashlife.cli.running._run\n"
        "class Field:\n"
        "    def __set_name__(*_): raise KeyboardInterrupt\n"
        "hashlife.cli.running._run.open_pattern = lambda *_, **__: type('Late', (), {'field': Field()})"
    )
    done = subprocess.run(command("run", "gosper", before=interrupt), capture_output=True, text=True)
    assert (done.returncode, done.stderr.strip()) == (130, "hashlife: interrupted")


def test_ctrl_c_while_the_program_is_exiting():
    interrupt = (
        "import atexit, signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "atexit.register(lambda: signal.raise_signal(signal.SIGINT))"
    )
    done = subprocess.run(command("run", "gosper", before=interrupt), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, "")
    assert "Gosper" in done.stdout


def test_a_second_ctrl_c_while_a_search_stops_its_workers():
    interrupt = (
        "from concurrent.futures import ProcessPoolExecutor\n"
        "import multiprocessing, threading\n"
        "pools = []  # one that is collected stops its own workers\n"
        "def shutdown(pool, **_): pools.append(pool); raise KeyboardInterrupt\n"
        "ProcessPoolExecutor.shutdown = shutdown\n"
        "threading._register_atexit(lambda: [child.join() for child in multiprocessing.active_children()])"
    )
    words = command("search", "--soups", 1, "--workers", 1, before=interrupt)
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (130, "hashlife: interrupted")


@pytest.mark.parametrize("granted", [0, 1])
def test_a_search_that_is_refused_a_thread(granted):
    refuse = f"""
import itertools, multiprocessing, threading
count, start = itertools.count(), threading.Thread.start
def start_or_refuse(thread):
    if multiprocessing.parent_process() is None and next(count) >= {granted}:
        raise RuntimeError("can't start new thread")
    start(thread)
threading.Thread.start = start_or_refuse
"""
    words = command("search", "--soups", 1, "--workers", 1, before=refuse)
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("hashlife: ")

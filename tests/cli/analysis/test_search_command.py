import json
import logging
import os
import re
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

import hashlife

PROGRAM = [sys.executable, "-c", "from hashlife.cli import main; main()"]
SOUPS = 40_000  # some seconds of work, so that a search can be stopped well before its end


@contextmanager
def started(*command, **streams):
    """In a process group of its own, so that no worker outlives a failed test."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(command, start_new_session=True, text=True, **streams) as process:
        try:
            yield process
        finally:
            if os.name == "posix":
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            else:  # there are no groups, but a worker leaves with its parent
                process.kill()


def searching(checkpoint, *more, soups=SOUPS):
    options = ["--checkpoint", checkpoint, "--checkpoint-seconds", "0.01", "--json"]
    return started(*PROGRAM, "search", "--soups", str(soups), *options, *more)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def saved_soups(path):
    return json.loads(path.read_text().splitlines()[1])["tally"]["soups"] if path.exists() else 0


@pytest.fixture(autouse=True)
def logging_restored():
    """The command owns its process, and turns logging off for good on a cluster."""
    yield
    logging.disable(logging.NOTSET)


@pytest.fixture(scope="module")
def undisturbed():
    return subprocess.check_output([*PROGRAM, "search", "--soups", str(SOUPS), "--json"], text=True)


def test_every_sample_opens_and_leaves_its_object(cli):
    result = cli("search --soups 30 --rule B36/S23 --seed x --max-generations 600 --json").json
    assert result["soups"] == 30
    assert list(result["samples"]) == list(result["objects"])
    for code, sample in result["samples"].items():
        assert code in cli(f"census {sample['pattern']} --rule B36/S23 --json").json["objects"]
    assert result["unsettled"]
    for soup in result["unsettled"] + result["longest"]:
        cells = set(hashlife.Pattern.soup(16, 16, seed=f"x:{soup['soup']}").cells())
        assert set(hashlife.load(soup["pattern"]).cells()) == cells


def test_the_text_report(cli):
    status, out, err = cli("search --soups 30 --max-generations 1000 --seed \x1b[31m")
    assert (status, err) == (0, "")
    assert "\x1b" not in out
    assert re.search(r"\d+  block +xs4_33\n", out)
    assert int(re.search(r"unsettled +(\d+)", out)[1]) == out.count("still active") > 0
    assert cli(f"census {out.split()[-1]} --json").json["lifespan"] == int(
        re.search(r"in generations\n *([\d,]+)", out)[1].replace(",", "")
    )


def test_with_a_symmetry_the_report_gives_each_soups_text(cli):
    line = "search --soups 20 --seed k_é --symmetry D4_+2 --max-generations 600"
    result = cli(f"{line} --json").json
    assert result["symmetry"] == "D4_+2"
    assert result["unsettled"]
    for soup in [*result["samples"].values(), *result["longest"], *result["unsettled"]]:
        assert soup["text"] == f"k_é{soup['soup']}"
        assert hashlife.load(soup["pattern"]) == hashlife.Pattern.catagolue_soup(soup["text"], "D4_+2")
    out, first = cli(line).out, result["longest"][0]
    assert re.search(r"\nsymmetry +D4_\+2\n", out)
    assert re.search(f"soup {first['soup']} +{first['text']} +{first['pattern']}\n", out)


def test_without_a_symmetry_the_report_names_none(cli):
    result = cli("search --soups 1 --json").json
    assert (result["symmetry"], list(result["longest"][0])) == (None, ["soup", "pattern", "lifespan"])
    assert "symmetry" not in cli("search --soups 1").out


def test_a_seed_that_is_not_utf_8_is_shown_escaped(cli):
    assert "  k_\\udcff0  xp0_" in cli("search --soups 1 --symmetry C1 --seed k_\udcff").out


def test_an_unknown_symmetry(cli):
    status, out, err = cli("search --soups 1 --symmetry D8")
    assert (status, out) == (1, "")
    assert re.fullmatch(r"hashlife: there is no symmetry 'D8': expected one of C1, .*D8_1.*\n", err)


def test_an_explosive_rule(cli):
    status, out, err = cli("search --soups 8 --rule B2/S")
    assert (status, out.count("too large")) == (0, 8)
    assert "B2/S is explosive" in err


@pytest.mark.parametrize(
    "line", ["", "--soups x", "--soups 1 --workers 0", "--soups 1 --checkpoint-seconds 0"]
)
def test_wrong_usage(cli, line):
    assert cli(f"search {line}").status == 2


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_a_terminal_is_shown_the_pace_and_the_time_left():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    shown = bytearray()

    def shows_forecast():
        if select.select([ours], [], [], 0)[0]:
            shown.extend(os.read(ours, 4096))
        return re.search(rb"/1,000,000, *[\d.]+ soups/s, [\d:]+ left", shown)

    try:
        with started(*PROGRAM, "search", "--soups", "1e6", stderr=theirs):
            wait_until(shows_forecast)
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_stopping_in_every_way_counts_no_soup_twice(tmp_path, undisturbed):
    path = tmp_path / "checkpoint"
    for send, number, status, message in [
        (os.killpg, signal.SIGINT, 130, "hashlife: interrupted"),  # Ctrl-C reaches the workers too
        (os.kill, signal.SIGTERM, 143, ""),
        (os.killpg, signal.SIGHUP, 129, ""),
        (os.kill, signal.SIGKILL, -9, ""),
    ]:
        before = saved_soups(path)
        with searching(path, "--workers", "2", soups=10**9) as process:
            wait_until(lambda before=before: saved_soups(path) > before + 20)
            send(process.pid, number)
            out, err = process.communicate(timeout=30)  # a surviving worker would hold the pipes open
        assert (process.returncode, out) == (status, "")
        # After a kill, Python's resource tracker may say that it has cleaned up.
        assert err.strip() == message or (number == signal.SIGKILL and "resource_tracker" in err)
        assert "Traceback" not in err
    assert saved_soups(path) < SOUPS
    with searching(path, "--workers", "3") as process:
        assert process.communicate(timeout=60) == (undisturbed, "")
    assert list(tmp_path.iterdir()) == [path]


def test_a_killed_search_takes_its_workers_with_it_and_resumes(tmp_path, undisturbed):
    path = tmp_path / "checkpoint"
    with searching(path, "--workers", "2", soups=10**9) as process:
        wait_until(lambda: saved_soups(path) > 20)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        assert len(workers) >= 2
        wait_until(lambda: not any(map(is_alive, workers)))
    assert saved_soups(path) < SOUPS
    with searching(path, "--workers", "2") as process:
        assert process.communicate(timeout=120) == (undisturbed, "")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits")
def test_more_workers_than_the_system_allows():
    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)); "
    with started(*PROGRAM[:2], limit + PROGRAM[2], "search", "--soups", "99", "--workers", "50") as process:
        out, err = process.communicate(timeout=60)  # the workers that did start must not be waited for
    assert (process.returncode, out) == (1, "")
    assert re.fullmatch(r"hashlife: cannot start 50 worker processes \(.+\): use fewer workers\n", err)


class Cluster:
    """A Dask scheduler on this machine's loopback address, and a way to add workers."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        card = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def add_worker(self, **environment):
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self._folder]
        return self._start("worker", self.address, *options, env=os.environ | environment)

    def _start(self, role, *options, env=None):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options]
        private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        process = started(*command, *private, stderr=subprocess.DEVNULL, cwd=self._folder, env=env)
        return self._stack.enter_context(process)


@pytest.fixture
def cluster(tmp_path):
    pytest.importorskip("distributed")
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


def test_a_worker_of_another_release_that_joins_late_stops_the_search(cluster, tmp_path):
    path, record = tmp_path / "checkpoint", tmp_path / "other" / "hashlife_engine-0.0.7.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: hashlife-engine\nVersion: 0.0.7\n")
    cluster.add_worker()
    with searching(path, "--scheduler", cluster.address, "--workers", "2", soups=10**9) as process:
        wait_until(lambda: saved_soups(path) > 0)
        cluster.add_worker(PYTHONPATH=str(record.parent))
        _, err = process.communicate(timeout=90)
    assert process.returncode == 1
    assert re.search(
        f"after {saved_soups(path):,} soups: the worker at tcp://127.0.0.1:[0-9]+ has hashlife 0.0.7, but",
        err,
    )


def test_a_worker_with_other_code_under_the_same_number_stops_a_search_from_python(cluster, tmp_path):
    from distributed import Client

    (tmp_path / "other/hashlife/soups").mkdir(parents=True)
    for module in "__init__.py", "soups/__init__.py", "soups/_batch.py":
        (tmp_path / "other/hashlife" / module).touch()
    cluster.add_worker(PYTHONPATH=str(tmp_path / "other"))
    refused = pytest.raises(hashlife.HashlifeError, match=r"has other code .* install the same release")
    with Client(cluster.address, set_as_default=False) as client, refused:
        hashlife.search(5, executor=client.get_executor(pure=False))


def test_a_dask_cluster_that_loses_a_worker_and_then_its_scheduler(cli, cluster, tmp_path, undisturbed):
    import distributed

    path, address = tmp_path / "checkpoint", cluster.address
    workers = [cluster.add_worker() for _ in range(2)]
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        mistaken = next(iter(client.nthreads()))
    assert "that is the address of a worker" in cli(f"search --soups 5 --scheduler {mistaken}").err
    symmetric = "search --soups 5 --symmetry C4_1 --json"
    assert cli(f"{symmetric} --scheduler {address}").json == cli(symmetric).json
    cramped = cli(f"search --soups 1 --rule B2/S --max-population 1e6 --memory 2M --scheduler {address}")
    assert cramped.err.startswith("hashlife: soup 0 does not fit in a worker's 1 MiB")

    with searching(path, "--scheduler", address) as process:
        wait_until(lambda: saved_soups(path) > 50)
        workers[0].kill()
        assert saved_soups(path) < SOUPS
        assert process.communicate(timeout=90)[0] == undisturbed

    with searching(path, "--scheduler", address, soups=10**9) as process:
        wait_until(lambda: saved_soups(path) > SOUPS)
        cluster.scheduler.kill()
        _, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert re.fullmatch(f"hashlife: the search stopped after {saved_soups(path):,} soups: .*\n", err)


def test_nothing_that_dask_logs_is_shown():
    pytest.importorskip("distributed")
    names = ["distributed.client", "distributed.gc", "tornado.application", "asyncio", "concurrent.futures"]
    late = (
        f"import atexit, logging; [atexit.register(logging.getLogger(name).error, name) for name in {names}]"
    )
    address = "pigeon://127.0.0.1:1"  # a Client that is given this complains again when it is collected
    with started(
        *PROGRAM[:2], f"{late}; {PROGRAM[2]}", "search", "--soups", "5", "--scheduler", address
    ) as process:
        _, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert re.fullmatch(f"hashlife: cannot reach a Dask scheduler at '{address}': .*'pigeon'.*\n", err)


@pytest.mark.parametrize("is_listening", [False, True])
def test_an_unreachable_scheduler(cli, monkeypatch, is_listening):
    pytest.importorskip("distributed")
    monkeypatch.setattr("hashlife.soups._dask._CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if is_listening:
            deaf.listen()
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        status, out, err = cli(f"search --soups 5 --scheduler {address}")
    assert (status, out) == (1, "")
    assert f"cannot reach a Dask scheduler at '{address}': no answer in 0.3 seconds" in err


@pytest.mark.parametrize(
    ("scheme", "cause"), [("tcp", "something else answers there"), ("tls", "TLS expects")]
)
def test_a_web_server_is_not_a_scheduler(cli, scheme, cause):
    pytest.importorskip("distributed")
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as connections:

        def refuse():
            connections.enter_context(server.accept()[0]).sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

        if scheme == "tcp":  # without certificates, TLS fails before it connects
            threading.Thread(target=refuse, daemon=True).start()
        address = f"{scheme}://127.0.0.1:{server.getsockname()[1]}"
        status, out, err = cli(f"search --soups 5 --scheduler {address}")
    assert (status, out) == (1, "")
    assert f"cannot reach a Dask scheduler at '{address}': {cause}" in err


def test_a_cluster_without_dask(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = cli("search --soups 5 --scheduler=")
    assert status == 1
    assert "pip install distributed" in err


def test_a_port_out_of_range_does_not_wrap_round(cli):
    pytest.importorskip("distributed")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"tcp://127.0.0.1:{server.getsockname()[1] + 2**16}"
        status, _, err = cli(f"search --soups 5 --scheduler {address}")
        assert not select.select([server], [], [], 0)[0]
    assert (status, err) == (1, f"hashlife: the port in '{address}' must be from 1 to 65535\n")

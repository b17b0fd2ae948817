import gzip
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hashlife import FileError, MemoryLimitError, Pattern, load, save
from hashlife.formats._reading import Reading
from hashlife.runs import _checkpoint, _periodic_saving

STORED = Path(__file__).parents[2] / "stored"
GENERATIONS = 4000


def test_the_answer_is_the_same_and_the_notes_are_kept(cli):
    result = cli("run gosper -g 2^3000 --checkpoint state -o far.mc --json")
    assert result.json["population"] == 44 + 2**3000 // 30 * 5  # 44 cells at 16, and 5 more every 30
    assert load("far.mc").comments == load("gosper").comments
    assert load("state") == load("far.mc")
    assert (
        cli("run gosper -g 2^3000 --checkpoint state --json").json["population"] == result.json["population"]
    )


def test_a_stored_checkpoint_of_version_1_resumes(cli):
    """It is the acorn's at generation 1,023, but with a block added far away that shows it was used."""
    shutil.copy(STORED / "run-checkpoint-1.mc.gz", "state")
    result = cli("run - -g 5206 --checkpoint state --json", b"bo$3bo$2o2b3o!")
    assert result.json["population"] == 633 + 4


@pytest.mark.parametrize("job", ["acorn -g 101", "glider -g 100", "acorn -g 100 --rule B36/S23"])
def test_another_jobs_checkpoint_is_refused_and_kept(cli, job):
    cli("run acorn -g 100 --checkpoint state")
    before = Path("state").read_bytes()
    result = cli(f"run {job} --checkpoint state")
    assert (result.status, "another job" in result.err, Path("state").read_bytes()) == (1, True, before)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"bo$2bo$3o!", "not a checkpoint"),
        (b"my thesis", "not a checkpoint"),
        (gzip.compress(b"[M2]\n#C hashlife run checkpoint 2 00\n"), "later release"),
    ],
    ids=["pattern", "prose", "future"],
)
def test_another_file_is_never_overwritten(cli, content, cause):
    Path("state").write_bytes(content)
    result = cli("run acorn -g 100 --checkpoint state")
    assert (result.status, cause in result.err, Path("state").read_bytes()) == (1, True, content)


def test_a_fault_in_the_checkpoint_is_not_blamed_on_the_pattern(cli):
    Path("state").write_text("my thesis")
    assert "cannot read" not in cli("run acorn -g 100 --rule Missing --checkpoint state").err


def test_refusals_before_the_work(cli):
    assert "folder does not exist" in cli("run acorn --rule B2/S -g 1e9 --checkpoint missing/state").err
    assert cli("run acorn -g 9 --checkpoint=").err == "hashlife: cannot write '': the file's name is empty\n"
    assert cli("run acorn -g 9 --checkpoint state --verify").status == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("stop", "status"), [("SIGKILL", -9), ("SIGTERM", 143), ("SIGHUP", 129), ("SIGINT", 130)]
)
def test_a_stopped_run_resumes(tmp_path, stop, status):
    soup = Pattern.soup(600, 600, "B34/S34:T1400,1400", seed=1)
    save(soup, tmp_path / "soup.mc")
    state = tmp_path / "state"
    program = [sys.executable, "-c", "from hashlife.cli import main; main()", "run", tmp_path / "soup.mc"]
    command = [*program, f"-g{GENERATIONS}", "--checkpoint", state, "--checkpoint-seconds=0.01", "--json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while not state.exists() and child.poll() is None:
            time.sleep(0.002)
        child.send_signal(getattr(signal, stop))
    assert child.returncode == status
    reached = load(state)
    assert 0 < reached.generation < GENERATIONS
    assert reached == soup.advance(reached.generation)
    finished = json.loads(subprocess.check_output([*command, "--checkpoint-seconds=60"]))
    assert finished["population"] == soup.advance(GENERATIONS).population
    assert sorted(path.name for path in tmp_path.iterdir()) == ["soup.mc", "state"]


def test_a_grid_finds_a_period_that_is_longer_than_the_interval(cli):
    """The glider is home after 4 × 100 × 101 generations."""
    line = (
        f"run glider --rule B3/S23:T100,101 -g {40_400 * 10**20} --checkpoint state --checkpoint-seconds 1e-3"
    )
    assert cli(f"{line} --json").json["bbox"] == cli("run glider --rule B3/S23:T100,101 --json").json["bbox"]


@pytest.mark.parametrize(
    ("place", "error", "cause"),
    [
        ("_periodic_saving.write_atomically", FileError("the disk is full"), "the disk is full"),
        ("_checkpoint.encode_pattern", MemoryError(), "out of memory"),
        ("_checkpoint.packed", MemoryError(), "out of memory"),
        ("_checkpoint.gzip.compress", OverflowError("too long"), "too long"),
    ],
)
def test_a_checkpoint_that_cannot_be_written_loses_no_result(cli, monkeypatch, place, error, cause):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(f"hashlife.runs.{place}", refuse)
    result = cli("run acorn -g 5206 --checkpoint state --checkpoint-seconds 1e-9 -o ash.rle --json")
    assert (result.status, result.json["population"], load("ash.rle").population) == (1, 633, 633)
    assert result.err.splitlines() == [
        f"hashlife: {kind}the checkpoint is out of date: {cause}" for kind in ("warning: ", "")
    ]


def test_a_result_too_large_for_macrocell_is_checkpointed_as_rle(cli, noise, monkeypatch):
    assert cli("run noise.rle -g 1 --checkpoint state -o out.rle").status == 0
    assert load("out.rle") == load("state") == noise
    assert gzip.decompress(Path("state").read_bytes()).startswith(b"#CXRLE")

    counts, advance = [], _checkpoint.advance_in_strides
    monkeypatch.setattr(
        _checkpoint, "advance_in_strides", lambda *given: counts.append(given[1]) or advance(*given)
    )
    assert cli("run noise.rle -g 1 --checkpoint state -o again.rle").status == 0
    assert (load("again.rle"), counts) == (noise, [0])


def test_a_result_too_large_for_any_checkpoint_is_still_given(cli, limit_files):
    limit_files(500)
    result = cli("run - -g 5206 --checkpoint state --json", b"bo$3bo$2o2b3o!")
    assert (result.status, result.json["population"], list(Path().iterdir())) == (1, 633, [])


def test_the_result_is_saved_before_the_last_checkpoint_can_fill_the_disk(cli, monkeypatch):
    seen = []
    monkeypatch.setattr(
        _periodic_saving, "write_atomically", lambda *_: seen.append(load("ash.rle").population)
    )
    assert (cli("run acorn -g 5206 --checkpoint state -o ash.rle").status, seen) == (0, [633])


def exceed_the_cap(*_, **__):
    raise MemoryLimitError("the cap is full")


@pytest.fixture
def room_for_one_stride(monkeypatch):
    advance = _checkpoint.advance_in_strides

    def one_stride(start, _generations, *more):
        advance(start, 16, *more)
        exceed_the_cap()

    monkeypatch.setattr(_checkpoint, "advance_in_strides", one_stride)


@pytest.mark.usefixtures("room_for_one_stride")
def test_a_cap_with_no_room_for_strides_loses_no_result(cli):
    result = cli("run acorn -g 5206 --checkpoint state --json")
    assert (result.status, result.json["population"], load("state").population) == (0, 633, 633)
    assert "starts again" in result.err


@pytest.mark.usefixtures("room_for_one_stride")
def test_a_run_that_outgrows_its_cap_altogether_keeps_its_last_stride(cli, monkeypatch):
    monkeypatch.setattr(Pattern, "advance", exceed_the_cap)
    result = cli("run acorn -g 5206 --checkpoint state")
    assert (result.status, load("state").generation) == (1, 16)
    assert result.err.endswith("hashlife: the cap is full\n")


def test_a_rescue_leaves_the_checkpoints_name_free(cli):
    assert "kept as macrocell in far-2.mc" in cli("run gosper -g 2^100 -o far.rle --checkpoint far.mc").err
    assert cli("run gosper -g 2^100 --checkpoint far.mc").status == 0


def test_a_checkpoint_that_reads_with_something_left_out_is_damaged(cli, monkeypatch):
    cli("run acorn -g 100 --checkpoint state")
    monkeypatch.setattr(
        _checkpoint, "read_file", lambda path, **_: Reading(load(path), ("3 cells were dropped",))
    )
    result = cli("run acorn -g 100 --checkpoint state")
    assert (result.status, "damaged checkpoint (3 cells were dropped)" in result.err) == (1, True)


@pytest.mark.parametrize("options", ["-o ./state.mc", "--checkpoint-seconds nan", "--checkpoint-seconds 0"])
def test_senseless_usage(cli, options):
    assert cli(f"run acorn -g 9 --checkpoint state.mc {options}").status == 2

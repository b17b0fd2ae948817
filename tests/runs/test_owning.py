import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import filelock
import pytest

from hashlife import FileError, load, search
from hashlife._support.atomic import _draft_beside
from hashlife.runs._checkpoint import run_checkpointed
from hashlife.runs._owning import owning

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and pipes")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names():
    return sorted(path.name for path in Path().iterdir())


def a_search(path="state", progress=None):
    with ThreadPoolExecutor(1) as executor:
        return search(2, checkpoint=path, executor=executor, progress=progress)


def a_run(path="state", progress=None):
    return run_checkpointed(load("acorn"), 100, path, 60, lambda _: nullcontext(progress), print)


@pytest.mark.parametrize("first", [a_run, a_search])
@pytest.mark.parametrize("second", [a_run, a_search])
def test_a_second_job_is_refused_while_the_first_lasts(first, second):
    refusals = []

    def intrude(_fraction):
        with pytest.raises(FileError, match="state is in use") as refusal:
            second(str(Path("state").absolute()))
        refusals.append(refusal)

    first(progress=intrude)
    assert refusals
    assert names() == ["state"]
    first()


@pytest.mark.parametrize("job", [a_run, a_search])
def test_a_killed_owner_leaves_nothing_in_the_way(job):
    program = (
        "from hashlife.runs._owning import owning\nwith owning('state', print): print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as owner:
        owner.stdout.readline()
        half_written, unrelated = (Path(_draft_beside(name)) for name in ("state", "other"))
        half_written.touch()
        unrelated.touch()
        with pytest.raises(FileError, match="in use"):
            job()
        assert half_written.exists()
        owner.kill()
    job()
    assert names() == [unrelated.name, "state"]


def test_two_checkpoints_can_share_a_folder():
    with owning("other", print):
        assert a_search().soups == 2


@posix
def test_a_link_is_the_same_checkpoint():
    Path("link").symlink_to("state")
    with owning("state", print), pytest.raises(FileError, match="in use"):
        a_search("link")


@posix
@pytest.mark.parametrize("job", [a_run, a_search])
def test_a_pipe_is_not_waited_for(job):
    os.mkfifo("state")
    with pytest.raises(FileError, match="a pipe or a device"):
        job()


def test_a_file_from_a_program_that_takes_no_lock_is_not_overwritten():
    with pytest.warns(RuntimeWarning, match="another program has changed state"):
        assert a_search(progress=lambda _: Path("state").write_text("theirs")).soups == 2
    assert Path("state").read_text() == "theirs"


def test_a_drive_without_locks_still_takes_a_checkpoint(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(filelock.FileLock, "acquire", refuse)
    with pytest.warns(RuntimeWarning, match="cannot be locked"):
        a_search()
    assert names() == ["state"]

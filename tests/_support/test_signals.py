import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hashlife.plugins import trapping_signals

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture(autouse=True)
def default_handler():
    before = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGTERM, before)


def test_a_signal_unwinds_with_the_shells_status():
    with pytest.raises(SystemExit) as stopped, trapping_signals("SIGTERM", "SIGNOTHING"):
        signal.raise_signal(signal.SIGTERM)
    assert (stopped.value.code, signal.getsignal(signal.SIGTERM)) == (143, signal.SIG_DFL)


@pytest.mark.parametrize(("override", "expected"), [(False, []), (True, [143])])
def test_the_programs_own_choice_stands_unless_overridden(override, expected):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    statuses = []
    with trapping_signals("SIGTERM", handler=statuses.append, override=override):
        signal.raise_signal(signal.SIGTERM)
    assert (statuses, signal.getsignal(signal.SIGTERM)) == (expected, signal.SIG_IGN)


def test_another_thread_traps_nothing():
    def handler_inside():
        with trapping_signals("SIGTERM"):
            return signal.getsignal(signal.SIGTERM)

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(handler_inside).result() == signal.SIG_DFL

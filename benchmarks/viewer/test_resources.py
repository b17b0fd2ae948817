"""The processor time and memory that the window uses. LONG_RUN_SECONDS sets the length of the long run."""

import os

from viewer.scenes import SMALL_CAP

LONG_RUN_SECONDS = float(os.environ.get("LONG_RUN_SECONDS", "60"))
SOUP = "1024×1024 soup"


def test_a_paused_window_is_idle(results, in_window):
    percent = 100 * in_window("paused_share", SOUP)
    results.add("Paused window", SOUP, percent=percent)
    results.at_most("a paused window: percent of a core", percent, 1)


def test_a_long_run_stays_within_a_small_cap(results, in_window):
    seen = in_window("long_run", SOUP, LONG_RUN_SECONDS, seconds=LONG_RUN_SECONDS)
    # The growth is all that the process gains over the paused window, drawing included.
    engine, growth = seen["engine_bytes"], max(seen["growth_bytes"])
    results.add(
        "Long run",
        SOUP,
        duration=LONG_RUN_SECONDS,
        cap_mib=SMALL_CAP / 2**20,
        engine_mib=engine / 2**20,
        growth_mib=growth / 2**20,
        last_growth_mib=seen["growth_bytes"][-1] / 2**20,
    )
    results.at_most("a long run: the engine's memory over its cap", engine / SMALL_CAP, 1)
    results.at_most("a long run: the process's growth over the cap", growth / SMALL_CAP, 1.25)
    # Resident memory rises and falls with each collection, which would hide a slow leak of objects.
    *_, third, fourth = seen["python_blocks"]
    results.at_most("a long run: Python's blocks in the last quarter over the third", fourth / third, 1.01)
    assert seen["is_running"]
    assert engine > SMALL_CAP / 2, "the run never came near its cap"


def test_a_changing_title_takes_no_memory(results, in_window):
    """A leak of 200 bytes a frame takes most of an hour to show in a run, and seconds to show here."""
    results.at_most("bytes kept for each change of title", in_window("bytes_kept_by_a_title"), 20)

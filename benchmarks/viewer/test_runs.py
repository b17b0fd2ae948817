"""The generations a second of a run in the real window."""

import pytest
from viewer.scenes import GALAXY_IF_INSTALLED, GUN

SLOW_FRAME_SECONDS = 0.2
PACED = "60 steps a second"


def test_slow_frames_do_not_slow_a_run(results, in_window):
    quick, slow = (in_window("run_rates", GUN, ["faster"] * 3, added) for added in (0, SLOW_FRAME_SECONDS))
    results.add("Runs", GUN, step=8, speed=PACED, **quick)
    results.add(
        "Runs", f"{GUN}, with {SLOW_FRAME_SECONDS} s added to each frame", step=8, speed=PACED, **slow
    )
    ratio = slow["generation_rate"] / quick["generation_rate"]
    results.at_least("a run: its speed at 5 frames a second over that at full frame rate", ratio, 0.9)


@pytest.mark.parametrize("name", [GUN, "512×512 soup", GALAXY_IF_INSTALLED])
def test_flat_out(results, in_window, name):
    paced = in_window("run_rates", name, ["raise_rate"] * 3 if name == GUN else [])  # the others open at 60
    flat_out = in_window("run_rates", name, ["flat_out"])
    results.add("Runs", name, step=1, speed="flat out", **flat_out)
    steps = flat_out["generation_rate"] / flat_out["frame_rate"]
    results.at_least(f"flat out, {name}: steps for each frame", steps, 3)
    frames = flat_out["frame_rate"] / paced["frame_rate"]
    results.at_least(f"flat out, {name}: frame rate over that of a run at {PACED}", frames, 0.4)

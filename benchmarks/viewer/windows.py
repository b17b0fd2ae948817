"""The measurements that open a real window. The fixture `in_window` runs each in a process of its own."""

import json
import math
import os
import statistics
import sys
import time
from pathlib import Path

import pyglet
from timing import timed
from viewer.scenes import HEIGHT, SMALL_CAP, WIDTH, make_pattern

import hashlife
from hashlife.player import Player

# Made once: a Path interns its parts, and one a frame would grow Python's table of them by megabytes.
STATM = Path("/proc/self/statm")
THREADS = max(hashlife.Engine().threads - 1, 1)  # as in hashlife-view
WATCHED_SECONDS = 4
RUN_SECONDS = 3


def resident_bytes():
    return int(STATM.read_text().split()[1]) * os.sysconf("SC_PAGESIZE")


def new_player(name, threads=THREADS):
    return Player(make_pattern(name, hashlife.Engine(threads=threads, max_bytes=2**30)))


def watch(player, begin, seconds, *, end=lambda: None, tick=None, draw=None):
    """Open the viewer, let it settle, call `begin`, and so many seconds later call `end` and close it.

    From `begin` on, `tick` and `draw` are called in place of the viewer's own, and are given a function that
    does what those would have done. The viewer is woken after `begin` if there is either.
    """
    pyglet.options.shadow_window = pyglet.options.debug_gl = False
    from hashlife_viewer._window import Viewer

    has_begun = False

    class WatchedViewer(Viewer):
        def _tick(self, elapsed):
            if has_begun and tick:
                tick(lambda: Viewer._tick(self, elapsed))
            else:
                super()._tick(elapsed)

        def _draw(self):
            if has_begun and draw:
                draw(super()._draw)
            else:
                super()._draw()

    def start(_):
        nonlocal has_begun
        has_begun = True
        begin()
        if tick or draw:
            viewer.on_expose()
        pyglet.clock.schedule_once(finish, seconds)

    def finish(_):
        end()
        pyglet.app.exit()

    viewer = WatchedViewer(player)
    pyglet.clock.schedule_once(start, 1.5)
    viewer.run()
    player.close()


def run_at_step_8(player):
    for command in ("faster", "faster", "faster", "run"):
        player.perform(command)


def frames(activity, name):
    """The median and the worst time of a frame during an activity, and the checkout that was measured."""
    player, times = new_player(name), []
    beginnings = {
        "panning": lambda: player.zoom(2),
        "zooming": lambda: None,
        "running": lambda: run_at_step_8(player),
        "jumping": lambda: player.go_to(
            10**3000
        ),  # The galaxy reaches any lesser goal too soon to be watched.
        "identifying": lambda: player.perform("identify"),
    }

    def tick(plain_tick):
        start = time.perf_counter()
        if activity in ("panning", "jumping", "identifying"):
            player.pan(3 if len(times) % 200 < 100 else -3, 0)
        elif activity == "zooming" and len(times) % 4 == 0:  # before the last glide has ended
            player.zoom(1 if len(times) % 16 < 8 else -1, at=(WIDTH // 2, HEIGHT // 2))
        generation = player.pattern.generation
        plain_tick()
        has_stepped = activity == "running" and player.pattern.generation != generation
        is_identifying = activity == "identifying" and player.findings and player.is_active
        is_jumping = activity == "jumping" and player.progress is not None
        if activity in ("panning", "zooming") or has_stepped or is_identifying or is_jumping:
            times.append(time.perf_counter() - start)

    watch(player, beginnings[activity], WATCHED_SECONDS, tick=tick)
    checkout = str(Path(hashlife.__file__).resolve().parents[1])
    return {"median": statistics.median(times), "worst": max(times), "checkout": checkout}


def plain_frame(count=100):
    """The median time of the least that a frame can do: upload a window's pixels, and show them."""
    window = pyglet.window.Window(WIDTH, HEIGHT, vsync=False)
    picture = pyglet.image.ImageData(WIDTH, HEIGHT, "RGBA", os.urandom(4 * WIDTH * HEIGHT))
    sprite = pyglet.sprite.Sprite(texture := picture.get_texture())

    def draw():
        texture.blit_into(picture, 0, 0, 0)
        window.clear()
        sprite.draw()
        window.flip()
        window.dispatch_events()

    return statistics.median(timed(draw).seconds for _ in range(count))


def run_rates(name, commands, added_seconds=0):
    """The generations and frames in each second of a run, after some commands, with each frame slowed."""
    player, shown = new_player(name, threads=1), []

    def begin():
        for command in (*commands, "run"):
            player.perform(command)

    def draw(plain_draw):
        if player.is_running:
            shown.append((time.perf_counter(), player.pattern.generation))
        plain_draw()
        time.sleep(added_seconds)

    watch(player, begin, RUN_SECONDS, draw=draw)
    (began, first), (ended, last) = shown[0], shown[-1]
    return {
        "generation_rate": (last - first) / (ended - began),
        "frame_rate": (len(shown) - 1) / (ended - began),
    }


def paused_share(name):
    """The share of a core that a paused window uses."""
    clocks = []

    def read_clocks():
        clocks.append((time.process_time(), time.perf_counter()))

    watch(new_player(name), read_clocks, WATCHED_SECONDS, end=read_clocks)
    (cpu_before, before), (cpu_after, after) = clocks
    return (cpu_after - cpu_before) / (after - before)


def long_run(name, seconds):
    """The engine's peak, and in each quarter of a run the process's growth and Python's fewest blocks."""
    # Tiles alone would never come near the small cap.
    engine = hashlife.Engine(threads=THREADS, max_bytes=SMALL_CAP, method="tree")
    player = Player(make_pattern(name, engine))
    # Only the extremes are kept, since a list of samples would itself grow.
    seen = {"engine_bytes": 0, "growth_bytes": [0] * 4, "python_blocks": [math.inf] * 4}
    before = {}

    def begin():
        run_at_step_8(player)
        before.update(time=time.perf_counter(), bytes=resident_bytes())

    def tick(plain_tick):
        plain_tick()
        quarter = min(int(4 * (time.perf_counter() - before["time"]) / seconds), 3)
        seen["engine_bytes"] = max(seen["engine_bytes"], engine.used_bytes)
        seen["growth_bytes"][quarter] = max(seen["growth_bytes"][quarter], resident_bytes() - before["bytes"])
        seen["python_blocks"][quarter] = min(seen["python_blocks"][quarter], sys.getallocatedblocks())

    watch(player, begin, seconds, tick=tick, end=lambda: seen.update(is_running=player.is_running))
    return seen


def bytes_kept_by_a_title(count=30_000):
    from hashlife_viewer.desktops import window_class

    window = window_class().open("")
    sizes = []
    for _ in range(2):
        for generation in range(count):
            window.set_caption(f"Untitled - generation {generation:,}")
            window.dispatch_events()
        sizes.append(resident_bytes())
    window.close()
    return (sizes[1] - sizes[0]) / count


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))

"""The words that describe a player's state."""

from collections.abc import Callable

from hashlife._support.numbers import abbreviated, concise, spelt_out
from hashlife._support.text import printable
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.player._session import Session
from hashlife.player.view._camera import Camera

_EXACT_DIGITS = 240  # more than a line of any screen holds


def title(session: Session) -> str:
    tab = session.tab
    name, star = printable(tab.name) or "Untitled", "*" if tab.editor.has_unsaved_edits else ""
    return f"{name}{star} - generation {concise(tab.pattern.generation)}"


def status(session: Session, max_digits: int) -> dict[str, str]:
    def shown(number: int, shorten: Callable[[int, int], str] = abbreviated) -> str:
        is_exact = "exact_numbers" in session.panels
        return spelt_out(number, max(max_digits, _EXACT_DIGITS)) if is_exact else shorten(number, max_digits)

    tab = session.tab
    navigator = tab.navigator
    fitting = " (follow)" if navigator.velocity else " (fit)" if navigator.keeps_fitting else ""
    status = {
        "Generation": shown(tab.pattern.generation, concise),
        "Population": shown(tab.pattern.population),
        "Speed": str(tab.timeline.speed),
        "Scale": _scale(navigator.camera) + fitting,
        "Rule": str(tab.pattern.rule),
        "Memory": _memory(tab.pattern.engine),
    }
    if cell := session.pointed_cell:
        status["Cell"] = ", ".join(map(shown, cell))
    return status


def notes(pattern: Pattern) -> tuple[str, ...]:
    heading = [line for line in (pattern.name, pattern.author) if line]
    return tuple(map(printable, (*heading, *pattern.comments)))


def _scale(camera: Camera) -> str:
    """The scale in cells to pixels, as on a map."""
    if camera.scale_log2 >= 10:
        return f"2^{round(camera.scale_log2, 1):g}:1"
    cells = float(camera.cells_per_pixel)
    return f"{round(cells, 1):g}:1" if cells >= 1 else f"1:{round(1 / cells, 1):g}"


def _memory(engine: Engine) -> str:
    return f"{_size(engine.used_bytes)} of {_size(engine.max_bytes)}"


def _size(count: int) -> str:
    return f"{round(count / 2**30, 1):g} GiB" if count >= 2**30 else f"{-(-count // 2**20)} MiB"

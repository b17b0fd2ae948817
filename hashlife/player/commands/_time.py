"""The commands that move through time."""

from functools import partial

from hashlife._support.errors import HashlifeError
from hashlife._support.numbers import concise, parse_relative, to_decimal
from hashlife._support.text import printable
from hashlife.player._session import Session
from hashlife.player._tab import Tab
from hashlife.player.boxes._prompt import Choice
from hashlife.player.commands._command import command
from hashlife.player.editing._cells import in_view, overlap
from hashlife.player.time._speed import Speed
from hashlife.player.time._step_text import parse_step_log2, step_size

_time = partial(command, "Time")
_REMEMBERED_JUMPS = 50


def is_moving(session: Session) -> bool:
    """Whether a run or a jump is under way."""
    return session.tab.timeline.is_running or session.tab.timeline.is_behind


def stop(session: Session) -> None:
    timeline = session.tab.timeline
    if timeline.is_behind and not timeline.is_running:
        session.messages.say("Jump cancelled")
    timeline.stop()


def _is_stopped(session: Session) -> bool:
    return not session.tab.timeline.is_running


def _has_moved(session: Session) -> bool:
    return is_moving(session) or session.tab.pattern.generation != session.tab.timeline.first


def _can_go_back(session: Session) -> bool:
    return session.tab.timeline.goal > session.tab.timeline.first


def _speed(session: Session) -> Speed:
    return session.tab.timeline.speed


def _ask_generation(session: Session) -> None:
    timeline = session.tab.timeline

    def accept(text: str) -> None:
        # Like Space and Back, a sign counts from the end of a jump that is under way.
        timeline.go_to(parse_relative(text, timeline.goal))
        session.jumps = list(dict.fromkeys([text, *session.jumps]))[:_REMEMBERED_JUMPS]

    def earlier(typed: str) -> list[Choice]:
        entries = (entry for entry in session.jumps if entry.startswith(typed.strip()))
        return [Choice(text=entry, label=printable(entry)) for entry in entries]

    hint = "Such as 1000, 1e12 or 2^100 + 1, or +100 or -100 from here."
    hint += " ↑ recalls earlier jumps." if session.jumps else " Enter goes, Esc closes."
    session.prompt_box.ask("Go to generation", hint, accept, choices=earlier, is_history=True)


def _ask_step(session: Session) -> None:
    timeline = session.tab.timeline

    def accept(text: str) -> None:
        timeline.step_log2 = parse_step_log2(text)

    def readings(typed: str) -> list[Choice]:
        """What the text means, and then the step that it would be if it were a number of generations."""
        try:
            powers = [parse_step_log2(typed)]
        except HashlifeError:
            return []
        if typed.strip().replace(",", "").isdigit() and powers[0] > 64 and powers[0].bit_count() == 1:
            powers.append(powers[0].bit_length() - 1)
        return [Choice(text=f"2^{k}", label=f"2^{k}", detail=step_size(k)) for k in powers]

    hint = "Type k, such as 40 for 2^40. Tab then goes forward by that step, and Shift+Tab back."
    session.prompt_box.ask(
        "Step of 2^k generations", hint, accept, text=str(timeline.step_log2), choices=readings
    )


def _copy_generation(session: Session) -> None:
    generation = session.tab.pattern.generation
    digits = to_decimal(generation)
    session.copy_text(digits)
    shown = concise(generation)
    count = "" if shown.replace(",", "") == digits else f", in all its {len(digits):,} digits"
    session.messages.say(f"Copied the generation: {shown}{count}")


def _toggle_exact_numbers(session: Session) -> None:
    session.panels ^= {"exact_numbers"}


def _is_building(tab: Tab) -> bool:
    """Whether a selection is in view, and near enough that the user may be aiming it between runs."""
    camera, selection, box = tab.navigator.camera, tab.editor.selection, tab.pattern.bbox
    if not (selection and box) or camera.scale_log2 > max(camera.fitted(box).scale_log2, 0):
        return False
    view = in_view(camera)
    return bool(overlap(view, selection) and overlap(view, box))


def _reset(session: Session) -> None:
    tab = session.tab
    tab.timeline.reset()
    if not (tab.navigator.velocity or _is_building(tab)):
        # The camera may be 2^100 cells from where the pattern started.
        tab.navigator.start_fitting(tab.pattern)


# fmt: off
TIME_COMMANDS = (
    _time("run", "Run", "enter", "Run the pattern",
          lambda session: session.tab.timeline.run(), when=_is_stopped, toolbar=True),
    # It yields, so that Space during a jump adds a generation to its end.
    _time("stop", "Stop", "escape enter space", "Stop, or cancel a jump",
          stop, when=is_moving, toolbar=True, yields_keys=True),
    _time("next_generation", "Step", "space", "One generation, whatever the size of the step",
          lambda session: session.tab.timeline.move_by(1), when=_is_stopped, toolbar=True),
    _time("go_to", "Jump", "g", "Go to any generation", _ask_generation, toolbar=True),
    _time("back", "Back", "backspace", "One generation back",
          lambda session: session.tab.timeline.move_by(-1), when=_can_go_back, toolbar=True),
    _time("reset", "Reset", "ctrl+r", "Back to the start", _reset, when=_has_moved, toolbar=True),
    _time("next_step", "Leap", "tab", "Forward by one step of 2^k generations",
          lambda session: session.tab.timeline.move_by(_speed(session).step)),
    _time("previous_step", "Leap back", "shift+tab", "Back by one step of 2^k generations",
          lambda session: session.tab.timeline.move_by(-_speed(session).step), when=_can_go_back),
    _time("set_step", "Set step", "^", "Type k, for a step of 2^k generations", _ask_step),
    _time("faster", "Faster", "+ =", "Faster: double the step",
          lambda session: _speed(session).faster()),
    _time("slower", "Slower", "- _", "Slower: halve the step, or wait longer",
          lambda session: _speed(session).slower(), when=lambda session: not _speed(session).is_slowest),
    _time("raise_rate", "More often", ")", "More steps a second",
          lambda session: _speed(session).change_rate(1),
          when=lambda session: not _speed(session).is_flat_out),
    _time("lower_rate", "Less often", "(", "Fewer steps a second",
          lambda session: _speed(session).change_rate(-1),
          when=lambda session: _speed(session).rate > 1 or _speed(session).is_flat_out),
    _time("flat_out", "Flat out", "!", "Run as fast as the engine can step",
          lambda session: _speed(session).toggle_flat_out(), on=lambda session: _speed(session).is_flat_out),
    _time("keep_doubling", "Doubling", "d", "Keep doubling the step",
          lambda session: _speed(session).toggle_doubling(),
          on=lambda session: _speed(session).keeps_doubling),
    _time("exact_numbers", "Exact numbers", "e", "Show every digit in the status line",
          _toggle_exact_numbers, on=lambda session: "exact_numbers" in session.panels),
    _time("copy_generation", "Copy generation", "ctrl+shift+c", "Copy the generation, with every digit",
          _copy_generation, needs="clipboard"),
)
# fmt: on

"""The commands that move through time."""

from functools import partial

from hashlife._support.numbers import parse_count
from hashlife.player._session import Session
from hashlife.player.commands._command import command

_time = partial(command, "Time")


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


def _ask_generation(session: Session) -> None:
    timeline = session.tab.timeline

    def accept(text: str) -> None:
        if direction := {"+": 1, "-": -1}.get(text[0]):
            # Like Space and Back, this counts from the end of a jump that is under way.
            start = timeline.pattern.generation if timeline.is_running else timeline.goal
            timeline.go_to(start + direction * parse_count(text[1:]))
        else:
            timeline.go_to(parse_count(text))

    hint = "Such as 1000, 1e12 or 2^100, or +100 or -100 from here. Enter goes, Esc closes."
    session.prompt_box.ask("Go to generation", hint, accept)


def _reset(session: Session) -> None:
    tab = session.tab
    tab.timeline.reset()
    if not tab.navigator.velocity:
        # The camera may be 2^100 cells from where the pattern started.
        tab.navigator.start_fitting(tab.pattern)


# fmt: off
TIME_COMMANDS = (
    _time("run", "Run", "enter", "Run the pattern",
          lambda session: session.tab.timeline.run(), when=_is_stopped, toolbar=True),
    # It yields, so that Space during a jump adds a generation to its end.
    _time("stop", "Stop", "escape enter space", "Stop, or cancel a jump",
          stop, when=is_moving, toolbar=True, yields_keys=True),
    _time("next_generation", "Step", "space", "One generation",
          lambda session: session.tab.timeline.advance(1), when=_is_stopped, toolbar=True),
    _time("go_to", "Jump", "g", "Go to any generation", _ask_generation, toolbar=True),
    _time("back", "Back", "backspace", "One generation back",
          lambda session: session.tab.timeline.go_to(session.tab.timeline.goal - 1),
          when=lambda session: session.tab.timeline.goal > session.tab.timeline.first, toolbar=True),
    _time("reset", "Reset", "ctrl+r", "Back to the start", _reset, when=_has_moved, toolbar=True),
    _time("next_step", "Leap", "tab", "One step of 2^k generations",
          lambda session: session.tab.timeline.advance(session.tab.timeline.speed.step), when=_is_stopped),
    _time("faster", "Faster", "+ =", "Faster",
          lambda session: session.tab.timeline.speed.change(1)),
    _time("slower", "Slower", "- _", "Slower",
          lambda session: session.tab.timeline.speed.change(-1),
          when=lambda session: not session.tab.timeline.speed.is_slowest),
    _time("keep_doubling", "Doubling", "d", "Keep doubling the step",
          lambda session: session.tab.timeline.speed.toggle_doubling(),
          on=lambda session: session.tab.timeline.speed.keeps_doubling),
)
# fmt: on

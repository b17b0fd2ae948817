"""What long work shows on standard error: progress bars, and warnings that make room for themselves."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any

import click

from hashlife._support.text import printable

_QUIET_SECONDS = 0.5
_BAR_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"  # HashLife's pace is too uneven for a forecast
_SOUP_BAR_FORMAT = "{percentage:3.0f}%|{bar}| {n:,}/{total:,}, {rate_noinv_fmt}, {remaining} left"
_ENTRY_COUNTER_FORMAT = "{n:,} done, {rate_noinv_fmt}, {elapsed}"


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None] | None]:
    """A callback for `advance(progress=...)`, or None if standard error is not a terminal.

    Quick work shows nothing and does not pay for importing tqdm. The bar is erased at the end.
    """
    if not _is_terminal():
        yield None
        return
    started = time.monotonic()
    bar = None

    def report(fraction: float) -> None:
        nonlocal bar
        if bar is None:
            if fraction >= 1 or time.monotonic() - started < _QUIET_SECONDS:
                return
            from tqdm import tqdm

            bar = cleanup.enter_context(
                tqdm(
                    desc=label,
                    initial=fraction,
                    total=1.0,
                    miniters=0,
                    leave=False,
                    dynamic_ncols=True,
                    bar_format=_BAR_FORMAT,
                )
            )
        bar.update(fraction - bar.n)

    with ExitStack() as cleanup:
        yield report


def soup_bar(resumed: int, total: int) -> AbstractContextManager[Callable[[int], object]]:
    """A function to tell how many soups are done. A search keeps a steady pace, so its bar has a forecast."""
    return _counter(_is_terminal(), initial=resumed, total=total, unit=" soups", bar_format=_SOUP_BAR_FORMAT)


def entry_counter() -> AbstractContextManager[Callable[[int], object]]:
    """A function to tell how many entries are done. It shows nothing if their lines go to the terminal."""
    is_shown = _is_terminal() and not (sys.stdout and sys.stdout.isatty())
    return _counter(is_shown, unit=" entries", bar_format=_ENTRY_COUNTER_FORMAT)


@contextmanager
def _counter(is_shown: bool, **look: Any) -> Iterator[Callable[[int], object]]:
    if not is_shown:
        yield lambda _done: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, since the workers may be forked
    with tqdm(miniters=0, smoothing=0, delay=_QUIET_SECONDS, leave=False, dynamic_ncols=True, **look) as bar:
        yield lambda done: bar.update(done - bar.n)


def warn(message: str) -> None:
    """Print a warning on a line of its own, in place of any bar."""
    erase_bar = "\r\x1b[K" if _is_terminal() else ""
    with suppress(OSError):  # the log may be on the very disk that is full, and the work must go on
        click.echo(f"{erase_bar}hashlife: warning: {printable(message)}", err=True)


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()

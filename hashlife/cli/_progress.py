"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5
_BAR_FORMAT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"  # HashLife's pace is too uneven for a forecast


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None] | None]:
    """Give a callback for `advance(progress=...)`, or None if standard error is not a terminal.

    Quick work shows nothing and does not pay for importing tqdm. The bar is erased at the end.
    """
    if sys.stderr is None or not sys.stderr.isatty():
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

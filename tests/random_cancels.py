"""Cancelling work at random moments."""

import threading

from hashlife import Cancelled


def despite_cancels(work, chance):
    """What `work(cancel=...)` gives, once it gets through. Each cancel comes a little later than the last."""
    delay = 1e-4
    while True:
        cancel = threading.Event()
        timer = threading.Timer(chance.random() * delay, cancel.set)
        timer.start()
        try:
            return work(cancel=cancel)
        except Cancelled:
            delay *= 1.5
        finally:
            timer.cancel()

"""Interrupt code in this process that takes too much CPU time."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Alarm(BaseException):
    """Not an Exception, which the interrupted code might catch."""


@contextmanager
def cpu_alarm(seconds: float) -> Iterator[None]:
    """Raise Alarm after this long. Off the main thread, or with no such timer, it does nothing."""
    if (
        not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
    ):
        yield
        return

    def ring(*_: object) -> None:
        raise Alarm

    before = signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, min(seconds, 1e8))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)

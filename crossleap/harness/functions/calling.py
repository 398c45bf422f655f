"""Call a user's function where its crash or its hang cannot end the test."""

import faulthandler
import gc
import io
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from time import process_time
from typing import IO, Protocol

import cloudpickle

from crossleap.machine import default_memory_limit
from crossleap.process import pool, system
from crossleap.process.alarm import Alarm, cpu_alarm
from crossleap.process.disk import temporary_disk
from crossleap.process.ending import Ending, Outcome
from crossleap.process.judging import Limits, ending_of
from crossleap.process.supervisor import Child, supervise

MOST_MEGABYTES = 4096
"""Beyond what the process had at its start."""
GRACE_SECONDS = 15.0
"""What a call may take beyond its limit, once, to import or compile what it needs."""

Function = Callable[..., object]


class Call(Protocol):
    """One set of arguments, which can be sent to another process."""

    def returned_by(self, function: Function) -> object:
        """Call the function, and return its value as plain data."""


def _called(function: Function, call: Call) -> Ending:
    """An error may be the function's answer, so a call that raises one is done, with `raised`."""
    began = process_time()
    try:
        return Ending(value=call.returned_by(function), cpu_seconds=process_time() - began)
    except (Alarm, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        return replace(ending_of(error), kind=Outcome.DONE)


def _called_apart(function: Function, call: Call, seconds: float) -> Ending:
    """The timer's signal ends the process, even inside native code."""
    if not hasattr(signal, "setitimer"):
        return _called(function, call)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, min(seconds, 1e8))
    ending = _called(function, call)
    signal.setitimer(signal.ITIMER_PROF, 0)
    sys.stdout.flush()
    return ending


class Caller:
    """Calls a function in this process. Only Python code can be stopped here."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.is_fresh = False
        """Whether the next call is the first of its process, and may have things to import."""

    def __call__(self, call: Call, seconds: float, idle_seconds: float | None = None) -> Ending:
        """`seconds` are of CPU time. It may wait as long as a limit of `idle_seconds` allows."""
        try:
            with cpu_alarm(seconds):
                return _called(self.function, call)
        except Alarm:
            return Limits(seconds).timed_out()

    def share(self, objects: Iterable[object]) -> None:
        """Name the user's own objects that calls will hold, before the first call."""

    def close(self) -> None:
        """Free what it holds. The next call starts afresh."""


class IsolatedCaller(Caller):
    """Calls it in a fork of this process, which is kept until it dies.

    A fork has no threads, so a library that had started some may wait for them, or abort. If the
    first call that ends so goes well in a new process, all later ones are sent there too.
    """

    def __init__(self, function: Function) -> None:
        super().__init__(function)
        self._child: Child | None = None
        self._forks, self.is_fresh = hasattr(os, "fork"), True
        self._is_fork_in_doubt = True
        self._shared: dict[int, object] = {}
        self._kept = pool.Kept(os.urandom(16).hex(), function)

    def share(self, objects: Iterable[object]) -> None:
        """A fork has them already, so they are sent by their ids and stay the same objects."""
        self._shared |= {id(one): one for one in objects}

    def _pickled(self, message: object) -> bytes:
        shared = self._shared

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def persistent_id(self, value: object) -> int | None:
                return id(value) if id(value) in shared else None

        (Pickler if shared else cloudpickle.Pickler)(buffer := io.BytesIO()).dump(message)
        return buffer.getvalue()

    def __call__(self, call: Call, seconds: float, idle_seconds: float | None = None) -> Ending:
        most = min(default_memory_limit(), system.megabytes(os.getpid()) + MOST_MEGABYTES)
        limits, idle = Limits(seconds, most), Limits(idle_seconds or seconds).idle_seconds
        ending = (self._in_a_fork if self._forks else self._in_a_worker)(call, limits, idle)
        may_be_the_fork = ending.kind in (Outcome.WAITING, Outcome.CRASH)
        if self._forks and self._is_fork_in_doubt and may_be_the_fork:
            self._is_fork_in_doubt = False
            with suppress(Exception):  # it may not be possible to send the function
                patient = replace(limits, seconds=seconds + GRACE_SECONDS)
                again = self._in_a_worker(call, patient, idle)
                if not again.trouble:
                    self._forks, ending = False, self._in_a_worker(call, limits, idle)
        self.is_fresh = ending.trouble is not None
        return ending

    def _in_a_worker(self, call: Call, limits: Limits, idle: float) -> Ending:
        watch = replace(
            limits.watch(), seconds=limits.wall_seconds + GRACE_SECONDS, idle_seconds=idle
        )
        ending = pool.call(_work, (self.function, call, limits.seconds), watch, kept=self._kept)
        return _judged(limits, ending, ending.said)

    def _in_a_fork(self, call: Call, limits: Limits, idle: float) -> Ending:
        child = self._child = self._child or self._fork()
        child.send(self._pickled((call, limits.seconds)))
        ending = supervise(child, replace(limits.watch(), idle_seconds=idle))
        errors = "" if ending.is_done else child.last_errors()
        if not ending.is_done:
            self.close()
        return _judged(limits, ending, errors)

    def _fork(self) -> Child:
        with temporary_disk():
            errors = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the fork)
        sys.stdout.flush()

        def serve(jobs: IO[bytes], replies: IO[bytes]) -> None:
            os.dup2(errors.fileno(), 2)
            _serve(self.function, jobs, replies, self._shared)

        return Child(system.fork(serve), errors)

    def close(self) -> None:
        self.is_fresh = True
        if self._child:
            self._child.close()
            self._child = None


def _judged(limits: Limits, ending: Ending, errors: str) -> Ending:
    if not ending.is_done:
        return replace(limits.judged(ending, errors), raised=())
    called: Ending = ending.value
    return called


def _serve(
    function: Function, jobs: IO[bytes], replies: IO[bytes], shared: dict[int, object]
) -> None:
    import resource

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: int) -> object:
            return shared[key]

    gc.freeze()  # or a call would pay for walking, and so copying, all of the parent's objects
    faulthandler.disable()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while True:
        pickle.dump(("done", 0.0, _called_apart(function, *Unpickler(jobs).load())), replies)
        replies.flush()


def _work(report: Function, function: Function, call: Call, seconds: float) -> Ending:
    report("solving", Limits(seconds).wall_seconds)
    return _called_apart(function, call, seconds)


def says_no_route(ending: Ending) -> bool:
    """Return whether a call raised the error by which a library says that there is no route."""
    return any("NoPath" in name for name in ending.raised)

"""Call a user's function where its crash or its hang cannot end the test."""

import faulthandler
import gc
import io
import os
import pickle
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from time import monotonic, process_time
from typing import Any, NamedTuple, NoReturn, Protocol

import cloudpickle

from crossleap.process import pool, system
from crossleap.process.alarm import Alarm, cpu_alarm
from crossleap.process.program import Limits, judged, last_words

LOOK_SECONDS = 0.05
MOST_MEGABYTES = 4096
"""Beyond what the process had at its start."""
WAITING = "it was still waiting"


class Call(Protocol):
    """One set of arguments, which can be sent to another process."""

    def returned_by(self, function: Callable[..., Any]) -> object:
        """Call the function, and return its value as plain data."""


class Reply(NamedTuple):
    """How one call ended."""

    value: object = None
    raised: str = ""
    """The name of the exception, if the function raised one."""
    trouble: str | None = None
    """`timeout`, or `crash` if its process died."""
    detail: str = ""
    seconds: float = 0.0


def _reply(function: Callable[..., Any], call: Call) -> Reply:
    began = process_time()
    try:
        return Reply(call.returned_by(function), seconds=process_time() - began)
    except (Alarm, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        names = " ".join(kind.__name__ for kind in type(error).__mro__)
        return Reply(raised=names, detail=last_words(traceback.format_exc(-20)))


def _timed_out(seconds: float) -> Reply:
    return Reply(None, "", *judged(Limits(seconds), 0, float("inf"), 0, "", ""))


class Caller:
    """Calls a function in this process. Only Python code can be stopped here."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.is_fresh = False
        """Whether the next call is the first of its process, and may have things to import."""

    def __call__(self, call: Call, seconds: float) -> Reply:
        try:
            with cpu_alarm(seconds):
                return _reply(self.function, call)
        except Alarm:
            return _timed_out(seconds)

    def share(self, objects: Iterable[object]) -> None:
        """Name the user's own objects that calls will hold, before the first call."""

    def close(self) -> None:
        """Free what it holds. The next call starts afresh."""


class IsolatedCaller(Caller):
    """Calls it in a fork of this process, which is kept until it dies.

    A fork has no threads, so a library that had started some may wait for them for ever. Then,
    and where there is no fork, the function is sent to a new process instead.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._child: tuple[int, Connection] | None = None
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the caller)
        self._forks, self.is_fresh = hasattr(os, "fork"), True
        self._shared: dict[int, object] = {}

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

    def __call__(self, call: Call, seconds: float) -> Reply:
        reply = self._in_a_fork(call, seconds) if self._forks else self._in_a_worker(call, seconds)
        if self._forks and reply.detail.startswith(WAITING):
            with suppress(Exception):  # it may not be possible to send the function
                if not (again := self._in_a_worker(call, seconds)).trouble:
                    self._forks, reply = False, again
        self.is_fresh = reply.trouble is not None
        return reply

    def _in_a_worker(self, call: Call, seconds: float) -> Reply:
        ending = pool.call(_work, (self.function, call, seconds))
        if ending.how == "time":
            return _timed_out(seconds)
        reply: Reply = ending.value or Reply(trouble="crash", detail=ending.why)
        return reply

    def _in_a_fork(self, call: Call, seconds: float) -> Reply:
        process, pipe = self._child or self._fork()
        most = min(system.default_memory_limit(), system.megabytes(os.getpid()) + MOST_MEGABYTES)
        limits, stopped, began = Limits(seconds, most), "", monotonic()
        with suppress(EOFError, OSError):
            pipe.send_bytes(self._pickled((call, seconds)))
            while not stopped:
                if pipe.poll(LOOK_SECONDS):
                    reply: Reply = pipe.recv()
                    return reply
                if system.megabytes(process) > most:
                    stopped = "memory"
                elif monotonic() - began > limits.wall_seconds:
                    stopped = "wall"
        code = self._end(is_dying=not stopped) or 1
        self._errors.seek(0)
        errors = self._errors.read()[-2000:].decode(errors="replace")
        return Reply(None, "", *judged(limits, code, 0, most, stopped, errors))

    def _fork(self) -> tuple[int, Connection]:
        ours, theirs = Pipe()
        self._errors.seek(0)
        self._errors.truncate()
        sys.stdout.flush()
        if not (process := os.fork()):
            ours.close()
            os.dup2(self._errors.fileno(), 2)
            _serve(self.function, theirs, self._shared)
        theirs.close()
        self._child = process, ours
        return self._child

    def _end(self, is_dying: bool) -> int:
        """Return the child's exit code."""
        assert self._child
        (process, pipe), self._child = self._child, None
        pipe.close()
        if not is_dying:
            os.kill(process, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])

    def close(self) -> None:
        self.is_fresh = True
        if self._child:
            self._end(is_dying=False)


def _serve(function: Callable[..., Any], pipe: Connection, shared: dict[int, object]) -> NoReturn:
    """The timer's signal ends the process, even inside native code."""
    import resource

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: int) -> object:
            return shared[key]

    try:
        gc.freeze()  # or a call would pay for walking, and so copying, all of the parent's objects
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        while True:
            call, seconds = Unpickler(io.BytesIO(pipe.recv_bytes())).load()
            signal.setitimer(signal.ITIMER_PROF, min(seconds, 1e8))
            reply = _reply(function, call)
            signal.setitimer(signal.ITIMER_PROF, 0)
            sys.stdout.flush()
            pipe.send(reply)
    finally:
        os._exit(1)


def _work(
    report: Callable[..., None], function: Callable[..., Any], call: Call, seconds: float
) -> Reply:
    report("solving", Limits(seconds).wall_seconds)
    return Caller(function)(call, seconds)

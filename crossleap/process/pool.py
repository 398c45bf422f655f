"""Reusable worker processes, watched from outside so that limits are hard.

They are plain subprocesses: `multiprocessing` needs a `__main__` guard in the caller's script, and
does not work inside a Dask worker.

A limit needs a process that can be killed: CaDiCaL cannot be interrupted, and CP-SAT's own limit
leaves out model building. Workers are kept between problems because importing a solver is slow.
"""

import io
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import Any, NamedTuple

from crossleap.process import system
from crossleap.process.ending import Ending
from crossleap.process.seat import Seat

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from crossleap.process.worker import main; main()"
_LEAST_SECONDS = 1e-6
_POLL_SECONDS = 0.02
_STARTING_SECONDS = 60.0
_MOST_IDLE = 16
_RETIRE_MEGABYTES = 1000


def _search_path() -> list[str]:
    return [os.path.abspath(entry) if not entry else str(entry) for entry in sys.path]


@dataclass(frozen=True)
class Watch:
    """What a job is held to, beside the time that it asks for."""

    memory_limit: float | None = None
    """In MB, with all that it starts; None is half of the machine's memory."""
    cpu_clock: bool = False
    """Whether solving is timed by its CPU seconds, with the wall clock as a backstop."""
    cancel: threading.Event | None = None
    progress: Callable[[str], None] | None = None
    noted: Callable[[dict[str, Any]], None] | None = None
    seat: Seat | None = None

    def pass_on(self, notes: dict[str, Any]) -> None:
        if self.noted and notes:
            self.noted(notes)
        if self.progress and "progress" in notes:
            self.progress(notes["progress"])


class Kept(NamedTuple):
    """A large argument that many jobs may have. A worker keeps the last one that it was sent."""

    token: str
    """No other value has it."""
    value: object


class _Worker:
    """A process that is kept for one call after another."""

    def __init__(self, kind: str) -> None:
        self.owner, self.kind = os.getpid(), kind
        self.token: str | None = None
        """Of the value that it keeps."""
        self._noise = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the process)
        self.process = system.spawn(
            [sys.executable, "-c", _BOOT, *_search_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._noise,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._is_paused = False
        self._replies: queue.SimpleQueue[tuple[str, float, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        # Unbuffered: a daemon thread that holds a buffer's lock would hang a fork or the exit.
        with suppress(Exception), self.process.stdout as pipe:
            replies = _Exact(pipe.fileno())
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(("died", 0.0, None))

    def _send(self, job: bytes, kept: Kept | None) -> None:
        import cloudpickle

        pipe = self.process.stdin
        assert pipe
        is_new = kept is not None and kept.token != self.token
        with suppress(OSError):  # a dead worker is noticed when its reply is due
            pickle.dump((_search_path(), os.getcwd(), is_new), pipe)
            if kept and is_new:
                cloudpickle.dump(kept.value, pipe)
                self.token = kept.token
            pipe.write(job)
            pipe.flush()

    def run(self, job: bytes, watch: Watch, kept: Kept | None) -> Ending:
        self._noise.seek(0)
        self._noise.truncate()
        self._send(job, kept)
        try:
            return self._follow(watch)
        finally:
            self._pause(False)

    def _follow(self, watch: Watch) -> Ending:
        ending, allowed = Ending(), _STARTING_SECONDS
        began = looked = perf_counter()
        while ending.how == "done":
            if watch.seat:
                watch.seat.phase = ending.phase
                self._pause(watch.seat.is_paused and watch.seat.is_solving)
            try:
                left = inf if watch.cpu_clock else max(0.0, allowed - (perf_counter() - began))
                phase, seconds, value = self._replies.get(timeout=min(_POLL_SECONDS, left))
            except queue.Empty:
                phase, value = "note", {}
            ending.seconds = perf_counter() - began
            if phase == "died":
                ending.how, ending.detail = "crash", self._last_words(value)
            elif phase == "done":
                ending.value = value
                break
            elif phase == "asking":
                self._answer(watch.seat and watch.seat.best_path())
            elif phase != "note":
                ending.phase, began, allowed = phase, perf_counter(), seconds
                if allowed < _LEAST_SECONDS:  # whether the reply came first would be chance
                    ending.how, ending.seconds = "time", allowed
            else:
                ending.notes |= value
                watch.pass_on(value)
                if perf_counter() - looked >= min(_POLL_SECONDS, left):
                    looked = perf_counter()
                    self._look(ending, allowed, watch)
        return ending

    def _pause(self, is_paused: bool) -> None:
        if is_paused != self._is_paused:
            system.pause(self.process.pid, is_paused)
            self._is_paused = is_paused

    def _answer(self, value: object) -> None:
        import cloudpickle

        assert self.process.stdin
        self._pause(False)  # or a long answer would fill the pipe
        with suppress(OSError):
            cloudpickle.dump(value, self.process.stdin)
            self.process.stdin.flush()

    def _look(self, ending: Ending, allowed: float, watch: Watch) -> None:
        if not self._is_paused:
            megabytes, cpu = system.usage(ending.notes.get("process", self.process.pid))
            ending.megabytes = max(ending.megabytes, megabytes)
            ending.cpu_seconds = max(0.0, cpu - ending.notes.get("cpu_before", cpu))
            if watch.seat:
                watch.seat.megabytes = megabytes
        on_cpu = watch.cpu_clock and ending.phase == "solving"
        if ending.seconds >= (10 * allowed + 5 if on_cpu else allowed) or (
            on_cpu and ending.cpu_seconds >= allowed
        ):
            ending.how = "time"
        elif watch.cancel and watch.cancel.is_set():
            ending.how = "cancelled"
        elif ending.megabytes > (watch.memory_limit or system.default_memory_limit()):
            ending.how = "memory"

    def _last_words(self, code: int | None) -> str:
        """`code` is that of a forked job; without one the worker itself has gone."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0 if code else 0.5)
        system.kill(self.process)
        self._noise.seek(max(0, self._noise.seek(0, os.SEEK_END) - 300))
        lines = self._noise.read().decode(errors="replace").strip().splitlines()
        said = f"its process {system.describe_exit(code or self.process.returncode)}"
        return ": ".join([said, *lines[-1:]])

    def close(self) -> None:
        system.kill(self.process)
        self._noise.close()
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()


class _Exact:
    """A pipe whose reads return all that was asked for, as pickle needs."""

    def __init__(self, descriptor: int) -> None:
        self._pipe = io.FileIO(descriptor, closefd=False)

    def readinto(self, buffer: bytearray | memoryview) -> int:
        view, done = memoryview(buffer), 0
        while done < len(view) and (count := self._pipe.readinto(view[done:])):
            done += count
        return done

    def read(self, size: int) -> bytes:
        buffer = bytearray(size)
        return bytes(buffer[: self.readinto(buffer)])

    def readline(self) -> bytes:
        raise pickle.UnpicklingError("binary pickles have no lines")


_idle: list[_Worker] = []
_lock = threading.Lock()


def _take_idle(kind: str, kept: Kept | None) -> _Worker | None:
    with _lock:
        _idle[:] = [w for w in _idle if w.owner == os.getpid()]  # not those from before a fork
        fitting = [w for w in reversed(_idle) if w.kind == kind]
        worker = next((w for w in fitting if kept and w.token == kept.token), None)
        if worker := worker or next(iter(fitting), None):
            _idle.remove(worker)
        return worker


def _pickled(job: object, kept: Kept | None) -> bytes:
    import cloudpickle  # carries a backend that a script or a notebook defines

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> str | None:
            return "kept" if kept and value is kept.value else None

    if kept is None:
        return bytes(cloudpickle.dumps(job))
    Pickler(buffer := io.BytesIO()).dump(job)
    return buffer.getvalue()


def _is_worth_keeping(worker: _Worker, ending: Ending) -> bool:
    is_spoiled = worker.kind and ending.notes.get("used")
    if ending.how != "done" or is_spoiled or len(_idle) >= _MOST_IDLE:
        return False
    return system.megabytes(worker.process.pid) < _RETIRE_MEGABYTES


def call(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    watch: Watch = Watch(),
    isolation: tuple[str, Callable[..., None]] | None = None,
    kept: Kept | None = None,
) -> Ending:
    """Run `function(report, *arguments)` in a worker. Safe to call from any number of threads.

    With `isolation`, a kind and a function that loads libraries, the job gets a process of its own,
    from a worker that has only ever loaded those of that kind.
    """
    kind, prepare = isolation or ("", None)
    job, may_reuse = _pickled((function, arguments, prepare), kept), True
    while True:
        used = _take_idle(kind, kept) if may_reuse else None
        worker, keep = used or _Worker(kind), False
        try:
            ending = worker.run(job, watch, kept)
            keep = _is_worth_keeping(worker, ending)
        finally:
            if keep:
                _idle.append(worker)
            else:
                worker.close()
        # A used worker may have died while idle, or be heavy with earlier jobs' libraries.
        is_heavy = ending.how == "memory" and not kind and ending.seconds < 10
        if not (used and (is_heavy or (ending.how, ending.phase) == ("crash", "sent"))):
            return ending
        may_reuse = not is_heavy

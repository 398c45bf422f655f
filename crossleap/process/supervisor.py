"""The one loop that watches a process: a worker, a program's launcher or a function's host.

Limits are held from outside, so they are hard. The child sends messages `(phase, seconds, value)`:

    "done", the job's value        "note", a dict of what it has reached
    "died", a fork's exit code     "asking" or "clock", which it awaits an answer to

Any other phase begins with that message, and may take so many seconds.
"""

import io
import os
import pickle
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import IO, Any

from crossleap.machine import default_memory_limit
from crossleap.process import system
from crossleap.process.ending import Ending, Outcome
from crossleap.process.watch import Watch

Message = tuple[str, float, Any]

LEAST_SECONDS = 1e-6
POLL_SECONDS = 0.02
WALL_SECONDS_A_CPU_SECOND, WALL_MARGIN = 10, 5.0
LAST_ERRORS_BYTES = 2000


class Child:
    """A process that is kept for one job after another. `errors` is its standard error, if kept."""

    def __init__(
        self,
        process: system.Process,
        errors: IO[bytes] | None = None,
        load: Callable[[Any], Message] = pickle.load,
    ) -> None:
        self.process, self._errors, self._load = process, errors, load
        self.is_paused = False
        self.messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        # Unbuffered: a daemon thread that holds a buffer's lock would hang a fork or the exit.
        with suppress(Exception), self.process.stdout as pipe:
            replies = _Exact(pipe.fileno())
            while True:
                self.messages.put(self._load(replies))
        self.messages.put(("died", 0.0, None))

    def send(self, data: bytes) -> None:
        assert self.process.stdin
        self.pause(False)  # or a long message would fill the pipe
        with suppress(OSError):  # a dead child is noticed when its reply is due
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def pause(self, is_paused: bool) -> None:
        if is_paused != self.is_paused:
            system.pause(self.process.pid, is_paused)
            self.is_paused = is_paused

    def forget_errors(self) -> None:
        if self._errors:
            self._errors.seek(0)
            self._errors.truncate()

    def last_errors(self) -> str:
        if not self._errors:
            return ""
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - LAST_ERRORS_BYTES))
        return self._errors.read().decode(errors="replace")

    def close(self) -> None:
        system.kill(self.process)
        if self._errors:
            self._errors.close()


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


def supervise(child: Child, watch: Watch) -> Ending:
    """Follow one job to its end. After any outcome but DONE, the caller must end the job."""
    try:
        return _Supervision(child, watch).follow()
    finally:
        child.pause(False)


class _Supervision:
    """The state of one job."""

    def __init__(self, child: Child, watch: Watch) -> None:
        self.child, self.watch, self.ending = child, watch, Ending()
        self._begin("sent", watch.seconds)
        self._looked, self._cpu = self._began, 0.0

    def _begin(self, phase: str, seconds: float) -> None:
        self.ending.phase, self._allowed = phase, seconds
        self._began, self._began_by_the_wall = system.clock(), monotonic()
        self._was_busy = self._began
        if seconds < LEAST_SECONDS:  # whether the reply came first would be chance
            self.ending.kind, self.ending.seconds = Outcome.TIMEOUT, seconds

    def follow(self) -> Ending:
        ending, seat = self.ending, self.watch.seat
        while ending.is_done:
            if seat:
                seat.phase = ending.phase
                self.child.pause(seat.is_paused and seat.is_solving)
            phase, seconds, value = self._next_message()
            ending.seconds = system.clock() - self._began
            if phase == "done":
                ending.value = value
                break
            if phase == "died":
                self._bury(value)
            elif phase in ("asking", "clock"):
                self._answer(phase)
            elif phase == "note":
                self._note(value)
            else:
                self._begin(phase, seconds)
        return ending

    def _next_message(self) -> Message:
        left = self._allowed - (system.clock() - self._began)
        wait = POLL_SECONDS if self.watch.cpu_clock else min(POLL_SECONDS, max(0.0, left))
        try:
            return self.child.messages.get(timeout=wait)
        except queue.Empty:
            return "note", 0.0, {}

    def _answer(self, question: str) -> None:
        """Send the race's best route, or the seconds of this phase in which all was stopped."""
        import cloudpickle

        if question == "clock":
            answer: object = monotonic() - self._began_by_the_wall - self.ending.seconds
        else:
            answer = self.watch.seat and self.watch.seat.best_path()
        self.child.send(cloudpickle.dumps(answer))

    def _note(self, notes: dict[str, Any]) -> None:
        self.ending.notes |= notes
        self.watch.pass_on(notes)
        now = system.clock()
        if now - self._looked >= POLL_SECONDS or not notes:
            self._looked = now
            if not self.child.is_paused:
                self._measure(now)
            self.ending.kind = self._outcome(now)

    def _measure(self, now: float) -> None:
        ending = self.ending
        megabytes, cpu = system.usage(ending.notes.get("process", self.child.process.pid))
        ending.megabytes = max(ending.megabytes, megabytes)
        ending.cpu_seconds = max(0.0, cpu - ending.notes.get("cpu_before", cpu))
        if cpu != self._cpu:
            self._cpu, self._was_busy = cpu, now
        if self.watch.seat:
            self.watch.seat.megabytes = megabytes
            if ending.phase == "solving":
                self.watch.seat.cpu_seconds = ending.cpu_seconds

    def _outcome(self, now: float) -> Outcome:
        ending, watch, wall = self.ending, self.watch, self._allowed
        if watch.cpu_clock and ending.phase == "solving":
            wall = WALL_SECONDS_A_CPU_SECOND * self._allowed + WALL_MARGIN
            if ending.cpu_seconds >= self._allowed:
                return Outcome.TIMEOUT
        if ending.seconds >= wall:
            return Outcome.TIMEOUT
        if now - self._was_busy >= watch.idle_seconds:
            return Outcome.WAITING
        if watch.cancel and watch.cancel.is_set():
            return Outcome.CANCELLED
        if ending.megabytes > (watch.memory_limit or default_memory_limit()):
            return Outcome.OUT_OF_MEMORY
        return Outcome.RUNAWAY_OUTPUT if watch.prints_too_much() else Outcome.DONE

    def _bury(self, code: int | None) -> None:
        """`code` is that of a job that the child forked; without one the child itself has gone."""
        if not code:
            system.await_exit(self.child.process)
        system.kill(self.child.process)
        self.ending.kind = Outcome.CRASH
        self.ending.code = code or self.child.process.returncode or 0

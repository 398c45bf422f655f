"""Every call that differs between POSIX and Windows."""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

from crossleap.process import guardian

if TYPE_CHECKING:
    import psutil

FAMILY_SECONDS = 0.25
"""A watched process's children are sought this often, as that reads the whole process table."""


class Fork:
    """A copy of this process, with as much of a `Popen` as its parent needs."""

    def __init__(self, pid: int, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self.pid, self.stdin, self.stdout = pid, stdin, stdout
        self.returncode: int | None = None

    def wait(self) -> int:
        if self.returncode is None:
            self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self.returncode


Process = subprocess.Popen[bytes] | Fork

P = TypeVar("P", bound=Process)

_lock = threading.RLock()
_children: dict[int, Process] = {}
"""By their ids, as the guardian takes them."""
_guardian: subprocess.Popen[bytes] | None = None
_closing = False
_stopped_seconds = 0.0


def _popen(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a process in a group of its own, which the terminal's Ctrl-C does not reach."""
    if sys.platform == "win32":
        return subprocess.Popen(
            command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **options
        )
    return subprocess.Popen(command, start_new_session=True, **options)


def _tell_guardian() -> None:
    """Send it the ids of all living children, starting it first if need be."""
    global _guardian
    if _guardian is None or _guardian.poll() is not None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        _guardian = _popen([sys.executable, "-I", "-S", guardian.__file__], bufsize=0, **pipes)
        if sys.platform == "linux" and _guardian.stdout:
            os.set_blocking(_guardian.stdout.fileno(), False)
    assert _guardian.stdin
    with suppress(OSError):
        _guardian.stdin.write(f"{' '.join(map(str, _children))}\n".encode())


def clock() -> float:
    """Return seconds from a fixed moment, without those in which this process was stopped."""
    global _stopped_seconds
    with _lock:
        now = time.monotonic()
        if sys.platform == "linux" and _guardian and _guardian.stdout and not _closing:
            for began in (_guardian.stdout.read(2**16) or b"").split()[-1:]:
                now = time.monotonic()
                _stopped_seconds += now - float(began)
        return now - _stopped_seconds


def _guarded(start: Callable[[], P], ends_by_itself: bool = False) -> P:
    with _lock:
        if _closing:
            raise KeyboardInterrupt
        _tell_guardian()
        process = start()
        _children[-process.pid if ends_by_itself else process.pid] = process
        _tell_guardian()
    return process


def spawn(
    command: Sequence[str], ends_by_itself: bool = False, **options: Any
) -> subprocess.Popen[bytes]:
    """Start a process that cannot outlive this one. End it with `kill`.

    One that `ends_by_itself` does so when its input closes, and is waited for and not killed.
    """
    return _guarded(lambda: _popen(command, **options), ends_by_itself)


def fork(serve: Callable[[IO[bytes], IO[bytes]], None]) -> Fork:
    """As `spawn`, for a copy of this process that runs `serve(its input, its output)`."""

    def start() -> Fork:
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        if not (pid := os.fork()):
            try:
                os.setpgid(0, 0)
                signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # it may print to the terminal
                os.close(our_input)
                os.close(our_output)
                serve(os.fdopen(their_input, "rb"), os.fdopen(their_output, "wb"))
            finally:
                os._exit(1)
        with suppress(OSError):  # whichever of the two comes first makes the group
            os.setpgid(pid, pid)
        os.close(their_input)
        os.close(their_output)
        return Fork(pid, os.fdopen(our_output, "wb"), os.fdopen(our_input, "rb"))

    return _guarded(start)


def kill(process: Process) -> None:
    """End a process from `spawn` or `fork`, and all that it started."""
    with _lock:
        if _children.pop(process.pid, None):
            guardian.kill_group(process.pid)
        _children.pop(-process.pid, None)
        if not _closing:
            _tell_guardian()
    if process.stdin:
        with suppress(OSError):
            process.stdin.close()
    process.wait()


def await_exit(process: Process) -> None:
    """Give a process whose output has closed a moment to end, so that its own exit code is kept."""
    if isinstance(process, subprocess.Popen):
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)


@atexit.register
def kill_all() -> None:
    """End every child, and start no more: the program is on its way out."""
    global _closing
    with _lock:
        _closing = True
        killed = [process for pid, process in _children.items() if pid > 0]
        _children.clear()
        for process in killed:
            guardian.kill_group(process.pid)
        if _guardian:
            _guardian.kill()
            _guardian.wait()
            _close_guardians_pipes()
        for process in killed:
            if isinstance(process, subprocess.Popen):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.3)


def _close_guardians_pipes() -> None:
    for pipe in filter(None, (_guardian.stdin, _guardian.stdout) if _guardian else ()):
        pipe.close()


def _forget_after_fork() -> None:
    global _lock, _guardian
    _close_guardians_pipes()
    _lock, _guardian = threading.RLock(), None
    _children.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_after_fork)


def describe_exit(code: int) -> str:
    if code < 0:
        with suppress(ValueError):
            return f"was ended by signal {signal.Signals(-code).name}"
    return f"exited with code {code}"


def _family(pid: int) -> "list[psutil.Process]":
    """A process and all below it."""
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


@lru_cache(maxsize=64)
def _family_in(pid: int, period: int) -> "list[psutil.Process]":
    return _family(pid)


def usage(pid: int) -> tuple[float, float]:
    """The MB that a process and all below it hold, and the CPU seconds that they and the children
    that they have waited for have used."""
    import psutil

    held = seconds = 0.0
    for member in _family_in(pid, int(time.monotonic() / FAMILY_SECONDS)):
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:4])
            held += member.memory_info().rss / 2**20
    return held, seconds


def pause(pid: int, is_paused: bool) -> None:
    """Stop a process and all below it where they are, or let them go on."""
    import psutil

    for member in _family(pid):
        with suppress(psutil.Error):
            (member.suspend if is_paused else member.resume)()


def megabytes(pid: int) -> float:
    """Of that process alone, which is quicker to learn."""
    import psutil

    with suppress(psutil.Error):
        return float(psutil.Process(pid).memory_info().rss) / 2**20
    return 0.0


def own_cpu_seconds(before: bool = False) -> float:
    """As `usage` counts them, but with this process's own share exact.

    Finding the children takes time, which is left out on the side that `before` names.
    """
    import psutil

    own, seconds = time.process_time(), sum(os.times()[2:4])
    for child in _family(os.getpid())[1:]:
        with suppress(psutil.Error):
            seconds += sum(child.cpu_times()[:4])
    return seconds + (time.process_time() if before else own)


def kill_descendants() -> None:
    for child in _family(os.getpid())[1:]:
        with suppress(Exception):
            child.kill()


def can_fork() -> bool:
    """A fork copies only one thread, so a library that has started others would break."""
    import psutil

    return sys.platform == "linux" and psutil.Process().num_threads() == 1


def scratch_folder() -> Path:
    """A new folder for a worker, which is removed even if the worker is killed."""
    path = Path(guardian.scratch_path(os.getpgrp() if sys.platform != "win32" else os.getpid()))
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(0o700)
    return path


def peak_megabytes() -> float:
    """The most memory that this process has held, or one child that it has waited for."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    child = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / unit
    # Linux's getrusage would include what the parent held when it forked.
    with suppress(OSError), open("/proc/self/status", "rb") as status:
        for line in status:
            if line.startswith(b"VmHWM:"):
                return max(child, int(line.split()[1]) / 2**10)
    return max(child, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit)


def split_command(line: str) -> list[str]:
    """The words of a command line, with quotes honoured and nothing expanded."""
    import shlex

    if sys.platform == "win32":
        return [word.strip('"') for word in shlex.split(line, posix=False)]
    return shlex.split(line)


def join_command(words: Sequence[str]) -> str:
    """A command line that this system's shell reads back as the same words."""
    import shlex

    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

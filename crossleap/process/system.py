"""Every call that differs between POSIX and Windows.

Run as a script, this file is the guardian: a small process that reads the ids of its parent's
children and kills them when the parent is gone, however it went. A thread in each child could not
do that, as a solver may hold the GIL and a user's program has no such thread.
"""

import atexit
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

Process = subprocess.Popen[bytes]
FAMILY_SECONDS = 0.25
"""A watched process's children are sought this often, as that reads the whole process table."""

_lock = threading.RLock()
_children: dict[int, Process] = {}
_guardian: Process | None = None
_closing = False


def _popen(command: Sequence[str], **options: Any) -> Process:
    """Start a process in a group of its own, which the terminal's Ctrl-C does not reach."""
    if sys.platform == "win32":
        return subprocess.Popen(
            command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **options
        )
    return subprocess.Popen(command, start_new_session=True, **options)


def _kill_group(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    shutil.rmtree(_scratch_path(pid), ignore_errors=True)


def _tell_guardian() -> None:
    """Send it the ids of all living children, starting it first if need be."""
    global _guardian
    if _guardian is None or _guardian.poll() is not None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [sys.executable, "-I", "-S", __file__]
        _guardian = _popen(command, stdin=subprocess.PIPE, bufsize=0, **quiet)
    assert _guardian.stdin
    with suppress(OSError):
        _guardian.stdin.write(f"{' '.join(map(str, _children))}\n".encode())


def spawn(command: Sequence[str], **options: Any) -> Process:
    """Start a process that cannot outlive this one. End it with `kill`."""
    with _lock:
        if _closing:
            raise KeyboardInterrupt
        _tell_guardian()
        process = _popen(command, **options)
        _children[process.pid] = process
        _tell_guardian()
    return process


def kill(process: Process) -> None:
    """End a process from `spawn`, and all that it started."""
    with _lock:
        if _children.pop(process.pid, None):
            _kill_group(process.pid)
            _tell_guardian()
    process.wait()


@atexit.register
def kill_all() -> None:
    """End every child, and start no more: the program is on its way out."""
    global _closing
    with _lock:
        _closing = True
        for pid in _children:
            _kill_group(pid)
        if _guardian and _guardian.stdin:
            _guardian.kill()
            _guardian.wait()
            _guardian.stdin.close()
        while _children:
            with suppress(subprocess.TimeoutExpired):
                _children.popitem()[1].wait(0.3)


def _forget_after_fork() -> None:
    global _lock, _guardian
    if _guardian and _guardian.stdin:
        _guardian.stdin.close()
    _lock, _guardian = threading.RLock(), None
    _children.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_after_fork)


def describe_exit(code: int) -> str:
    if code < 0:
        with suppress(ValueError):
            return f"was ended by signal {signal.Signals(-code).name}"
    return f"exited with code {code}"


def _family(pid: int) -> list[Any]:
    """A process and all below it."""
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


@lru_cache(maxsize=64)
def _family_in(pid: int, period: int) -> list[Any]:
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


def _scratch_path(pid: int) -> str:
    import tempfile

    return os.path.join(tempfile.gettempdir(), f"crossleap-scratch-{pid}")


def scratch_folder() -> Path:
    """A new folder for a worker, which is removed even if the worker is killed."""
    path = Path(_scratch_path(os.getpgrp() if sys.platform != "win32" else os.getpid()))
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(0o700)
    return path


@cache
def default_memory_limit() -> float:
    import psutil

    return float(psutil.virtual_memory().total) / 2**21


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


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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


if __name__ == "__main__":
    orphans = b""
    for orphans in sys.stdin.buffer:  # noqa: B007 (only the last line counts)
        pass
    for orphan in orphans.split():
        _kill_group(int(orphan))

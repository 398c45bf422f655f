"""The guardian: a small script that keeps its parent's children in step with the parent.

It reads their ids, a whole list on each line. When the parent is gone, however it went, it kills
them. While the parent is stopped, as by Ctrl-Z, it stops them too, and prints when that began. A
thread in each child could do neither, as a solver may hold the GIL and a user's program has no such
thread. A negative id is that of a child which ends by itself when its input closes.
"""

import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from glob import glob

LOOK_SECONDS = 0.05


def scratch_path(pid: int) -> str:
    return os.path.join(tempfile.gettempdir(), f"crossleap-scratch-{pid}")


def kill_group(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    with suppress(OSError):  # there may be no usable temporary folder
        shutil.rmtree(scratch_path(pid), ignore_errors=True)


def _is_stopped(pid: int) -> bool:
    try:
        with open(f"/proc/{pid}/stat", "rb") as stat:
            return stat.read().rpartition(b")")[2].split()[0] == b"T"
    except OSError:
        return False


def _stop(pid: int) -> list[int]:
    """Stop a process and all below it. Return those that were running."""
    stopped = []
    with suppress(OSError):
        if not _is_stopped(pid):
            os.kill(pid, signal.SIGSTOP)
            stopped.append(pid)
        for path in glob(f"/proc/{pid}/task/*/children"):
            with open(path) as children:
                for child in children.read().split():
                    stopped += _stop(int(child))
    return stopped


def _wait_out_a_stop(parent: int, children: list[int]) -> None:
    with suppress(OSError):
        os.write(1, f"{time.monotonic()}\n".encode())
    stopped = [pid for child in children for pid in _stop(abs(child))]
    while _is_stopped(parent):
        time.sleep(LOOK_SECONDS)
    for pid in stopped:
        with suppress(OSError):
            os.kill(pid, signal.SIGCONT)


def main() -> None:
    parent, children, unread = os.getppid(), list[int](), b""
    while True:
        if sys.platform == "linux" and not select.select([0], [], [], LOOK_SECONDS)[0]:
            if children and _is_stopped(parent):
                _wait_out_a_stop(parent, children)
            continue
        if not (data := os.read(0, 2**16)):
            break
        *lines, unread = (unread + data).split(b"\n")
        children = list(map(int, lines[-1].split())) if lines else children
    for child in children:
        if child > 0:
            kill_group(child)


if __name__ == "__main__":
    main()

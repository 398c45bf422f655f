"""Starts programs under a judge's limits, and reports what each used. POSIX only.

It runs as a small script of its own, because Linux counts the memory of the process that forks in
the peak memory of the program. The supervisor watches the program from outside. When this script's
input closes, it kills the program and ends.
"""

import marshal
import os
import resource
import select
import signal
import sys

UNLIMITED = 2**62
CANNOT_RUN = 127


def _limit(kind: int, value: float) -> None:
    """Come as near to a limit as the system allows. Only root may raise a hard one."""
    wanted, hard = int(min(value, UNLIMITED)), resource.getrlimit(kind)[1]
    most = UNLIMITED if hard == resource.RLIM_INFINITY else hard
    for limits in ((wanted, hard if wanted <= most else wanted), (min(wanted, most), hard)):
        try:
            return resource.setrlimit(kind, limits)
        except (OSError, ValueError):  # as macOS refuses any stack limit
            continue
    return None


def _become(command: list[str], folder: str, streams: list[int], cpu_seconds: float) -> None:
    try:
        os.setsid()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_CPU, cpu_seconds + 1)
        signal.setitimer(signal.ITIMER_PROF, min(cpu_seconds * 1.05 + 0.02, 1e8))
        os.chdir(folder)
        os.execvpe(command[0], command, os.environ)
    except OSError as error:
        os.write(2, f"\0{error.strerror}".encode())
    finally:
        os._exit(CANNOT_RUN)


def _wait(pid: int, woken: int) -> tuple[int, float, float]:
    """Return its exit code, its CPU seconds and its peak in MB."""
    while not (ended := os.wait4(pid, os.WNOHANG))[0]:
        if woken in select.select([0, woken], [], [])[0]:
            os.read(woken, 99)
        else:
            os.kill(pid, signal.SIGKILL)
    try:  # noqa: SIM105 (contextlib would add to the memory)
        os.killpg(pid, signal.SIGKILL)
    except OSError:
        pass
    _, status, used = ended
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, peak


def main() -> None:
    streams = list(map(int, sys.argv[1:]))
    for stream in streams:
        os.set_inheritable(stream, False)
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        command, folder, environment, cpu_seconds, stack = marshal.load(sys.stdin.buffer)
        os.environ.clear()
        os.environ.update(environment)
        _limit(resource.RLIMIT_STACK, stack * 2**20)  # which the program inherits
        if not (pid := os.fork()):
            _become(command, folder, streams, cpu_seconds)
        note = {"process": pid, "stack": resource.getrlimit(resource.RLIMIT_STACK)[0] / 2**20}
        try:
            os.write(1, marshal.dumps(("note", 0.0, note)))
        finally:
            used = _wait(pid, woken)
        os.write(1, marshal.dumps(("done", 0.0, used)))


if __name__ == "__main__":
    main()

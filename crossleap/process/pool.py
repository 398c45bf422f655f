"""Reusable worker processes, watched from outside so that limits are hard.

They are plain subprocesses: `multiprocessing` needs a `__main__` guard in the caller's script, and
does not work inside a Dask worker.

A limit needs a process that can be killed: CaDiCaL cannot be interrupted, and CP-SAT's own limit
leaves out model building. Workers are kept between problems because importing a solver is slow.
"""

import io
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import NamedTuple

from crossleap.process import system
from crossleap.process.disk import temporary_disk
from crossleap.process.ending import Ending, Outcome
from crossleap.process.supervisor import Child, supervise
from crossleap.process.watch import Watch

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from crossleap.process.worker import main; main()"
_MOST_IDLE = 16
_USUAL_WATCH = Watch()
_RETIRE_MEGABYTES = 1000
_EARLY_SECONDS = 10


def _search_path() -> list[str]:
    return [os.path.abspath(entry) if not entry else str(entry) for entry in sys.path]


class Kept(NamedTuple):
    """A large argument that many jobs may have. A worker keeps the last one that it was sent."""

    token: str
    """No other value has it."""
    value: object


class _Worker(Child):
    """A process that runs `worker.main`."""

    def __init__(self, kind: str) -> None:
        self.owner, self.kind = os.getpid(), kind
        self.token: str | None = None
        """Of the value that it keeps."""
        with temporary_disk():
            errors = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the process)
        process = system.spawn(
            [sys.executable, "-c", _BOOT, *_search_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        super().__init__(process, errors)

    def run(self, job: bytes, watch: Watch, kept: Kept | None) -> Ending:
        import cloudpickle

        self.forget_errors()
        is_new = kept is not None and kept.token != self.token
        self.send(pickle.dumps((_search_path(), os.getcwd(), is_new)))
        if kept and is_new:
            self.send(cloudpickle.dumps(kept.value))
            self.token = kept.token
        self.send(job)
        ending = supervise(self, watch)
        if ending.kind is Outcome.CRASH:
            ending.said = "".join(self.last_errors().strip().splitlines()[-1:])[-300:]
        ending.detail = _detail(ending)
        return ending


def _detail(ending: Ending) -> str:
    died = f"its process {system.describe_exit(ending.code)}"
    return {
        Outcome.TIMEOUT: f"{ending.phase} took over {ending.seconds:.3g} s",
        Outcome.OUT_OF_MEMORY: "it passed the memory limit",
        Outcome.CANCELLED: "it was cancelled",
        Outcome.CRASH: f"{died}: {ending.said}" if ending.said else died,
    }.get(ending.kind, "")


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
    if not ending.is_done or is_spoiled or len(_idle) >= _MOST_IDLE:
        return False
    return system.megabytes(worker.process.pid) < _RETIRE_MEGABYTES


def call(
    function: Callable[..., object],
    arguments: tuple[object, ...],
    watch: Watch = _USUAL_WATCH,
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
        is_heavy = ending.kind is Outcome.OUT_OF_MEMORY and not kind
        is_heavy = is_heavy and ending.seconds < _EARLY_SECONDS
        was_dead = ending.kind is Outcome.CRASH and ending.phase == "sent"
        if not (used and (is_heavy or was_dead)):
            return ending
        may_reuse = not is_heavy

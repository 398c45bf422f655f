"""The worker process: it runs the jobs that it is sent, one at a time.

A job is a function and its arguments. The function's first argument is `report`, with which it
announces each phase and the time that the phase may take; the parent holds the clock.

A job that must be isolated comes with a second function, which loads its libraries. The worker runs
that itself, and then forks for the job. So each job starts from the same state, without waiting for
the libraries again.
"""

import gc
import os
import pickle
import sys
from typing import Any

from crossleap.process import system

STARTING_SECONDS = 120.0


class _Unpickler(pickle.Unpickler):
    kept: Any = None
    """The large value that jobs refer to, and that is sent only once."""

    def persistent_load(self, _: object) -> Any:
        return _Unpickler.kept  # on an instance, a function would become a method


def main() -> None:
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a solver prints or reads must not touch the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    gc.set_threshold(200_000)  # models are millions of small objects, and hold no cycles to free

    def report(phase: str, seconds: float, value: object = None) -> Any:
        pickle.dump((phase, seconds, value), replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()
        return pickle.load(jobs) if phase in ("asking", "clock") else None

    while jobs.peek(1):
        sys.path[:], folder, has_new_value = pickle.load(jobs)
        os.chdir(folder)
        report("starting", STARTING_SECONDS)
        if has_new_value:
            _Unpickler.kept = pickle.load(jobs)
        function, arguments, prepare = _Unpickler(jobs).load()
        if prepare:
            prepare(report, *arguments)
        if not prepare or not system.can_fork():
            report("note", 0.0, {"used": True})
            report("done", 0.0, function(report, *arguments))
        elif child := os.fork():
            if code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
                report("died", 0.0, code)
        else:
            code = 1
            try:
                report("note", 0.0, {"process": os.getpid()})
                value = function(report, *arguments)
                system.kill_descendants()
                report("done", 0.0, value)
                code = 0
            finally:
                os._exit(code)
        del function, arguments

"""Run a user's program on one input, with no shell, under a judge's limits."""

import marshal
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from time import perf_counter

from crossleap.errors import InputError, UndecidedError, quote
from crossleap.process import system
from crossleap.process.disk import require_room, temporary_disk
from crossleap.process.ending import Ending, Outcome
from crossleap.process.judging import MAX_OUTPUT_BYTES, Limits
from crossleap.process.supervisor import Child, supervise
from crossleap.process.watch import Watch
from crossleap.text import decode

CANNOT_RUN = 127
"""The launcher's exit code for a program that it could not start."""
LAST_ERRORS_BYTES, SHOWN_OUTPUT_BYTES = 200_000, 2000

_SCRIPT = re.compile(r"[^-\s][^\n;|&<>()]*\.(py|js|mjs|ts|rb|pl|php|lua|sh|jar|java|kts|go|R|jl)")
_INTERPRETER = re.compile(
    r"(python|pypy|node|ruby|perl|php|lua|[a-z]*sh|java|go|Rscript|julia)[\d.]*"
)


def require_runnable(command: Sequence[str], folder: str = "") -> None:
    if not command:
        raise InputError("no program is given; name a source file, or put a command after --")
    if not shutil.which(os.path.join(folder, command[0]) if os.sep in command[0] else command[0]):
        local = os.path.isfile(command[0])
        fix = "make it executable and start it with ./, or put its interpreter first"
        raise InputError(
            f"cannot run {quote(command[0])}; "
            + (fix if local else "check its path, and give each word as its own argument")
        )
    if _INTERPRETER.fullmatch(Path(command[0]).name) and not {"-c", "-m", "-e"} & {*command}:
        script = next((word for word in command[1:] if word != "run" and word[:1] != "-"), "")
        is_python = "py" in Path(command[0]).name and not {"-X", "-W"} & {*command}
        if (
            script
            and (is_python or _SCRIPT.fullmatch(script))
            and not os.path.exists(os.path.join(folder, script))
        ):
            raise InputError(f"there is no script {quote(script)}; check its path")


class Runner:
    """Runs programs one after another. Their streams are files, so no side can block the other."""

    def __init__(self) -> None:
        with temporary_disk():
            self._files = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]  # noqa: SIM115
        self._launcher: Child | None = None
        if sys.platform != "win32":
            streams = [file.fileno() for file in self._files]
            script = Path(__file__).with_name("launcher.py")
            process = system.spawn(
                [sys.executable, "-I", "-S", str(script), *map(str, streams)],
                ends_by_itself=True,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=streams,
            )
            self._launcher = Child(process, load=marshal.load)

    def close(self) -> None:
        """End it, and any program that it is running."""
        if self._launcher:
            self._launcher.close()
        for file in self._files:
            file.close()

    def run(
        self,
        command: Sequence[str],
        text: str,
        limits: Limits,
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> Ending:
        """Return how it ended, with what it printed as the value."""
        for file in self._files:
            file.seek(0)
            file.truncate()
        unwritten = memoryview(text.encode())
        with temporary_disk():
            while unwritten:
                unwritten = unwritten[self._files[0].write(unwritten) :]
        self._files[0].seek(0)
        start = self._by_the_launcher if self._launcher else self._by_the_wall_clock
        ending = start(list(command), limits, folder, {**os.environ, **(environment or {})})
        return self._with_its_output(command, limits, ending)

    def _by_the_launcher(
        self, command: list[str], limits: Limits, folder: str | None, variables: dict[str, str]
    ) -> Ending:
        assert self._launcher
        job = command, folder or os.getcwd(), variables, limits.seconds, limits.stack_megabytes
        self._launcher.send(marshal.dumps(job))
        ending = last = supervise(self._launcher, limits.watch(self._has_printed_too_much))
        if ending.kind not in (Outcome.DONE, Outcome.CRASH):
            last = self._killed(ending.notes.get("process"))
        if not last.is_done:
            raise UndecidedError(f"the process that starts {quote(command[0])} was ended")
        code, cpu_seconds, peak = last.value
        megabytes = max(ending.megabytes, peak)
        return replace(ending, code=code, cpu_seconds=cpu_seconds, megabytes=megabytes)

    def _killed(self, pid: int | None) -> Ending:
        """Kill the program, now or once the launcher has named it. Return its last report."""
        assert self._launcher

        def kill(notes: Mapping[str, int | None]) -> None:
            if process := notes.get("process"):
                with suppress(OSError):
                    os.kill(process, signal.SIGKILL)

        kill({"process": pid})
        return supervise(self._launcher, Watch(memory_limit=inf, noted=kill))

    def _by_the_wall_clock(
        self, command: list[str], limits: Limits, folder: str | None, variables: dict[str, str]
    ) -> Ending:
        """For Windows, which has no launcher."""
        given, out, err = self._files
        process = system.spawn(
            command, stdin=given, stdout=out, stderr=err, cwd=folder, env=variables
        )
        began = perf_counter()
        with suppress(subprocess.TimeoutExpired):
            process.wait(min(limits.seconds + 0.1, 1e6))
        system.kill(process)
        return Ending(code=process.returncode, cpu_seconds=perf_counter() - began)

    def _has_printed_too_much(self) -> bool:
        return any(os.fstat(file.fileno()).st_size > MAX_OUTPUT_BYTES for file in self._files[1:])

    def _with_its_output(self, command: Sequence[str], limits: Limits, ending: Ending) -> Ending:
        _, out, err = self._files
        if self._has_printed_too_much():
            ending = replace(ending, kind=Outcome.RUNAWAY_OUTPUT)
        else:
            require_room(out)
        size = err.seek(0, os.SEEK_END)
        err.seek(max(0, size - LAST_ERRORS_BYTES) if ending.code else size)
        errors = err.readall().decode(errors="replace")
        if ending.code == CANNOT_RUN and errors.startswith("\0"):
            raise InputError(
                f"cannot run {quote(command[0])} ({errors[1:]}); put its interpreter first"
            )
        ending = limits.judged(ending, errors)
        out.seek(0)
        has_ended = ending.kind in (Outcome.DONE, Outcome.CRASH)
        printed = out.readall() if has_ended else out.read(SHOWN_OUTPUT_BYTES)
        return replace(ending, value=decode(printed, lenient=True))


def execute(command: Sequence[str], text: str, limits: Limits, folder: str | None = None) -> Ending:
    with closing(Runner()) as runner:
        return runner.run(command, text, limits, folder)

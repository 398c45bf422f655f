"""Run a user's program on one input, with no shell, under a judge's limits."""

import marshal
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import perf_counter

from crossleap.errors import InputError, quote
from crossleap.process import system
from crossleap.text import decode, printable

MAX_OUTPUT_BYTES = 32 * 2**20
STACK_MEGABYTES = 512
"""If there is no memory limit. With one, the stack may take all of it."""
_SCRIPT = re.compile(r"[^-\s][^\n;|&<>()]*\.(py|js|mjs|ts|rb|pl|php|lua|sh|jar|java|kts|go|R|jl)")
_INTERPRETER = re.compile(
    r"(python|pypy|node|ruby|perl|php|lua|[a-z]*sh|java|go|Rscript|julia)[\d.]*"
)


@dataclass(frozen=True)
class Limits:
    """The time and the memory that a program may use."""

    seconds: float = inf
    """Of CPU time."""
    megabytes: float | None = None

    @property
    def wall_seconds(self) -> float:
        """The backstop for a program that waits, generous enough for a busy machine."""
        return 5 * self.seconds + 2


@dataclass(frozen=True)
class Execution:
    """What one run of a program printed, and what went wrong."""

    output: str
    trouble: str | None = None
    """`timeout`, `runaway-output` or `crash`, if the program did not end well."""
    detail: str = ""
    seconds: float = 0.0
    """Of CPU time."""
    code: int = 0
    megabytes: float = 0.0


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


def last_words(errors: str) -> str:
    """The line of a crashed program's standard error that says most, with its place if known."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    telling = (
        line for line in lines if re.search(r"^SUMMARY: |runtime error: |^Exception in", line)
    )
    said = next(telling, lines[-1] if lines else "")
    places = re.findall(r'File "([^"]*)", line (\d+)', errors)
    own = [place for place in places if not re.search(r"[/\\]lib[/\\]|^<", place[0], re.I)]
    places = (own or places)[-1:] or re.findall(r"at (?!java\.)\S+\((\w+\.java):(\d+)\)", errors)[
        :1
    ]
    where = "".join(f" ({os.path.basename(file)}, line {line})" for file, line in places)
    return printable(said[:300] + where)


def judged(
    limits: Limits, code: int, seconds: float, peak: float, stopped: str, errors: str
) -> tuple[str | None, str]:
    """The trouble and its detail. `stopped` names the limit at which it was killed."""
    most = limits.megabytes or inf
    if stopped == "output":
        return "runaway-output", f"it printed over {MAX_OUTPUT_BYTES >> 20} MB"
    if stopped == "memory" or peak > most:
        return "crash", f"it used over {min(most, peak):.0f} MB of memory"
    if seconds > limits.seconds or (code and code == -getattr(signal, "SIGPROF", 0)):
        return "timeout", f"it did not end within {limits.seconds:g} s of CPU time"
    if stopped:
        return "timeout", f"it was still waiting after {limits.wall_seconds:g} s"
    if code:
        return "crash", ": ".join(
            filter(None, [f"it {system.describe_exit(code)}", last_words(errors)])
        )
    return None, ""


class Runner:
    """Runs programs one after another. Their streams are files, so no side can block the other."""

    def __init__(self) -> None:
        self._files = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]  # noqa: SIM115
        self._launcher: system.Process | None = None
        if sys.platform != "win32":
            streams = [file.fileno() for file in self._files]
            script = Path(__file__).with_name("launcher.py")
            self._launcher = subprocess.Popen(
                [sys.executable, "-I", "-S", script, *map(str, streams)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=streams,
                start_new_session=True,
            )

    def close(self) -> None:
        """End it, and any program that it is running."""
        if launcher := self._launcher:
            assert launcher.stdin and launcher.stdout
            with suppress(OSError):
                launcher.stdin.close()
            launcher.wait()
            launcher.stdout.close()
        for file in self._files:
            file.close()

    def start(
        self,
        command: Sequence[str],
        text: str,
        limits: Limits,
        folder: str | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> Callable[[], Execution]:
        """Start a program. Call what this returns, to wait for it."""
        for file in self._files:
            file.seek(0)
            file.truncate()
        self._files[0].write(text.encode())
        self._files[0].seek(0)
        variables, launcher = {**os.environ, **(environment or {})}, self._launcher
        if not launcher:
            return lambda: self._read(
                command, limits, *self._run(command, limits, folder, variables)
            )
        assert launcher.stdin and launcher.stdout
        bounds = {
            "cpu": limits.seconds,
            "wall": limits.wall_seconds,
            "memory": limits.megabytes or system.default_memory_limit(),
            "stack": limits.megabytes or STACK_MEGABYTES,
            "output": MAX_OUTPUT_BYTES,
        }
        marshal.dump((list(command), folder or os.getcwd(), variables, bounds), launcher.stdin)
        launcher.stdin.flush()
        replies = launcher.stdout
        return lambda: self._read(command, limits, *marshal.load(replies))

    def _run(
        self, command: Sequence[str], limits: Limits, folder: str | None, variables: dict[str, str]
    ) -> tuple[int, float, float, str]:
        """Without the launcher there is only the wall clock."""
        given, out, err = self._files
        process = system.spawn(
            command, stdin=given, stdout=out, stderr=err, cwd=folder, env=variables
        )
        began = perf_counter()
        with suppress(subprocess.TimeoutExpired):
            process.wait(min(limits.seconds + 0.1, 1e6))
        system.kill(process)
        return process.returncode, perf_counter() - began, 0.0, ""

    def _read(
        self,
        command: Sequence[str],
        limits: Limits,
        code: int,
        seconds: float,
        peak: float,
        stopped: str,
    ) -> Execution:
        _, out, err = self._files
        if max(file.seek(0, os.SEEK_END) for file in (out, err)) > MAX_OUTPUT_BYTES:
            stopped = "output"
        err.seek(max(0, err.tell() - 200_000) if code else err.tell())
        errors = err.readall().decode(errors="replace")
        if code == 127 and errors.startswith("\0"):
            raise InputError(
                f"cannot run {quote(command[0])} ({errors[1:]}); put its interpreter first"
            )
        trouble, detail = judged(limits, code, seconds, peak, stopped, errors)
        out.seek(0)
        printed = out.read(2000) if stopped or trouble == "timeout" else out.readall()
        return Execution(decode(printed, lenient=True), trouble, detail, seconds, code, peak)


def execute(
    command: Sequence[str], text: str, limits: Limits, folder: str | None = None
) -> Execution:
    runner = Runner()
    try:
        return runner.start(command, text, limits, folder)()
    finally:
        runner.close()

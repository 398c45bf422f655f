"""A user's solution, in any of the forms that it may come in, ready to be run on inputs."""

import marshal
import os
import shutil
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from time import process_time
from typing import Any

from crossleap.contest.stress.running.building import (
    CompileError,
    build,
    is_source,
    refuse_other_languages,
)
from crossleap.contest.stress.running.named_files import NO_FILES, NamedFiles
from crossleap.contest.stress.running.signatures import Function
from crossleap.contest.tasks.task import Task
from crossleap.errors import InputError, at
from crossleap.process import host, system
from crossleap.process.alarm import Alarm, cpu_alarm
from crossleap.process.disk import require_room, temporary_disk
from crossleap.process.ending import Ending, Outcome
from crossleap.process.judging import MAX_OUTPUT_BYTES, Limits, ending_of
from crossleap.process.program import Runner, require_runnable
from crossleap.process.supervisor import Child, supervise
from crossleap.text import decode, place_of

HACKERRANK_OUTPUT = "hackerrank-output"
LOADING_SECONDS = 10


class Solution(ABC):
    """A program or a function that can be run on an input."""

    keeps_state = False
    """Whether one input may leave traces for the next."""

    @abstractmethod
    def run(self, text: str) -> Ending:
        """Unless it keeps state, several threads may call this at once."""

    @abstractmethod
    def close(self) -> None:
        """Free what it holds. One that keeps state starts afresh after this."""


class Command(Solution):
    """Each run at a time has a runner and a scratch folder of its own."""

    def __init__(
        self,
        words: Sequence[str],
        limits: Limits,
        environment: Mapping[str, str] | None = None,
        files: NamedFiles = NO_FILES,
    ) -> None:
        require_runnable(words)
        self.limits, self.environment, self.files = limits, environment or {}, files
        # With named files it runs in the scratch folder, where its own path must still hold.
        self.words = [os.path.abspath(w) if any(files) and os.path.isfile(w) else w for w in words]
        self._scratch = tempfile.TemporaryDirectory(prefix="crossleap-", ignore_cleanup_errors=True)
        self._idle: list[tuple[Runner, Path]] = []
        self._runners: list[Runner] = []

    @temporary_disk()
    def run(self, text: str) -> Ending:
        try:
            runner, folder = self._idle.pop()
        except IndexError:
            runner, folder = Runner(), Path(tempfile.mkdtemp(dir=self._scratch.name))
            self._runners.append(runner)
        for name in self.files.inputs:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        environment = {**self.environment, "OUTPUT_PATH": str(folder / HACKERRANK_OUTPUT)}
        where = str(folder) if any(self.files) else None
        execution = runner.run(self.words, text, self.limits, where, environment)
        for path in (folder / name for name in (HACKERRANK_OUTPUT, *self.files.outputs)):
            if path.is_file():
                execution = _with_output_of(path, execution)
                path.unlink()
        self._idle.append((runner, folder))
        return execution

    def close(self) -> None:
        for runner in self._runners:
            runner.close()
        self._scratch.cleanup()


def _with_output_of(file: Path, execution: Ending) -> Ending:
    """A program that writes a file may print what it likes."""
    if file.stat().st_size > MAX_OUTPUT_BYTES:
        return Limits().judged(Ending(Outcome.RUNAWAY_OUTPUT, value=""))
    with open(file, "rb+", buffering=0) as opened_file:
        require_room(opened_file)
    written = decode(file.read_bytes(), lenient=True)
    return replace(execution, value=written) if written.strip() else execution


class HostedFunction(Solution):
    """In a process that is kept between inputs."""

    keeps_state = True

    def __init__(self, path: Path, name: str, limits: Limits) -> None:
        self.path, self.name, self.limits = path, name, limits
        self._host: Child | None = None
        self._load()

    def _load(self) -> None:
        process = system.spawn(
            [
                sys.executable,
                "-P",
                host.__file__,
                str(self.path),
                self.name,
                str(self.limits.seconds),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._host = Child(process, load=marshal.load)
        if (loaded := self._send("", replace(self.limits, seconds=LOADING_SECONDS))).trouble:
            with at(place_of(self.path)):
                raise CompileError(f"it cannot be loaded: {loaded.detail}")

    def run(self, text: str) -> Ending:
        if not self._host:
            self._load()
        return self._send(text, self.limits)

    def _send(self, text: str, limits: Limits) -> Ending:
        assert self._host
        self._host.send(marshal.dumps(text))
        ending, output, errors = supervise(self._host, limits.watch()), "", b""
        if ending.is_done:
            output, ending.cpu_seconds, ending.megabytes, errors = ending.value
            ending.kind = Outcome.CRASH if errors else Outcome.DONE
        ending = limits.judged(ending, errors.decode())
        if ending.trouble:
            self.close()
        return replace(ending, value="" if ending.trouble else output)

    def close(self) -> None:
        if self._host:
            self._host.close()
            self._host = None


class LocalFunction(Solution):
    """In this process, where a debugger and coverage see it. For a task that is no function task,
    it takes the input's text and returns the output's."""

    def __init__(self, target: object, name: str | None, limits: Limits) -> None:
        self.name, self.limits = name, limits
        try:
            self.function = host.callee(target, name or "solve")
        except AttributeError as error:
            raise InputError(f"the solution lacks its method: {error}") from None
        if not callable(self.function):
            raise InputError(f"the solution must be a function, or a class with {name or 'solve'}")

    def run(self, text: str) -> Ending:
        began = process_time()
        try:
            with cpu_alarm(self.limits.seconds):
                if not self.name:
                    output = str(self.function(text))
                    return Ending(value=output, cpu_seconds=process_time() - began)
                output, seconds = host.call(self.function, text)
                return Ending(value=output, cpu_seconds=seconds)
        except Alarm:
            return self.limits.timed_out()
        except (Exception, SystemExit) as error:
            return replace(ending_of(error), value="")

    def close(self) -> None:
        """It holds nothing."""


def _runs_itself(task: Task[Any], word: str) -> bool:
    """Whether it is a script such as ./solution.py, which names its own interpreter."""
    if task.function or not os.path.dirname(word) or not shutil.which(word):
        return False
    with open(word, "rb") as script:
        return script.read(2) == b"#!"


@contextmanager
def opened(
    task: Task[Any],
    words: Sequence[str],
    limits: Limits,
    sanitize: bool = False,
    files: NamedFiles = NO_FILES,
) -> Iterator[Solution]:
    """Yield the solution in a source file, or the one that a command runs."""
    with tempfile.TemporaryDirectory(prefix="crossleap-") as folder:
        solution: Solution
        if len(words) == 1 and is_source(Path(words[0])) and not _runs_itself(task, words[0]):
            source = Path(words[0])
            called = Function(task.function, task.arguments) if task.function else None
            built = build(source, Path(folder), limits, sanitize, called)
            if task.function and not built.is_program:
                solution = HostedFunction(source, task.function, limits)
            else:
                solution = Command(
                    built.command,
                    built.limits,
                    built.environment,
                    files if any(files) else built.files,
                )
        else:
            if len(words) == 1 and not (os.path.dirname(words[0]) and shutil.which(words[0])):
                refuse_other_languages(Path(words[0]))
            if sanitize:
                raise InputError("--sanitize needs a C or C++ source file")
            solution = Command(words, limits, files=files)
        with closing(solution):
            yield solution

"""A user's solution, in any of the forms that it may come in, ready to be run on inputs."""

import marshal
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from crossleap.errors import InputError
from crossleap.process import host, system
from crossleap.process.program import (
    Execution,
    Limits,
    Runner,
    judged,
    last_words,
    require_runnable,
)
from crossleap.stress.building import build, is_source
from crossleap.tasks.task import Task
from crossleap.text import place_of

Pending = Callable[[], Execution]
"""Waits for a run that has been started."""


class Solution(ABC):
    keeps_state = False
    """Whether one input may leave traces for the next."""

    @abstractmethod
    def start(self, text: str) -> Pending: ...

    @abstractmethod
    def close(self) -> None:
        """Free what it holds. One that keeps state starts afresh after this."""


class Command(Solution):
    def __init__(
        self, words: Sequence[str], limits: Limits, environment: Mapping[str, str] | None = None
    ) -> None:
        require_runnable(words)
        self.words, self.limits, self.environment = words, limits, environment
        self._runner = Runner()

    def start(self, text: str) -> Pending:
        return self._runner.start(self.words, text, self.limits, environment=self.environment)

    def close(self) -> None:
        self._runner.close()


class HostedFunction(Solution):
    """In a process that is kept between inputs."""

    keeps_state = True

    def __init__(self, path: Path, name: str, limits: Limits) -> None:
        self.path, self.name, self.limits = path, name, limits
        self._process: system.Process | None = None
        self._reader = ThreadPoolExecutor(1)
        self._load()

    def _load(self) -> None:
        command = [sys.executable, "-P", host.__file__, str(self.path), self.name]
        self._process = system.spawn(
            [*command, str(self.limits.seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        if (loaded := self._send("", replace(self.limits, seconds=10))()).trouble:
            self.close()
            raise InputError(f"{place_of(self.path)}: it cannot be loaded: {loaded.detail}")

    def start(self, text: str) -> Pending:
        if not self._process:
            self._load()
        return self._send(text, self.limits)

    def _send(self, text: str, limits: Limits) -> Pending:
        process = self._process
        assert process and process.stdin and process.stdout
        with suppress(OSError):  # its end is noticed below
            marshal.dump(text, process.stdin)
            process.stdin.flush()
        reply, began = self._reader.submit(marshal.load, process.stdout), monotonic()

        def finish() -> Execution:
            stopped, peak, most = "", 0.0, limits.megabytes or system.default_memory_limit()
            while not stopped:
                try:
                    output, seconds, peak, errors = reply.result(0.05)
                except TimeoutError:
                    peak = system.usage(process.pid)[0]
                    stopped = "memory" * (peak > most) or "wall" * (
                        monotonic() - began > limits.wall_seconds
                    )
                    continue
                except EOFError:
                    process.wait()
                    break
                trouble, detail = judged(limits, 0, seconds, peak, "", "")
                if errors or trouble:
                    self.close()
                    return Execution("", trouble or "crash", detail or last_words(errors.decode()))
                return Execution(output, seconds=seconds)
            self.close()
            return Execution("", *judged(limits, process.returncode or 1, 0, peak, stopped, ""))

        return finish

    def close(self) -> None:
        if process := self._process:
            self._process = None
            system.kill(process)
            self._reader.submit(process.communicate).exception()


class _OutOfTime(BaseException):
    """Not an Exception, which the function might catch."""


class LocalFunction(Solution):
    """In this process, where a debugger and coverage see it. For a task that is no function task,
    it takes the input's text and returns the output's."""

    def __init__(self, target: Any, name: str | None, limits: Limits) -> None:
        self.name, self.limits = name, limits
        try:
            self.function = host.callee(target, name or "solve")
        except AttributeError as error:
            raise InputError(f"the solution lacks its method: {error}") from None
        if not callable(self.function):
            raise InputError(f"the solution must be a function, or a class with {name or 'solve'}")

    def start(self, text: str) -> Pending:
        try:
            with self._alarm():
                output, seconds = (
                    host.call(self.function, text) if self.name else (str(self.function(text)), 0.0)
                )
            execution = Execution(output, seconds=seconds)
        except _OutOfTime:
            execution = Execution("", *judged(self.limits, 0, float("inf"), 0, "", ""))
        except (Exception, SystemExit):
            execution = Execution("", "crash", last_words(traceback.format_exc(-20)))
        return lambda: execution

    @contextmanager
    def _alarm(self) -> Iterator[None]:
        if (
            not hasattr(signal, "setitimer")
            or threading.current_thread() is not threading.main_thread()
        ):
            yield
            return

        def ring(*_: object) -> None:
            raise _OutOfTime

        before = signal.signal(signal.SIGPROF, ring)
        signal.setitimer(signal.ITIMER_PROF, min(self.limits.seconds, 1e8))
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before)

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
    task: Task[Any], words: Sequence[str], limits: Limits, sanitize: bool = False
) -> Iterator[Solution]:
    """From a source file alone, or from a command."""
    with tempfile.TemporaryDirectory(prefix="crossleap-") as folder:
        solution: Solution
        if len(words) != 1 or not is_source(Path(words[0])) or _runs_itself(task, words[0]):
            if sanitize:
                raise InputError("--sanitize needs a C or C++ source file")
            solution = Command(words, limits)
        else:
            source = Path(words[0])
            built = build(source, Path(folder), limits, sanitize)
            if task.function and source.suffix.lower() == ".py" and not built.is_program:
                solution = HostedFunction(source, task.function, limits)
            else:
                solution = Command(built.command, built.limits, built.environment)
        with closing(solution):
            yield solution

"""Programs as backends."""

import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from crossleap.errors import InputError
from crossleap.formats.stored.cases import Case, case_line
from crossleap.formats.stored.results import parse_results
from crossleap.model import Answer, Problem
from crossleap.plugin.backend import Backend, Run
from crossleap.process import system
from crossleap.process.ending import Ending
from crossleap.process.judging import Limits
from crossleap.process.program import Runner, require_runnable


@cache
def _runner(process: int) -> Runner:
    return Runner()


class OutsideBackend(Backend):
    """A backend that runs another program."""

    def __init__(self, variant: str, line: str, folder: str) -> None:
        super().__init__(variant)
        try:
            words = system.split_command(line)
        except ValueError as error:
            raise InputError(f"{error}; balance the quotes") from None
        require_runnable(words, folder)
        self.command, self.line, self.folder = words, line, folder

    def identity(self) -> str:
        return self.line

    def method(self, problem: Problem) -> str:
        return f"the program `{self.line}`"

    def _run(self, text: str, run: Run, *more: str) -> Ending:
        """The worker holds the limits."""
        runner = _runner(os.getpid())
        execution = runner.run([*self.command, *more], text, Limits(), self.folder)
        run.child_megabytes = max(run.child_megabytes, execution.megabytes)
        return execution

    def _checksum(self) -> str:
        """Of the files that its command names."""
        digest = sha256()
        for word in (shutil.which(self.command[0]) or self.command[0], *self.command[1:]):
            with suppress(OSError, ValueError):
                path = Path(self.folder, word)
                digest.update(path.read_bytes() if path.is_file() else b"")
        return f"code {digest.hexdigest()[:12]}"


class Program(OutsideBackend):
    """A case on its standard input, a result on its output."""

    def __init__(self, variant: str, line: str, folder: str, features: Collection[str]) -> None:
        super().__init__(variant, line, folder)
        vars(self)["features"] = frozenset(features)

    def version(self) -> str:
        return self._checksum()

    def solve(self, problem: Problem, run: Run) -> Answer:
        execution = self._run(case_line(Case(problem)) + "\n", run)
        if execution.trouble:
            return Answer("error", reason=execution.detail)
        try:
            result, *more = parse_results(execution.value)
        except InputError as error:
            return Answer("error", reason=f"its output is no result: {error}")
        if more:
            return Answer("error", reason="it printed more than one result")
        return replace(result.answer, reason=result.reason)

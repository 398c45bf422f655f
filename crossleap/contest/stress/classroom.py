"""Grade a folder of solutions on the same inputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from crossleap.contest.stress.inputs import Input
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.building import CompileError, is_source
from crossleap.contest.stress.running.solutions import opened
from crossleap.contest.stress.shrinking import FailureShrinker
from crossleap.contest.stress.tester import SolutionTester, blamed
from crossleap.errors import InputError
from crossleap.process.judging import Limits
from crossleap.text import place_of

SHRINK_SECONDS, SWEEP_SECONDS = 10.0, 2.0
MOST_TIMEOUTS = 3
"""After this many, the larger inputs that are left are not run, and count as failed."""


@dataclass(frozen=True)
class Mark:
    """How one solution did."""

    solution: str
    verdict: str
    """As in `stress`, or `compile-error`."""
    passed: int = 0
    """The inputs on which it is right."""
    message: str = ""
    size: str = ""
    input: str = ""
    output: str = ""
    answer: str = ""
    share: float = 0.0
    """Of all the inputs, the part on which it is right."""


def solutions_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The source files, and the other files."""
    if not folder.is_dir():
        raise InputError(f"{place_of(folder)} is no folder; name the one that holds the solutions")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(x.startswith((".", "__")) for x in path.relative_to(folder).parts)
    ]
    if not (sources := list(filter(is_source, files))):
        raise InputError(f"{place_of(folder)} holds no C, C++, Java or Python file")
    return sources, [path for path in files if not is_source(path)]


class Conditions(NamedTuple):
    """How every solution of a folder is tested."""

    limits: Limits
    seed: int
    sanitize: bool
    shrinks: bool
    jobs: int


def marks(
    judge: Judge, folder: Path, inputs: list[Input], conditions: Conditions
) -> Iterator[Mark]:
    for source in solutions_in(folder)[0]:
        name = source.relative_to(folder).as_posix()
        try:
            with opened(
                judge.task, [str(source)], conditions.limits, conditions.sanitize
            ) as solution:
                yield _mark(
                    name,
                    SolutionTester(judge, solution, conditions.jobs),
                    inputs,
                    conditions,
                )
        except CompileError as error:
            yield Mark(name, "compile-error", message=error.why)


def _mark(name: str, tester: SolutionTester, inputs: list[Input], conditions: Conditions) -> Mark:
    first, failed, timeouts = None, 0, 0
    for failure in tester.failures(inputs, again=True):
        first = first or failure
        failed += 1
        if failure.grade.verdict == "timeout" and (timeouts := timeouts + 1) == MOST_TIMEOUTS:
            break
    passed = tester.runs - failed - tester.declined
    share = round(passed / len(inputs), 4)
    if first is None:
        return Mark(
            name, "declined" if tester.declined == tester.runs else "ok", passed, share=share
        )
    failure = first
    if conditions.shrinks:
        failure = FailureShrinker(tester, SHRINK_SECONDS).minimal(
            first, conditions.seed, SWEEP_SECONDS
        )
    if (answer := tester.answer(failure)) and tester.judge.source.answers(failure.input):
        tester.judge.oracle.confirm(tester.judge.oracle(blamed(failure)))
    message = failure.grade.message
    if first.input.name:
        message += f" (first on {Path(first.input.name).name})"
    texts = failure.input.text, failure.ending.value, answer
    return Mark(name, failure.grade.verdict, passed, message, tester.extent(failure), *texts, share)

"""One input of a task, and what is known of its right answer."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from crossleap.contest.generate.generator import Tests
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.task import Task, Truth
from crossleap.errors import TooManyStatesError
from crossleap.harness.cases.instance import Extents
from crossleap.model import Cost


class Answers(NamedTuple):
    """What grading an output needs. It is small enough to send and to store."""

    text: str
    """A right output."""
    truths: list[Truth]
    """For each test, where other outputs may be right too."""
    longest: Cost | None
    without_route: int
    """How many of the tests have none."""
    giver: Literal["engine", "reference", "sample", "nobody"] = "engine"
    """With `nobody` there is no text, and the user's checker alone decides."""

    @classmethod
    def given_by(cls, giver: Literal["reference", "sample", "nobody"], text: str) -> "Answers":
        return cls(text, [], None, 0, giver)


@dataclass(frozen=True)
class Input:
    """What a solution reads in one run: one or more tests."""

    tests: Tests
    text: str
    name: str = ""
    """Of the file that it came from."""
    extents: Extents = field(default_factory=dict)
    """The least and the greatest value in it of each thing that has a limit."""
    answers: Answers | None = None
    """If they came with it."""
    stage: str = ""
    """Of the run, if it was generated."""

    @classmethod
    def of(cls, task: Task[Any], tests: Tests, text: str | None = None, name: str = "") -> "Input":
        extents = {"tests": (len(tests), len(tests))}
        for test in set(tests):
            widen(extents, task.extents(test))
        return cls(tests, task.write(tests) if text is None else text, name, extents)


def widen(extents: Extents, more: Extents) -> None:
    for name, (low, high) in more.items():
        least, most = extents.get(name, (low, high))
        extents[name] = min(least, low), max(most, high)


def longest_side(task: Task[Any], tests: Tests) -> int:
    return max((max(task.shape(test)) for test in set(tests)), default=0)


def total_bulk(task: Task[Any], tests: Tests) -> int:
    return sum(map(task.bulk, set(tests)))


def answers_of(oracle: Oracle, tests: Tests, is_generated: bool = False) -> Answers | None:
    """Return None if a generated test has too many states to be worth its answer."""
    task = oracle.task
    try:
        with task.sparing(max(map(task.bulk, set(tests)))) if is_generated else nullcontext():
            truths = oracle.of_input(tests)
    except TooManyStatesError:
        if is_generated:
            return None
        raise
    distinct = {id(truth): truth for truth in truths}
    lengths = {key: truth.longest for key, truth in distinct.items()}
    if isinstance(task, FileTask) and not task.has_one_answer:
        portable = {key: truth.portable() for key, truth in distinct.items()}
        kept = [portable[id(truth)] for truth in truths]
    else:
        kept = []
    longest = max((length for length in lengths.values() if length is not None), default=None)
    pairs = dict(zip(tests, truths, strict=True)).items()
    cut_off = {test for test, truth in pairs if task.lacks_a_route(test, truth)}
    without_route = len([test for test in tests if test in cut_off])
    return Answers(task.print_answers(tests, truths), kept, longest, without_route)

"""Run a solution on inputs until it fails."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from crossleap.grading import Grade
from crossleap.process.program import Execution
from crossleap.process.spread import in_order
from crossleap.stress.coverage import Coverage
from crossleap.stress.inputs import Answers, Input, longest_side
from crossleap.stress.judge import Judge
from crossleap.stress.running.solutions import Solution

TINY = 5


@dataclass(frozen=True)
class Failure:
    """An input on which a solution is wrong."""

    input: Input
    output: str
    grade: Grade
    size: tuple[bool, int]
    """Whether a board is more than tiny, and the squares of all boards."""
    needs_earlier_inputs: bool = False
    """Whether the solution is right on this input alone."""

    @property
    def blamed(self) -> Any:
        """The test that fails, or else the first."""
        return self.input.tests[self.grade.test or 0]


class _Attempt(NamedTuple):
    """One run of the solution, with its grade."""

    input: Input
    execution: Execution
    grade: Grade
    answers: Answers | None = None


class Tester:
    """Runs one solution on inputs, and grades what it prints."""

    def __init__(self, judge: Judge, solution: Solution, jobs: int = 1) -> None:
        self.task, self.judge, self.solution = judge.task, judge, solution
        self._jobs = 1 if solution.keeps_state else jobs
        self._tried: set[int] = set()
        self.smallest: Failure | None = None
        """Of all the failures so far, whatever their verdict."""
        self.on_smaller: Callable[[Failure], None] = lambda _: None
        self.on_run: Callable[[], None] = lambda: None
        self.runs = self.declined = 0
        self.seconds = 0.0
        """The solution's CPU time, in all."""
        self.coverage = Coverage()

    def failures(self, inputs: Iterable[Input], again: bool = False) -> Iterator[Failure]:
        """Yield the failures in the inputs' order. None is run twice, unless `again`."""
        fresh = (given for given in inputs if self._is_new(given) or again)
        for attempt in (
            map(self._attempt, fresh)
            if self._jobs == 1
            else in_order(self._attempt, fresh, self._jobs)
        ):
            self.runs += 1
            self.seconds += attempt.execution.seconds
            self.on_run()
            if attempt.grade.verdict == "declined":
                self.declined += 1
            elif not attempt.grade.failed:
                self.coverage.add(attempt.input, attempt.answers, attempt.execution)
            elif failure := self._confirmed(attempt):
                yield failure

    def first_failure(self, inputs: Iterable[Input], again: bool = False) -> Failure | None:
        return next(self.failures(inputs, again), None)

    def _is_new(self, given: Input) -> bool:
        is_new = hash(given.text) not in self._tried
        self._tried.add(hash(given.text))
        return is_new

    def _attempt(self, given: Input) -> _Attempt:
        """A crash or a timeout needs no answer, so the solution runs first."""
        execution = self.solution.run(given.text)
        if execution.trouble:
            return _Attempt(given, execution, Grade(execution.trouble, execution.detail))
        if (answers := self.judge.answers(given)) is None:
            return _Attempt(given, execution, Grade("ok"))
        grade = self.judge.grade(given, answers, execution.output)
        return _Attempt(given, execution, grade, answers)

    def _confirmed(self, attempt: _Attempt) -> Failure | None:
        given, grade, needs_earlier_inputs = attempt.input, attempt.grade, False
        if self.solution.keeps_state and grade.verdict != "timeout":
            self.solution.close()
            needs_earlier_inputs = not self._attempt(given).grade.failed
            self.solution.close()
            if needs_earlier_inputs and self.smallest:
                return None
        if needs_earlier_inputs:
            why = "it is right on this input alone, so it keeps state from the inputs before"
            grade = replace(grade, message=f"{grade.message}; {why}")
        size = longest_side(self.task, given.tests) > TINY, sum(map(self.task.bulk, given.tests))
        failure = Failure(given, attempt.execution.output, grade, size, needs_earlier_inputs)
        if not self.smallest or failure.size <= self.smallest.size:
            self.smallest = failure
            self.on_smaller(failure)
        return failure

    def answer(self, failure: Failure) -> str:
        """Return a right output; nothing if the input is too large to get one."""
        with self.judge.overlooking_faults():
            answers = self.judge.answers(failure.input)
        return answers.text if answers else ""

    def extent(self, failure: Failure) -> str:
        """Return how large an input is, in words."""
        tests = failure.input.tests
        largest = self.task.extent(max(dict.fromkeys(tests), key=self.task.bulk))
        return largest if len(tests) == 1 else f"{len(tests)} tests, up to {largest}"

    def origin(self, failure: Failure) -> str:
        """Return the family that a generated input came from, or else its stage of the run."""
        return self.task.family(failure.blamed) or failure.input.stage

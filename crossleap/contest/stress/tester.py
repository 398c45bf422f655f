"""A task's solution in the test loop."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from time import monotonic
from typing import Any

from crossleap.contest.generate.file_generator import keeps_promises
from crossleap.contest.stress.coverage import Coverage
from crossleap.contest.stress.inputs import Answers, Input, longest_side
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.solutions import Solution
from crossleap.contest.tasks.file_task import FileTask
from crossleap.harness.generate.mutation import mutated
from crossleap.harness.grading import Grade
from crossleap.harness.tester import Attempt, Tester

TINY = 5
SMALL_TEXT, MUTATING_SECONDS = 400, 3.0
Failure = Attempt[Input]


@dataclass(frozen=True)
class _Answered(Attempt[Input]):
    """An attempt that was held against these answers."""

    answers: Answers | None = None


def blamed(failure: Failure) -> Any:
    """Return the test that fails, or else the first."""
    return failure.input.tests[failure.grade.test or 0]


class SolutionTester(Tester[Input]):
    """Runs one solution on inputs, and grades what it prints."""

    def __init__(self, judge: Judge, solution: Solution, jobs: int = 1) -> None:
        super().__init__(jobs)
        self.task, self.judge, self.solution = judge.task, judge, solution
        self.keeps_state, self.coverage = solution.keeps_state, Coverage()

    def attempt(self, given: Input) -> Attempt[Input]:
        """A crash or a timeout needs no answer, so the solution runs first."""
        ending = self.solution.run(given.text)
        if ending.trouble:
            return Attempt(given, ending, Grade(ending.trouble, ending.detail))
        if (answers := self.judge.answers(given)) is None:
            return Attempt(given, ending, Grade("ok"))
        grade = self.judge.grade(given, answers, ending.value)
        return _Answered(given, ending, grade, answers=answers)

    def attempt_afresh(self, given: Input) -> Attempt[Input]:
        self.solution.close()
        attempt = self.attempt(given)
        self.solution.close()
        return attempt

    def note(self, passed: Attempt[Input]) -> None:
        answers = passed.answers if isinstance(passed, _Answered) else None
        given = passed.input
        self.coverage.add(given, answers, passed.ending)
        if answers and len(given.text) < SMALL_TEXT and len(given.tests) == 1:
            self.rare.add(answers.text, given)

    def mutants(self, seed: int) -> Iterator[Input]:
        """For a few seconds, yield changes to the small inputs whose answers were rare."""
        task, rng, deadline = self.task, Random(seed), monotonic() + MUTATING_SECONDS
        if not (isinstance(task, FileTask) and self.rare.are_lacking) or task.spec.nested:
            return
        lists: dict[str, list[str]] = {}
        for name in (name for name in task.spec.numbers if name in task.spec.lists):
            lists.setdefault(task.spec.lists[name], []).append(name)
        has_a_choice = lists or task.spec.has_cells
        while has_a_choice and not task.spec.file.words and monotonic() < deadline:
            (test,) = self.rare.pick(rng).tests
            test = mutated(rng, test, list(lists.values()), task.spec.file.base)
            if keeps_promises(self.judge.oracle, task.generated_input, test) and not task.flaw(
                [test]
            ):
                yield Input.of(task, [test])

    def key_of(self, given: Input) -> int:
        return hash(given.text)

    def size_of(self, given: Input) -> tuple[int, ...]:
        """Whether a board is more than tiny, and the squares of all boards."""
        return longest_side(self.task, given.tests) > TINY, sum(map(self.task.bulk, given.tests))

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
        return self.task.family(blamed(failure)) or failure.input.stage

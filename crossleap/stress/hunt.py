"""Run a solution on inputs until it fails, then make the failure small."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from random import Random
from time import monotonic
from typing import Any

from crossleap.generate.board_tests import Drafter
from crossleap.grading.grader import Grade
from crossleap.process.program import Execution
from crossleap.shrink import smaller
from crossleap.shrink.old import minimise, shrink
from crossleap.shrink.steps import halvings
from crossleap.stress.inputs import TINY, Input, Tests, longest_side, smaller_inputs
from crossleap.stress.solutions import Solution
from crossleap.tasks.reference import Reference
from crossleap.tasks.toml_task import TomlTask
from crossleap.text import printable

SHRINK_SECONDS = 30.0
SWEEP_SECONDS = 20.0
GLANCES = ((8, 1.5), (14, 1.5), (30, 1.5))
"""After the sweep of the tiny boards: the longest side, and the seconds to spend on it."""
LEFTOVERS = "; it is right on this input alone, so it keeps state from the inputs before"


@dataclass(frozen=True)
class Failure:
    """An input on which a solution is wrong."""

    input: Input
    output: str
    grade: Grade
    size: tuple[bool, int]
    """Whether a board is more than tiny, and the squares of all boards."""

    @property
    def blamed(self) -> int:
        """The test that fails, or else the first."""
        return self.grade.test or 0


class Hunt:
    def __init__(self, reference: Reference, solution: Solution) -> None:
        self.task, self.reference, self.solution = reference.task, reference, solution
        self._tried: set[int] = set()
        self.smallest: Failure | None = None
        """Of all the failures so far, whatever their verdict."""
        self.on_smaller: Callable[[Failure], None] = lambda _: None
        self.on_run: Callable[[], None] = lambda: None
        self.runs = self.declined = 0
        self.seconds = 0.0
        """The solution's CPU time, in all."""
        self._out_of_time = False

    @property
    def sweep_was_cut(self) -> bool:
        """Whether no tiny input has failed, and the time ran out with some still untried."""
        return self._out_of_time and not self._fails_within(TINY)

    def _graded(self, given: Input, execution: Execution) -> Grade:
        if execution.trouble:
            return Grade(execution.trouble, execution.detail)
        return self.task.grade(given.tests, given.truths, execution.output)

    def _judge(self, given: Input, execution: Execution) -> Failure | None:
        grade = self._graded(given, execution)
        self.runs, self.seconds = self.runs + 1, self.seconds + execution.seconds
        self.declined += grade.verdict == "declined"
        self.on_run()
        if not grade.failed:
            return None
        if self.solution.keeps_state and grade.verdict != "timeout":
            self.solution.close()
            alone = self._graded(given, self.solution.start(given.text)())
            self.solution.close()
            if not alone.failed:
                if self.smallest:
                    return None
                grade = replace(grade, message=grade.message + LEFTOVERS)
        squares = sum(prod(self.task.shape(test)) for test in given.tests)
        failure = Failure(
            given, execution.output, grade, (longest_side(self.task, given.tests) > TINY, squares)
        )
        if not self.smallest or failure.size <= self.smallest.size:
            self.smallest = failure
            self.on_smaller(failure)
        return failure

    def first_failure(self, inputs: Iterable[Input], again: bool = False) -> Failure | None:
        """The next input is made while the solution runs. None is run twice, unless `again`."""
        waiting: Callable[[], Failure | None] = lambda: None  # noqa: E731
        for given in inputs:
            if again or hash(given.text) not in self._tried:
                if failure := waiting():
                    return failure
                self._tried.add(hash(given.text))
                pending = self.solution.start(given.text)
                waiting = partial(
                    lambda given, pending: self._judge(given, pending()), given, pending
                )
        return waiting()

    def minimal(
        self,
        failure: Failure,
        seed: int,
        sweep_time: float = SWEEP_SECONDS,
        shrink_time: float = SHRINK_SECONDS,
    ) -> Failure:
        """Shrink. Small steps can get stuck, so then look afresh on smaller boards, most on 5×5."""
        if failure.grade.message.endswith(LEFTOVERS):
            return failure
        failure = self._shrunk(failure, shrink_time)
        like = failure.input.tests[failure.blamed]
        for side, seconds in ((TINY, sweep_time), *GLANCES):
            if side >= longest_side(self.task, failure.input.tests):
                break
            if not self._fails_within(side):
                inputs = smaller_inputs(self.reference, like, side, seed)
                self.first_failure(
                    self._until(monotonic() + min(seconds, sweep_time), inputs, side == TINY)
                )
            if found := self._fails_within(side):
                return min(self._shrunk(found, shrink_time), failure, key=lambda one: one.size)
        return failure

    def _until(self, deadline: float, inputs: Iterable[Input], is_sweep: bool) -> Iterator[Input]:
        for given in inputs:
            if monotonic() > deadline:
                self._out_of_time |= is_sweep
                return
            yield given

    def _fails_within(self, side: int) -> Failure | None:
        found = self.smallest
        return found if found and longest_side(self.task, found.input.tests) <= side else None

    def _shrunk(self, best: Failure, seconds: float) -> Failure:
        deadline, task = monotonic() + seconds, self.task
        drafter = Drafter(self.reference, Random(0)) if isinstance(task, TomlTask) else None

        def adopt(tests: Tests) -> bool:
            nonlocal best
            if monotonic() > deadline or not tests or task.flaw(tests):
                return False
            if drafter and not all(map(drafter.keeps_promises, set(tests) - set(best.input.tests))):
                return False
            failure = self.first_failure([Input.of(self.reference, tests)])
            if failure and failure.grade.verdict == best.grade.verdict:
                best = failure
            return best is failure

        tests = best.input.tests
        if len(tests) > 1 and (test := best.grade.test) is not None:
            _ = adopt(tests[test : test + 1]) or adopt(tests[: test + 1])
        for length in halvings(len(best.input.tests) // 2):
            while adopt(best.input.tests[:-length]):
                pass
            begin, tests = 0, best.input.tests
            while begin < len(tests) > length and len(tests) <= 16 * length:
                begin += 0 if adopt(tests[:begin] + tests[begin + length :]) else length
                tests = best.input.tests
        if len(best.input.tests) > 20:  # it takes many tests, so let them all be one
            adopt([min(best.input.tests, key=task.shape)] * len(best.input.tests))
        for first in list(dict.fromkeys(best.input.tests))[:20]:
            current = first

            def fails(other: Any) -> bool:
                nonlocal current
                if adopted := adopt([other if t == current else t for t in best.input.tests]):
                    current = other
                return adopted

            if isinstance(task, TomlTask):
                steps = smaller.Steps(task.spec)
                minimise(
                    first,
                    fails,
                    steps.kinds,
                    steps.other_ends,
                    smaller.weight,
                    deadline - monotonic(),
                )
            else:
                shrink(first, fails, deadline - monotonic())
        return best

    def answer(self, failure: Failure) -> str:
        return self.task.print_answers(failure.input.tests, failure.input.truths)

    def account(self, failure: Failure) -> list[str]:
        """The input, both answers and the board. A second backend confirms the right answer."""
        test, truth = failure.input.tests[failure.blamed], failure.input.truths[failure.blamed]
        parts = {
            "input": failure.input.text,
            "your output": failure.output,
            f"a right answer (from {' and '.join(self.reference.confirm(truth))})": self.answer(
                failure
            ),
            "the board": self.task.picture(test, truth),
        }
        return [
            line
            for title, text in parts.items()
            if text is not None
            for line in _excerpt(title, text)
        ]

    def extent(self, failure: Failure) -> str:
        """How large an input is, in words."""
        tests = failure.input.tests
        shape = "x".join(map(str, max(map(self.task.shape, set(tests)), key=prod, default=(0,))))
        return shape if len(tests) == 1 else f"{len(tests)} tests, up to {shape}"


def _excerpt(title: str, text: str) -> Iterator[str]:
    lines = text.rstrip("\n").split("\n", 30)
    yield f"{title}:"
    for line in lines[:30] if text.strip() else ["(nothing)"]:
        yield "  " + printable(line[:150].replace("\t", " ")) + ("..." if len(line) > 150 else "")
    if len(lines) > 30:
        yield "  ..."

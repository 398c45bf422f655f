"""From a failure to the smallest one that can be found."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from time import monotonic
from typing import Any

from crossleap.contest.generate.file_generator import keeps_promises
from crossleap.contest.generate.generator import Tests
from crossleap.contest.stress.input_source import smaller_inputs
from crossleap.contest.stress.inputs import Input, longest_side
from crossleap.contest.stress.outlines import shrink_test
from crossleap.contest.stress.tester import TINY, Failure, SolutionTester, blamed
from crossleap.contest.tasks.file_task import FileTask
from crossleap.harness.shrink.loop import FEWEST_RUNS, halvings, without
from crossleap.harness.shrink.problems import shrink

SHRINK_SECONDS = 30.0
SWEEP_SECONDS, BRIEF_SWEEP_SECONDS, SMALL_SIDE = 8.0, 0.5, 14

GLANCES = {8: 1.5, 14: 1.5, 30: 1.5}
"""After the sweep of the tiny boards: the seconds to spend on each longest side."""
MOST_TESTS_SHRUNK = 20
LADDER = (20, 60, 150, 400, 1500, 6000)
"""The sizes at which a failure's family is tried first, if `LADDER_GAIN` times smaller."""
LADDER_GAIN, INPUTS_A_RUNG, RUNG_SECONDS = 4, 60, 3.0


class FailureShrinker:
    """Shrinks a failure, and looks for other failures on small inputs."""

    def __init__(self, tester: SolutionTester, shrink_time: float = SHRINK_SECONDS) -> None:
        self.tester, self.task, self._shrink_time = tester, tester.task, shrink_time
        self._out_of_time = False

    @property
    def sweep_was_cut(self) -> bool:
        """Whether no tiny input has failed, and the time ran out with some still untried."""
        return self._out_of_time and not self._failure_within(TINY)

    def minimal(self, failure: Failure, seed: int, sweep_time: float | None) -> Failure:
        """Shrink. Small steps can get stuck, so then look afresh on smaller boards, most on 5×5.

        With no `sweep_time`, that look is brief if the failure is small already.
        """
        if failure.needs_earlier_inputs:
            return failure
        with self.tester.judge.overlooking_faults():
            return self._minimal(failure, seed, sweep_time)

    def _of_a_smaller_size(self, failure: Failure, seed: int) -> Failure:
        """Return a failure of the same family that is far smaller, and so quicker to shrink."""
        oracle, largest = self.tester.judge.oracle, longest_side(self.task, failure.input.tests)
        for side in (side for side in LADDER if LADDER_GAIN * side <= largest):
            inputs = islice(smaller_inputs(oracle, blamed(failure), side, seed), INPUTS_A_RUNG)
            found = self.tester.first_failure(self._for(RUNG_SECONDS, inputs, is_sweep=False))
            if found and found.grade.verdict == failure.grade.verdict:
                return found
        return failure

    def _minimal(self, failure: Failure, seed: int, sweep_time: float | None) -> Failure:
        if sweep_time != 0 and self.task.family(blamed(failure)):
            failure = self._of_a_smaller_size(failure, seed)
        failure = self._shrunk(failure)
        if sweep_time is None:
            is_small = longest_side(self.task, failure.input.tests) <= SMALL_SIDE
            sweep_time = BRIEF_SWEEP_SECONDS if is_small else SWEEP_SECONDS
        for side, seconds in ({TINY: sweep_time} | GLANCES).items():
            if side >= longest_side(self.task, failure.input.tests):
                break
            if sweep_time and not self._failure_within(side):
                inputs = smaller_inputs(self.tester.judge.oracle, blamed(failure), side, seed)
                self.tester.first_failure(self._for(min(seconds, sweep_time), inputs, side == TINY))
            if found := self._failure_within(side):
                return min(
                    self._shrunk(found), failure, key=lambda one: self.tester.size_of(one.input)
                )
        return failure

    def _for(self, seconds: float, inputs: Iterable[Input], is_sweep: bool) -> Iterator[Input]:
        deadline = monotonic() + seconds
        for given in inputs:
            if monotonic() > deadline:
                self._out_of_time |= is_sweep
                return
            yield given

    def _failure_within(self, side: int) -> Failure | None:
        found = self.tester.smallest
        return found if found and longest_side(self.task, found.input.tests) <= side else None

    def _shrunk(self, failure: Failure) -> Failure:
        def shrink_input(given: Input, fails: Callable[[Input], bool]) -> None:
            shrinker = _Shrinker(self.tester, failure, fails, monotonic() + self._shrink_time)
            shrinker.drop_tests()
            for test in list(dict.fromkeys(shrinker.tests))[:MOST_TESTS_SHRUNK]:
                shrinker.shrink(test)

        return self.tester.shrunk(failure, shrink_input)


class _Shrinker:
    """Shrinks one input: first its number of tests, and then each test."""

    def __init__(
        self,
        tester: SolutionTester,
        failure: Failure,
        fails: Callable[[Input], bool],
        deadline: float,
    ) -> None:
        self.oracle, self.task, self.deadline = tester.judge.oracle, tester.task, deadline
        self.tests, self._fails, self._blamed = failure.input.tests, fails, failure.grade.test
        self.limits = None
        """The input whose limits shrinking keeps to, where the task is a file."""
        if isinstance(task := self.task, FileTask):
            is_as_generated = not any(task.generated_input.flaws(blamed(failure)))
            self.limits = task.generated_input if is_as_generated else task.input

    def still_fails(self, tests: Tests) -> bool:
        """Return whether a valid input fails in the same way. If so, it becomes the best."""
        if monotonic() > self.deadline or not tests or self.task.flaw(tests):
            return False
        new = set(tests) - set(self.tests)
        if self.limits and not all(keeps_promises(self.oracle, self.limits, x) for x in new):
            return False
        if does := self._fails(Input.of(self.task, tests)):
            self.tests = tests
        return does

    def drop_tests(self) -> None:
        if len(self.tests) > 1 and (place := self._blamed) is not None:
            for candidate in ([self.tests[place]], self.tests[: place + 1]):
                if self.still_fails(candidate):
                    break
        for length in halvings(len(self.tests) // 2):
            while self.still_fails(self.tests[:-length]):
                pass
            first = 0
            while first < len(self.tests) and length < len(self.tests) <= FEWEST_RUNS * length:
                if not self.still_fails(list(without(self.tests, range(first, first + length)))):
                    first += length
        if len(self.tests) > MOST_TESTS_SHRUNK:  # it takes many tests, so let them all be one
            self.still_fails([min(self.tests, key=self.task.bulk)] * len(self.tests))

    def shrink(self, test: Any) -> None:
        def fails(other: object) -> bool:
            nonlocal test
            if does := self.still_fails([other if one == test else one for one in self.tests]):
                test = other
            return does

        if self.limits:
            shrink_test(self.limits, test, fails, self.deadline - monotonic())
        else:
            shrink(test, fails, self.deadline - monotonic())

"""Test your own functions from Python: on a task's inputs, on graphs or on grids."""

import os
from functools import partial
from itertools import chain
from typing import Any

from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.harness.functions.running import Tried
from crossleap.model.ground import whole
from crossleap.process.judging import Limits
from crossleap.testing.graphs import stress_graphs
from crossleap.testing.grids import stress_grids
from crossleap.text import PathLike

__all__ = ["Tried", "stress", "stress_graphs", "stress_grids"]


def stress(
    task: PathLike,
    function: Any,
    cases: int = 300,
    seed: int = 0,
    *,
    time_limit: float = 5.0,
    reference: Any = None,
    checker: PathLike | None = None,
) -> None:
    """Test a function or a `Solution` class on a task's inputs, inside a test of your own.

    It raises AssertionError with the smallest failing input found.

    Args:
        task: A name from `crossleap tasks`, or the path of a task file.
        function: The solution. If the task is for programs, it takes the input's text and returns
            the output's.
        cases: How many inputs to try.
        seed: Another seed gives other inputs.
        time_limit: The CPU seconds allowed for each input.
        reference: A second solution to compare with: a function or class like the first, or the
            path of a source file.
        checker: The path of a checker, where several answers are right.

    >>> stress("numbered-knight", lambda source, goal: 1)
    Traceback (most recent call last):
    AssertionError: wrong-length: it says 1, and the least is 0
    ...
    """
    from crossleap.contest.generate.stages import Plan
    from crossleap.contest.stress.account import account
    from crossleap.contest.stress.running.solutions import LocalFunction
    from crossleap.contest.stress.session import Programs, judging, require_answers
    from crossleap.contest.stress.shrinking import FailureShrinker
    from crossleap.contest.stress.tester import SolutionTester

    __tracebackhide__ = True
    oracle = Oracle(find_task(task))
    local = partial(LocalFunction, name=oracle.task.function, limits=Limits(time_limit))
    if reference is not None and not isinstance(reference, str | os.PathLike):
        reference = local(reference)
    plan = Plan(whole(cases, "cases", 1, 10**9), seed)
    with judging(oracle, Programs(reference, checker), seconds=time_limit) as judge:
        require_answers(judge)
        tester = SolutionTester(judge, local(function))
        if failure := tester.first_failure(chain(judge.samples, judge.inputs(plan))):
            failure = FailureShrinker(tester).minimal(failure, seed, sweep_time=3.0)
            verdict = f"{failure.grade.verdict}: {failure.grade.message}"
            raise AssertionError("\n".join([verdict, *account(tester, failure)]))
        tester.coverage.require_telling_answers(are_generated=True)
        judge.require_a_telling_checker()

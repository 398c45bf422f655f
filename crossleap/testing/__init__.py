"""Test your own functions from Python: on a task's inputs, or on graphs."""

from typing import Any

from crossleap.model.ground import whole
from crossleap.process.program import Limits
from crossleap.tasks import find_task
from crossleap.tasks.oracle import Oracle
from crossleap.testing.graphs import stress_graphs
from crossleap.text import PathLike

__all__ = ["stress", "stress_graphs"]


def stress(
    task: PathLike, function: Any, cases: int = 300, seed: int = 0, *, time_limit: float = 5.0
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

    >>> stress("numbered-knight", lambda source, goal: 1)
    Traceback (most recent call last):
    AssertionError: wrong-length: it says 1, and the least is 0
    ...
    """
    from crossleap.stress.account import account
    from crossleap.stress.input_source import generate
    from crossleap.stress.running.solutions import LocalFunction
    from crossleap.stress.shrinking import FailureShrinker
    from crossleap.stress.tester import Tester

    __tracebackhide__ = True
    oracle = Oracle(find_task(task))
    solution = LocalFunction(function, oracle.task.function, Limits(time_limit))
    tester = Tester(oracle, solution)
    if failure := tester.first_failure(generate(oracle, whole(cases, "cases", 1, 10**9), seed)):
        failure = FailureShrinker(tester).minimal(failure, seed, sweep_time=3.0)
        lines = [f"{failure.grade.verdict}: {failure.grade.message}", *account(tester, failure)]
        raise AssertionError("\n".join(lines))

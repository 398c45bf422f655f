"""Cross-check backends on known and random cases, test users' solutions, and shrink what fails."""

from typing import Any

from crossleap.text import PathLike

__all__ = ["stress"]


def stress(
    task: PathLike, function: Any, cases: int = 300, seed: int = 0, *, time_limit: float = 5.0
) -> None:
    """Test a function or a `Solution` class on a task's inputs, inside a test of your own.

    Raises AssertionError with the smallest failing input found. For a task that is no function
    task, `function` takes the input's text and returns the output's.

    >>> stress("numbered-knight", lambda source, goal: 1)
    Traceback (most recent call last):
    AssertionError: wrong-length: it says 1, and the least is 0
    ...
    """
    from crossleap.model.ground import whole
    from crossleap.process.program import Limits
    from crossleap.stress.hunt import Hunt
    from crossleap.stress.inputs import generate
    from crossleap.stress.solutions import LocalFunction
    from crossleap.tasks import find_task
    from crossleap.tasks.reference import Reference

    __tracebackhide__ = True
    reference = Reference(find_task(task))
    solution = LocalFunction(function, reference.task.function, Limits(time_limit))
    hunt = Hunt(reference, solution)
    if failure := hunt.first_failure(generate(reference, whole(cases, "cases", 1, 10**9), seed)):
        failure = hunt.minimal(failure, seed, sweep_time=3.0)
        lines = [f"{failure.grade.verdict}: {failure.grade.message}", *hunt.account(failure)]
        raise AssertionError("\n".join(lines))

"""Test a function that takes a networkx graph."""

import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import inf
from random import Random
from typing import Any

from crossleap.api import solve
from crossleap.errors import InputError, UndecidedError, quote
from crossleap.grading import Grade, Terms, grade_answer
from crossleap.model import Answer, Problem, Result
from crossleap.model.ground import whole
from crossleap.process.alarm import Alarm, cpu_alarm
from crossleap.process.program import last_words
from crossleap.testing import graph_cases
from crossleap.testing.graph_cases import GraphCase

SHRINK_SECONDS = 5.0
LARGEST_FOR_ANY_SEARCH = 8
"""On a larger graph an exhaustive search may be right and still pass the time limit."""


def stress_graphs(
    function: Callable[..., Any],
    question: str,
    *,
    closed: bool = False,
    directed: bool = False,
    weighted: bool = False,
    graphs: Iterable[Any] | None = None,
    cases: int = 300,
    seed: int = 0,
    time_limit: float = 2.0,
    **asked: Any,
) -> None:
    """Test a function on many graphs. It raises AssertionError with a small graph that fails.

    The function gets a networkx graph `g`, with the costs as `weight`. For no route it returns
    None, or raises networkx's NetworkXNoPath.

    Args:
        function: For `"path"`, `function(g, start, goal)` returns a list of nodes or the length.
            For `"tour"`, `function(g)` returns a list of nodes. For `"simple-path"`,
            `function(g, start, goal)`, or for cycles `function(g)`, returns a list of nodes, the
            length or the count.
        question: `"path"`, `"tour"` or `"simple-path"`.
        closed: Whether a tour or a simple path is a cycle.
        directed: Whether the graphs are directed.
        weighted: Whether the edges have costs other than 1.
        graphs: Your own networkx graphs, in place of generated ones.
        cases: How many calls to make.
        seed: Another seed gives other graphs.
        time_limit: The CPU seconds allowed for each call.
        asked: More of the question: `cheapest`, `longest`, `count` or `max_moves`. With
            `clues=True` the function is `function(g, clues)`.

    >>> import networkx
    >>> stress_graphs(networkx.dijkstra_path, "path", weighted=True, cases=50)
    >>> stress_graphs(networkx.shortest_path, "path", weighted=True)
    Traceback (most recent call last):
    AssertionError: wrong-length: it costs ...
    """
    __tracebackhide__ = True
    if not callable(function):
        raise InputError(f"the first argument is the function to test, not {quote(function)}")
    signature = graph_cases.Signature(question, closed, directed, weighted, asked)
    count, rng, too_large = whole(cases, "cases", 1, 10**9), Random(seed), inf
    drawn = (
        graph_cases.generated(signature, rng, count)
        if graphs is None
        else graph_cases.on_own(signature, rng, count, graphs)
    )
    for case in drawn:
        size = case.problem.board.size
        if size >= too_large or not (grade := _grade(function, case, time_limit)).failed:
            continue
        if (
            grade.verdict == "timeout"
            and not case.problem.repeats_nodes
            and size > LARGEST_FOR_ANY_SEARCH
        ):
            too_large = size
            continue
        raise AssertionError(_account(function, case, grade, time_limit))
    if too_large < inf:
        warnings.warn(
            f"it passed the time limit on {too_large} nodes, so no larger graph was tried",
            stacklevel=2,
        )


def _account(function: Callable[..., Any], case: GraphCase, grade: Grade, time_limit: float) -> str:
    def fails(smaller: GraphCase) -> bool:
        nonlocal grade
        found = _grade(function, smaller, time_limit)
        grade = found if found.verdict == grade.verdict else grade
        return grade is found

    case = case.shrunk(fails, SHRINK_SECONDS)
    name = getattr(function, "__name__", "")
    return (
        f"{grade.verdict}: "
        f"{grade.message}\n\n{case.as_python(name if name.isidentifier() else 'function')}"
    )


def _grade(function: Callable[..., Any], case: GraphCase, time_limit: float) -> Grade:
    import networkx

    arguments = case.graph(), *case.arguments
    try:
        with cpu_alarm(time_limit):
            value = function(*arguments)
            value = list(value) if isinstance(value, Iterator) else value
    except networkx.NetworkXNoPath:
        value = None
    except Alarm:
        return Grade("timeout", f"it did not end within {time_limit:g} s of CPU time")
    except Exception:
        return Grade("crash", last_words(traceback.format_exc(-20)))
    truth = cache(lambda: solve(case.problem))
    if (answer := _answer(case.problem, value)) is None:
        return Grade(
            "malformed", f"it returned {quote(value)}, which is no list of nodes, number or None"
        )

    def decided() -> Result:
        if not truth().decided:
            raise UndecidedError(
                f"there is no reference answer for {case.problem.board}: {truth().reason}"
            )
        return truth()

    return grade_answer(case.problem, answer, decided, Terms(may_only_count=True))


def _answer(problem: Problem, value: object) -> Answer | None:
    value = value.tolist() if hasattr(value, "tolist") else value
    if (
        isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], list)
    ):  # (length, path)
        return Answer("found", value[1], cost=value[0]) if value[1] else Answer("none")
    if isinstance(value, list | tuple | deque) and value:
        route = list(value)
        is_round = problem.is_cycle and len(route) > 1 and route[0] == route[-1]
        return Answer("found", route[:-1] if is_round else route)
    if value is None or value is False or value in ([], (), -1, inf):
        return Answer("none", count=0 if problem.count else None)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return Answer("found", count=int(value)) if problem.count else Answer("found", cost=value)

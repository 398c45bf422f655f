"""The right answers to a task's tests."""

from dataclasses import replace
from math import inf
from typing import Any

from crossleap import engine
from crossleap.contest.tasks.task import ENDLESS, UNREACHED, Task, Truth
from crossleap.engine import Comparison, Settings
from crossleap.engine.compare import compare
from crossleap.errors import InputError, UndecidedError, WrongAnswerError
from crossleap.model import Distances, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend

SMALL = 100
"""Tests with at most this many squares come up again and again, and are all remembered."""
SMALL_STATES = 400
RECENT = 4
LARGE = 10_000
"""A proved answer to a problem with more nodes than this needs no second backend."""


class Oracle:
    """Gives the right answers, from the engine. With several backends named, they must agree."""

    def __init__(
        self, task: Task[Any], backend: str | None = None, settings: Settings | None = None
    ) -> None:
        self.task, self.backend = task, backend
        self.settings = replace(settings or Settings(), certificates=False)
        if backend is not None:
            registry.select(backend)
        self._small: dict[Any, Truth] = {}
        self._recent: dict[Any, Truth] = {}
        self._seconds: dict[Problem, str] = {}

    def __call__(self, test: Any) -> Truth:
        if truth := self._small.get(test) or self._recent.get(test):
            return truth
        truth = self.task.truth(test, self)
        size = truth.problem.board.size if truth.problem else 0
        if size <= SMALL_STATES and self.task.bulk(test) <= SMALL:
            self._small[test] = truth
        else:
            self._recent = dict([*self._recent.items()][1 - RECENT :]) | {test: truth}
        return truth

    def of_input(self, tests: list[Any]) -> list[Truth]:
        """For an input that a user gives, which may break a promise."""
        known = {test: self(test) for test in dict.fromkeys(tests)}
        for truth in known.values():
            if broken := broken_promise(self.task, truth):
                raise InputError(broken)
        return list(map(known.__getitem__, tests))

    def _chosen(self, problem: Problem) -> list[Backend] | None:
        return None if self.backend is None else registry.applicable(self.backend, problem)

    def answer(self, problem: Problem) -> Result:
        return _sure(engine.answer(problem, self._chosen(problem), self.settings))

    def table(self, problem: Distances) -> tuple[Result, list[int]]:
        from crossleap.engine.tabulate import table_makers, tabulate

        if problem.may_be_unbounded or not problem.nearest:
            result, special = self.answer(problem), {inf: UNREACHED, -inf: ENDLESS}
            assert result.table is not None
            flat = [special.get(x) or int(x) for x in result.table.ravel().tolist()]
            return Result(result.backend, "found", evidence=result.evidence), flat
        makers = table_makers(problem, self._chosen(problem), leniently=self.backend == "all")
        first, *_ = [tabulate(problem, maker, self.settings) for maker in makers]
        table = first.ticks.ravel().astype("int64")
        table[table < 0] = UNREACHED
        return Result(makers[0].label, "found", evidence=first.result.evidence), table.tolist()

    def confirm(self, truth: Truth) -> list[str]:
        """Who vouches for an answer. A second backend is asked, unless it is proved and large."""
        problem, first = truth.problem, truth.result
        if not problem or truth.table is not None:
            return [first.backend]
        if first.evidence == "proof" and problem.board.size > LARGE:
            return [first.backend, "the checker's proof"]
        if problem not in self._seconds:
            self._seconds[problem] = self._second(problem, first)
        return [first.backend, self._seconds[problem]]

    def _second(self, problem: Problem, first: Result) -> str:
        limit = 5.0 if first.evidence == "proof" else self.settings.time_limit
        unaided = replace(self.settings, presolve=False, prove=False, time_limit=limit)
        for backend in registry.preferred(problem):
            if backend.name != first.backend.partition(":")[0]:
                (second,) = engine.answer(problem, [backend], unaided).results
                if second.decided:
                    _sure(compare(problem, [first, second]))
                    return backend.name
        if first.evidence == "proof":
            return "the checker's proof"
        raise UndecidedError(f"no second backend could confirm the answer of {first.backend}")


def broken_promise(task: Task[Any], truth: Truth) -> str | None:
    """Return which promise a test breaks, of those that only a search shows."""
    has_routes = truth.result.status in ("found", "unbounded") and not truth.has_open_queries
    if task.promises_a_route and not has_routes:
        return "the task promises that there is a route, and this input has none"
    if truth.has_a_barred_cycle:
        return "the task promises no negative cycle, and this input has one"
    return None


def _sure(comparison: Comparison) -> Result:
    try:
        return comparison.sure()
    except WrongAnswerError as error:
        raise WrongAnswerError(f"the reference answer is in doubt: {error}") from None
    except UndecidedError as error:
        raise UndecidedError(f"there is no reference answer: {error}") from None

"""What the stages ask of a generator, whatever the task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from random import Random
from typing import Any

from crossleap.contest.tasks.oracle import Oracle
from crossleap.model import Problem

Tests = list[Any]
Recipe = Callable[[], Iterable[Any]]
"""Makes some tests. One is None if no valid one was found, and a list of them shares an input."""


class InputGenerator(ABC):
    """Generates the tests of one task, at the sizes that a run asks for."""

    most_tests = 1
    """In one generated input."""

    def __init__(self, oracle: Oracle, rng: Random) -> None:
        self.oracle, self.rng = oracle, rng

    @abstractmethod
    def up_to(self, side: int, effort: int = 8) -> Any:
        """Return a test of at most this side or this many nodes, as far as the limits allow.

        It may be the most telling of `effort` drafts, and is None if no valid one was found.
        """

    def least(self, wanted: int) -> list[Any]:
        """Return the smallest tests."""
        return [self.up_to(2, 1) for _ in range(wanted)]

    def everything(self, most: int) -> list[Any]:
        """Return all the tests that there are, if they are no more than about this many."""
        return []

    def extremes(self) -> list[Recipe]:
        """Return the drafts of the tests at the limits, the most telling first."""
        return []

    def of_any_size(self, number: int) -> Any:
        """Return one of an endless run of tests, once the planned ones are used up."""
        return self.up_to(self.rng.randint(1, 30), 3)

    def like(self, failing: Any, side: int) -> Iterator[Any]:
        """Yield tests of at most this side, which lean toward one that fails."""
        return (self.up_to(side, 3) for _ in count())

    def packed(self, tests: Iterable[Any], fill: int = 0) -> Tests:
        """Return an input of as many of these as the limits allow, filled up to `fill` tests."""
        return [test for test in tests if test][: self.most_tests]


class ProblemGenerator(InputGenerator):
    """For the task `json`, whose tests are problems on plain boards."""

    def up_to(self, side: int, effort: int = 8) -> Problem:
        from crossleap.harness.generate.problems import random_problem

        drawn = (random_problem(self.rng.getrandbits(60), 0, ()) for _ in count())
        return next(problem for problem in drawn if max(problem.board.shape) <= max(2, side))

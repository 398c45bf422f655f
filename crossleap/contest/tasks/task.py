"""What every task can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from math import prod
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from crossleap.harness.grading.grader import Grade
from crossleap.model import Cost, Distances, Problem, Result

T = TypeVar("T")
UNREACHED = -(2**62)
"""The distance of what no route leads to."""
ENDLESS = UNREACHED + 1
"""That of what has no least cost."""


class Truth(NamedTuple):
    """The right answer to one test."""

    problem: Problem | None
    """None if the test itself says that there is no route, as when an end is on a wall."""
    result: Result
    table: Sequence[int] | None = None
    """The distance of each square, node or query."""
    route: Sequence[Any] = ()
    """A right route, in the task's own terms."""
    states: Sequence[str] = ()
    """Its states, where the task's rules say how to show them."""
    has_open_queries: bool = False
    """Whether some query has no route."""
    has_a_barred_cycle: bool = False
    """Whether it breaks the task's promise of no negative cycle."""

    def answer(self) -> Result:
        return self.result

    @property
    def longest(self) -> Cost | None:
        """The greatest length in it; None if there is no route."""
        if self.table is not None:
            most = max(self.table, default=UNREACHED)
            return None if most <= ENDLESS else most
        return (self.result.length or 0) if self.result.status == "found" else None

    def portable(self) -> "Truth":
        """Return what grading a route needs of it, which is small enough to send or store."""
        result = self.result.but(problem=None, route=None, certificate=None)
        return Truth(None, result, None, tuple(islice(self.route, 1)))


class Solver(Protocol):
    """What a task needs of the engine."""

    def answer(self, problem: Problem) -> Result: ...

    def table(self, problem: Distances) -> tuple[Result, list[int]]:
        """Return who made the table, and its rows one after another."""


class Task(ABC, Generic[T]):
    """An input holds one or more tests. Readers raise InputError."""

    name: str
    title: str
    function: str | None = None
    """The name of the function that a solution defines, if it is not a program."""
    promises_a_route = False
    has_searched_promises = False
    """Whether only a search shows that an input keeps the task's promises."""
    has_one_answer = False
    """Whether only one output is right."""
    is_solved = True
    """Whether crossleap can answer it, with no reference."""
    has_own_rules = False
    """Whether it runs rules that are not the catalogue's."""
    arguments = 0
    """How many a solution's function takes."""

    @abstractmethod
    def read(self, text: str) -> list[T]: ...

    @abstractmethod
    def write(self, tests: Sequence[T]) -> str: ...

    @abstractmethod
    def truth(self, test: T, solver: Solver) -> Truth: ...

    @abstractmethod
    def print_answers(self, tests: Sequence[T], truths: Sequence[Truth]) -> str: ...

    @abstractmethod
    def grade(self, tests: Sequence[T], truths: Sequence[Truth], output: str) -> Grade:
        """Any right answer passes."""

    @abstractmethod
    def shape(self, test: T) -> tuple[int, ...]:
        """The sides of its board: what shrinking makes small."""

    @abstractmethod
    def picture(self, test: T, truth: Truth) -> str | None:
        """The board with the right route, where that adds to the printed answer."""

    def flaw(self, tests: Sequence[T]) -> str | None:
        """Which limit or promise an input breaks, of those that show without solving it."""
        return None

    def lacks_a_route(self, test: T, truth: Truth) -> bool:
        """Return whether the answer says somewhere that there is no route."""
        return truth.longest is None

    def family(self, test: T) -> str:
        """Return the kind of graph, board or puzzle that a test was generated as."""
        return ""

    def bulk(self, test: T) -> int:
        """Return its squares, or what else makes it large."""
        return prod(self.shape(test))

    def extent(self, test: T) -> str:
        """Return how large it is, in a few words."""
        return "x".join(map(str, self.shape(test)))

    def extents(self, test: T) -> dict[str, tuple[int, int]]:
        """Return the least and the greatest value in a test of each thing that has a limit."""
        return {}

    def limits_to_reach(self) -> dict[str, range]:
        """Return each limit that generated inputs should range over."""
        return {}

    def stated_limit(self, name: str) -> int | None:
        """Return the most that the task allows, where generated inputs stay below that."""
        return None

    def sparing(self, bulk: int) -> AbstractContextManager[None]:
        """Return a context in which a test of this size gets only as much work as it is worth."""
        return nullcontext()

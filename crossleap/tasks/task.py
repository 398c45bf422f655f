"""What every task can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from crossleap.grading.grader import Grade
from crossleap.model import Problem, Result

T = TypeVar("T")


class Question(NamedTuple):
    """What one test asks of the engine."""

    problem: Problem | None
    """None if the test itself says that there is no route, as when an end is on a wall."""
    wants_table: bool = False
    """Whether the answer is the distances from the problem's starts."""


class Truth(NamedTuple):
    """The right answer to one test."""

    problem: Problem | None
    result: Result
    table: Any = None

    def answer(self) -> Result:
        return self.result


class Task(ABC, Generic[T]):
    """An input holds one or more tests. Readers raise InputError."""

    name: str
    title: str
    function: str | None = None
    """The name of the function that a solution defines, if it is not a program."""
    promises_a_route = False

    @abstractmethod
    def read(self, text: str) -> list[T]: ...

    @abstractmethod
    def write(self, tests: Sequence[T]) -> str: ...

    @abstractmethod
    def ask(self, test: T) -> Question: ...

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

"""The one loop that tests a program or a function: run it, grade it, confirm, and shrink."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from crossleap.harness.generate.mutation import RareAnswers
from crossleap.harness.grading import Grade
from crossleap.process.ending import Ending
from crossleap.process.spread import in_order

C = TypeVar("C")


@dataclass(frozen=True)
class Attempt(Generic[C]):
    """One run on one input, with its grade."""

    input: C
    ending: Ending
    grade: Grade
    needs_earlier_inputs: bool = False
    """Of a failure, whether the code is right on this input alone."""


class Tester(ABC, Generic[C]):
    """Tests one piece of code. A subclass says how it is run, and on what."""

    keeps_state = False
    """Whether one input may leave traces for the next."""
    passed_alone = "it is right on this input alone, so it keeps state from the inputs before"

    def __init__(self, jobs: int = 1) -> None:
        self._jobs, self._tried = jobs, set[int]()
        self.smallest: Attempt[C] | None = None
        """Of all the failures so far, whatever their verdict."""
        self.on_smaller: Callable[[Attempt[C]], None] = lambda _: None
        self.on_run: Callable[[], None] = lambda: None
        self.rare = RareAnswers[C]()
        self.runs = self.declined = 0
        self.seconds = 0.0
        """The code's CPU time, in all."""

    @abstractmethod
    def attempt(self, given: C) -> Attempt[C]:
        """Run the code and grade it. The verdict `declined` says that this tested nothing."""

    @abstractmethod
    def attempt_afresh(self, given: C) -> Attempt[C]:
        """As `attempt`, with nothing left over from other inputs."""

    @abstractmethod
    def note(self, passed: Attempt[C]) -> None:
        """Add an input that passed to the account of what was tried."""

    @abstractmethod
    def key_of(self, given: C) -> int:
        """Return a hash that equal inputs share."""

    @abstractmethod
    def size_of(self, given: C) -> tuple[int, ...]:
        """Smaller is simpler."""

    def failures(self, inputs: Iterable[C], again: bool = False) -> Iterator[Attempt[C]]:
        """Yield the failures in the inputs' order. None is run twice, unless `again`."""
        fresh = (given for given in inputs if self._is_new(given) or again)
        jobs = 1 if self.keeps_state else self._jobs
        for attempt in (
            map(self.attempt, fresh) if jobs == 1 else in_order(self.attempt, fresh, jobs)
        ):
            self.runs += 1
            self.seconds += attempt.ending.cpu_seconds
            self.on_run()
            if attempt.grade.verdict == "declined":
                self.declined += 1
            elif not attempt.grade.failed:
                self.note(attempt)
            elif failure := self._confirmed(attempt):
                yield failure

    def first_failure(self, inputs: Iterable[C], again: bool = False) -> Attempt[C] | None:
        return next(self.failures(inputs, again), None)

    def shrunk(
        self, failure: Attempt[C], shrink: Callable[[C, Callable[[C], bool]], object]
    ) -> Attempt[C]:
        """Return the last failure of the same kind among the inputs that `shrink` proposes."""

        def fails(smaller: C) -> bool:
            nonlocal failure
            found = self.first_failure([smaller])
            if found and found.grade.verdict == failure.grade.verdict:
                failure = found
            return failure is found

        if not failure.needs_earlier_inputs:
            shrink(failure.input, fails)
        return failure

    def _is_new(self, given: C) -> bool:
        key = self.key_of(given)
        is_new = key not in self._tried
        self._tried.add(key)
        return is_new

    def _confirmed(self, failure: Attempt[C]) -> Attempt[C] | None:
        may_have_traces = self.keeps_state and failure.grade.verdict != "timeout"
        if may_have_traces and not self.attempt_afresh(failure.input).grade.failed:
            if self.smallest:
                return None
            grade = replace(failure.grade, message=f"{failure.grade.message}; {self.passed_alone}")
            failure = replace(failure, grade=grade, needs_earlier_inputs=True)
        if not self.smallest or self.size_of(failure.input) <= self.size_of(self.smallest.input):
            self.smallest = failure
            self.on_smaller(failure)
        return failure

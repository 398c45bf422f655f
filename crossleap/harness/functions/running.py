"""A Python function in the test loop: its grace for imports, its report, and what was tried."""

import warnings
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from typing import Protocol, Self, TypeVar

from crossleap.errors import InputError, UndecidedError, plural, quote
from crossleap.harness.functions.calling import (
    GRACE_SECONDS,
    Call,
    Caller,
    Function,
    IsolatedCaller,
)
from crossleap.harness.grading import Grade
from crossleap.harness.tester import Attempt, Tester
from crossleap.process.ending import Ending, Outcome

NoRoute = type[BaseException] | tuple[type[BaseException], ...]
SHRINK_SECONDS = 10.0
SHARE_OF_THE_LIMIT = 0.1
"""What a call gets while a timeout is shrunk."""
LEAST_SECONDS = 0.1
EARLY_CASES = 20
"""The last of these is small, and yet likely to run all of the function's imports."""


class Case(Call, Protocol):
    """One call, which can be shrunk and shown."""

    @property
    def key(self) -> int: ...

    @property
    def sizes(self) -> dict[str, int]: ...

    @property
    def extent(self) -> str: ...

    @property
    def family(self) -> str: ...

    @property
    def has_routes(self) -> bool: ...

    def shrunk(self, fails: Callable[[Self], bool], seconds: float) -> Self: ...

    def as_python(self, function: str) -> str: ...


C = TypeVar("C", bound=Case)


class Tried(str):
    """What a test that passed has tried, in the words that `stress` prints.

    Its `cases` is how many calls were right. Its `largest` is a dict of the most nodes and edges,
    or rows and columns, of any of them.

    >>> print(Tried("ok: right on 1 input"))
    ok: right on 1 input
    """

    cases = 0
    largest: dict[str, int]

    def __repr__(self) -> str:
        return str(self)


class FunctionTester(Tester[C]):
    """One run of a testing function."""

    keeps_state = True
    passed_alone = "it passed when run again, so it depends on chance or on earlier calls"
    verb = "right"

    def __init__(
        self, function: Function, time_limit: float, isolated: bool, no_route: NoRoute = ()
    ) -> None:
        super().__init__()
        if not callable(function):
            raise InputError(f"the first argument is the function to test, not {quote(function)}")
        if not isinstance(time_limit, int | float) or not time_limit > 0:
            raise InputError(f"the time limit must be a number above 0, not {quote(time_limit)}")
        self.caller = IsolatedCaller(function) if isolated else Caller(function)
        self.time_limit = time_limit
        errors = no_route if isinstance(no_route, tuple) else (no_route,)
        if not all(
            isinstance(error, type) and issubclass(error, BaseException) for error in errors
        ):
            raise InputError(f"no_route is a class of exception, not {quote(no_route)}")
        self._no_route = {error.__name__ for error in errors}
        self.remarks: list[str] = []
        self.cautions: list[str] = []
        self._passed: C | None = None
        self._shrinking_seconds: float | None = None
        """What each call gets, once a failure is being shrunk."""
        self._counts, self._largest, self._slowest = Counter[str](), Counter[str](), 0.0

    @abstractmethod
    def grade(self, case: C, ending: Ending) -> Grade:
        """Grade a call that returned or raised."""

    def excuses(self, case: C, ending: Ending, ends_later: bool) -> bool:
        """Return whether a right function might pass a limit here. If so, note what to avoid.

        With `ends_later`, the call is known to end when it is given more time.
        """
        return False

    def key_of(self, given: C) -> int:
        return given.key

    def size_of(self, given: C) -> tuple[int, ...]:
        return tuple(given.sizes.values())

    def run(self, cases: Iterable[C]) -> Tried:
        __tracebackhide__ = True
        with closing(self.caller):
            if failure := self.first_failure(cases, again=True):
                raise AssertionError(self._account(failure))
        self.require_a_test()
        for caution in self.cautions:
            warnings.warn(caution, stacklevel=3)
        return self._summary()

    def as_meant(self, ending: Ending) -> Ending:
        """Return it with None for its value, if it raised the error that means no route."""
        is_an_answer = ending.is_done and not self._no_route.isdisjoint(ending.raised)
        return replace(ending, raised=(), value=None) if is_an_answer else ending

    def require_a_test(self) -> None:
        """Raise UndecidedError if the function could have passed without solving anything."""
        if not self._counts["right"]:
            raise UndecidedError(
                "no call could be held against a right answer, so nothing was tested"
            )

    def _graded(self, case: C, ending: Ending) -> Attempt[C]:
        ending = self.as_meant(ending)
        grade = Grade(ending.trouble, ending.detail) if ending.trouble else self.grade(case, ending)
        return Attempt(case, ending, grade)

    def _with_grace(self, case: C) -> Ending:
        return self.caller(case, self.time_limit + GRACE_SECONDS, self.time_limit)

    def attempt(self, given: C) -> Attempt[C]:
        """A call that passes its CPU time is run again, with time to import, and then once more."""
        if self._shrinking_seconds:
            return self._again(given, self._shrinking_seconds)
        ending = self.caller(given, self.time_limit)
        may_be_importing = self._passed is None
        if ending.trouble and not may_be_importing and self.excuses(given, ending, False):
            return Attempt(given, ending, Grade("declined"))
        graced = self._with_grace(given) if ending.trouble == "timeout" else None
        ends_later = graced is not None and not graced.trouble
        if graced and graced.kind is Outcome.WAITING:
            ending = graced
        if ends_later:
            ending = self.caller(given, self.time_limit)
        if ending.trouble and self.excuses(given, ending, ends_later):
            return Attempt(given, ending, Grade("declined"))
        return self._graded(given, ending)

    def attempt_afresh(self, given: C) -> Attempt[C]:
        self.caller.close()
        return self._again(given, self.time_limit + GRACE_SECONDS)

    def _again(self, case: C, seconds: float) -> Attempt[C]:
        """A new process first repeats a call that passed, which loads what the function needs."""
        if self.caller.is_fresh and self._passed:
            self._with_grace(self._passed)
        return self._graded(case, self.caller(case, seconds, min(seconds, self.time_limit)))

    def _account(self, first: Attempt[C]) -> str:
        family, failure = first.input.family, self._smallest_like(first)
        origin = f"first seen on {first.input.extent}" + (f" (family: {family})" if family else "")
        name = getattr(self.caller.function, "__name__", "")
        code = failure.input.as_python(name if name.isidentifier() else "function")
        return f"{failure.grade.verdict}: {failure.grade.message}\n{origin}\n\n{code}"

    def _smallest_like(self, first: Attempt[C]) -> Attempt[C]:
        is_timeout = first.ending.kind in (Outcome.TIMEOUT, Outcome.WAITING)
        hurried = max(min(LEAST_SECONDS, self.time_limit), SHARE_OF_THE_LIMIT * self.time_limit)
        self.keeps_state, self._shrinking_seconds = (
            False,
            hurried if is_timeout else self.time_limit,
        )
        failure = self.shrunk(first, lambda case, fails: case.shrunk(fails, SHRINK_SECONDS))
        if not is_timeout or failure is first:
            return failure
        grace = GRACE_SECONDS if first.ending.kind is Outcome.WAITING else 0  # for its imports
        unhurried = self._again(failure.input, self.time_limit + grace)
        return unhurried if unhurried.grade.verdict == "timeout" else first

    def has_routes(self, case: C) -> bool:
        return case.has_routes

    def note(self, passed: Attempt[C]) -> None:
        if self._shrinking_seconds:
            return
        case = passed.input
        if self._counts["right"] < EARLY_CASES:
            self._passed = case
        self._counts.update(["right"] if self.has_routes(case) else ["right", "no route"])
        self._largest |= Counter(case.sizes)
        self._slowest = max(self._slowest, passed.ending.cpu_seconds)

    def _summary(self) -> Tried:
        right, untested = self._counts["right"], self.declined
        lines = [f"ok: {self.verb} on {plural(right, 'input')}"]
        lines.append(
            f"  largest: {', '.join(f'{name} {most:,}' for name, most in self._largest.items())}"
        )
        if self.verb == FunctionTester.verb:
            lines.append(f"  no route in {self._counts['no route'] / right:.0%} of the tests")
        lines.append(f"  slowest run: {self._slowest:.2f} s of the {self.time_limit:g} s allowed")
        lines += [f"  {remark}" for remark in self.remarks]
        if untested:
            lines.append(f"  {plural(untested, 'more input')} had no answer to compare")
        tried = Tried("\n".join([*lines, *(f"warning: {caution}" for caution in self.cautions)]))
        tried.cases, tried.largest = right, dict(self._largest)
        return tried

"""Call a function on case after case, confirm and shrink its first failure, or say what was
tried."""

import warnings
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, Generic, Protocol, Self, TypeVar

from crossleap.errors import InputError, UndecidedError, plural, quote
from crossleap.grading import Grade
from crossleap.testing.calling import Call, Caller, IsolatedCaller, Reply

SHRINK_SECONDS = 10.0
GRACE_SECONDS = 15.0
"""What a call may take beyond its limit, once, to import or compile what it needs."""
SHARE_OF_THE_LIMIT = 0.1
"""What a call gets while a timeout is shrunk."""
LEAST_SECONDS = 0.1
EARLY_CASES = 20
"""The last of these is small, and yet likely to run all of the function's imports."""


class Case(Call, Protocol):
    """One call, which can be shrunk and shown."""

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


class FunctionTest(ABC, Generic[C]):
    """One run of a testing function."""

    verb = "right"

    def __init__(self, function: Callable[..., Any], time_limit: float, isolated: bool) -> None:
        if not callable(function):
            raise InputError(f"the first argument is the function to test, not {quote(function)}")
        if not isinstance(time_limit, int | float) or not time_limit > 0:
            raise InputError(f"the time limit must be a number above 0, not {quote(time_limit)}")
        self.caller = IsolatedCaller(function) if isolated else Caller(function)
        self.time_limit = time_limit
        self.cautions: list[str] = []
        self._passed: C | None = None
        self._counts, self._largest, self._slowest = Counter[str](), Counter[str](), 0.0

    @abstractmethod
    def grade(self, case: C, reply: Reply) -> Grade:
        """Grade a call that ended. The verdict `declined` says that it tested nothing."""

    def excuses(self, case: C, reply: Reply, ends_later: bool) -> bool:
        """Return whether a right function might pass a limit here. If so, note what to avoid.

        With `ends_later`, the call is known to end when it is given more time.
        """
        return False

    def run(self, cases: Iterable[C]) -> Tried:
        __tracebackhide__ = True
        with closing(self.caller):
            for case in cases:
                reply, grade = self._settled(case)
                if grade.failed:
                    raise AssertionError(self._account(case, grade))
                self._note(case, reply, grade)
        if not self._counts["right"]:
            raise UndecidedError(
                "no call could be held against a right answer, so nothing was tested"
            )
        for caution in self.cautions:
            warnings.warn(caution, stacklevel=3)
        return self._summary()

    def _graded(self, case: C, reply: Reply) -> Grade:
        return Grade(reply.trouble, reply.detail) if reply.trouble else self.grade(case, reply)

    def _settled(self, case: C) -> tuple[Reply, Grade]:
        """A call that passes a limit is run again, with time to import, and then once more."""
        reply = self.caller(case, self.time_limit)
        may_be_importing = self._passed is None
        if reply.trouble and not may_be_importing and self.excuses(case, reply, ends_later=False):
            return reply, Grade("declined")
        ends_later = False
        if reply.trouble == "timeout":
            ends_later = not self.caller(case, self.time_limit + GRACE_SECONDS).trouble
        if ends_later:
            reply = self.caller(case, self.time_limit)
        if reply.trouble and self.excuses(case, reply, ends_later):
            return reply, Grade("declined")
        return reply, self._graded(case, reply)

    def _again(self, case: C, seconds: float) -> Grade:
        """A new process first repeats a call that passed, which loads what the function needs."""
        if self.caller.is_fresh and self._passed:
            self.caller(self._passed, self.time_limit + GRACE_SECONDS)
        return self._graded(case, self.caller(case, seconds))

    def _account(self, case: C, grade: Grade) -> str:
        origin = f"first seen on {case.extent}" + (
            f" (family: {case.family})" if case.family else ""
        )
        is_timeout = grade.verdict == "timeout"
        self.caller.close()
        if is_timeout or self._again(case, self.time_limit + GRACE_SECONDS).failed:
            case, grade = self._shrunk(case, grade)
        else:
            origin += "; it passed when run again, so it depends on chance or on earlier calls"
        name = getattr(self.caller.function, "__name__", "")
        code = case.as_python(name if name.isidentifier() else "function")
        return f"{grade.verdict}: {grade.message}\n{origin}\n\n{code}"

    def _shrunk(self, case: C, grade: Grade) -> tuple[C, Grade]:
        is_timeout, failures = grade.verdict == "timeout", [(case, grade)]
        hurried = max(min(LEAST_SECONDS, self.time_limit), SHARE_OF_THE_LIMIT * self.time_limit)

        def fails(smaller: C) -> bool:
            found = self._again(smaller, hurried if is_timeout else self.time_limit)
            if found.verdict == grade.verdict:
                failures.append((smaller, found))
            return found.verdict == grade.verdict

        case.shrunk(fails, SHRINK_SECONDS)
        if is_timeout and len(failures) > 1:
            smallest = failures[-1][0]
            return smallest if self._again(
                smallest, self.time_limit
            ).verdict == "timeout" else case, grade
        return failures[-1]

    def has_routes(self, case: C) -> bool:
        return case.has_routes

    def _note(self, case: C, reply: Reply, grade: Grade) -> None:
        if grade.verdict == "declined":
            self._counts["untested"] += 1
            return
        if self._counts["right"] < EARLY_CASES:
            self._passed = case
        self._counts.update(["right"] if self.has_routes(case) else ["right", "no route"])
        self._largest |= Counter(case.sizes)
        self._slowest = max(self._slowest, reply.seconds)

    def _summary(self) -> Tried:
        right, untested = self._counts["right"], self._counts["untested"]
        lines = [f"ok: {self.verb} on {plural(right, 'input')}"]
        lines.append(
            f"  largest: {', '.join(f'{name} {most:,}' for name, most in self._largest.items())}"
        )
        if self.verb == FunctionTest.verb:
            lines.append(f"  no route in {self._counts['no route'] / right:.0%} of the tests")
        lines.append(f"  slowest run: {self._slowest:.2f} s of the {self.time_limit:g} s allowed")
        if untested:
            lines.append(f"  {plural(untested, 'more input')} had no answer to compare")
        tried = Tried("\n".join([*lines, *(f"warning: {caution}" for caution in self.cautions)]))
        tried.cases, tried.largest = right, dict(self._largest)
        return tried

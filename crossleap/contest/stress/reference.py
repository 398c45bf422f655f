"""The user's second program, which gives the answers. It may be a brute force."""

from math import inf
from threading import Lock
from typing import Any

from crossleap.contest.stress.inputs import Input, longest_side, total_bulk
from crossleap.contest.stress.running.solutions import Solution
from crossleap.contest.tasks.task import Task
from crossleap.errors import InputError
from crossleap.harness.grading import Grade

SLOW_SECONDS = 0.3
PATIENCE_SECONDS = 45.0
"""Once slow answers have taken so long in all, each further one counts as a miss."""
TINY_BULK = 4
"""No program is too slow for an input so small."""
SMALLEST_SIDE, SMALL_SIDE = 3, 60
FAR_BEYOND = 10
"""A miss on so many times the side that it answers quickly is no bad luck."""


class ReferenceFaultError(InputError):
    """The reference crashes, or is shown to be wrong, on a valid input."""

    def __init__(self, given: Input, grade: Grade) -> None:
        super().__init__(f"the reference is at fault: {grade.verdict}: {grade.message}")
        self.input, self.grade = given, grade


class Reference:
    """Runs it on the inputs that it can answer, and learns how large those are.

    One miss may be bad luck. After two, no input as large as both is tried.
    """

    def __init__(self, task: Task[Any], program: Solution) -> None:
        self.task, self.program = task, program
        self._known: dict[int, str | None] = {}
        self._misses: list[tuple[int, int]] = []
        """The bulk and the longest side of each input that was too much for it."""
        self._quick_side = 0
        self._slow_seconds = 0.0
        self._least_seconds = inf
        """What it takes to start."""
        self._lock = Lock()

    @property
    def side(self) -> int:
        """The longest side that it answers quickly; 0 while it answers all."""
        if len(self._misses) < 2:
            return 0
        missed = sorted(side for _, side in self._misses)[1]
        return max(SMALLEST_SIDE, min(self._quick_side, missed * 3 // 4))

    def answer(self, given: Input) -> str | None:
        """Return None if the input is too large for it."""
        with self._lock:
            if hash(given.text) not in self._known:
                self._known[hash(given.text)] = self._run(given)
            return self._known[hash(given.text)]

    def answer_afresh(self, given: Input) -> str | None:
        """Return its answer with nothing left over from other inputs."""
        with self._lock:
            if self.program.keeps_state:
                self.program.close()
            return self._run(given, is_measured=False)

    def is_quick_on(self, given: Input) -> bool:
        return longest_side(self.task, given.tests) <= self._quick_side

    def _run(self, given: Input, is_measured: bool = True) -> str | None:
        bulk, side = total_bulk(self.task, given.tests), longest_side(self.task, given.tests)
        if is_measured and len(self._misses) > 1 and bulk >= sorted(self._misses)[1][0]:
            return None
        execution = self.program.run(given.text)
        if trouble := execution.trouble:
            if not execution.had_too_much_to_do or bulk <= TINY_BULK:
                raise ReferenceFaultError(given, Grade(trouble, execution.detail))
            is_no_bad_luck = side > FAR_BEYOND * self._quick_side > 0
            self._misses += [(bulk, side)] * (2 if is_no_bad_luck else 1)
            return None
        if is_measured:
            self._measure(bulk, side, execution.cpu_seconds)
        return str(execution.value)

    def _measure(self, bulk: int, side: int, seconds: float) -> None:
        """The inputs grow, so one that is small and yet slow shows where a brute force ends."""
        self._least_seconds = min(self._least_seconds, seconds)
        if seconds - self._least_seconds < SLOW_SECONDS:
            self._quick_side = max(self._quick_side, side)
            return
        self._slow_seconds += seconds
        if side <= SMALL_SIDE or self._slow_seconds > PATIENCE_SECONDS:
            self._misses.append((bulk, side))

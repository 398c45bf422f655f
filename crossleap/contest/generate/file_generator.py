"""What the generators for task files share: keeping promises, and filling an input."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from random import Random

from crossleap.contest.generate.fields import FieldGenerator
from crossleap.contest.generate.generator import InputGenerator, Tests
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.inputs import PlainInput
from crossleap.contest.tasks.oracle import Oracle, broken_promise
from crossleap.errors import TooManyStatesError
from crossleap.harness.cases.instance import Instance
from crossleap.harness.generate.ranges import clamp

FILLERS = 40


def keeps_promises(oracle: Oracle, limits: PlainInput, test: Instance) -> bool:
    """Return whether a test is valid, within these `limits` too, and has any path promised."""
    task = oracle.task
    assert isinstance(task, FileTask)
    if task.flaw_of(test) or (limits is not task.input and any(limits.flaws(test))):
        return False
    if not task.has_searched_promises:
        return True
    try:
        with task.sparing(task.bulk(test)):
            return not broken_promise(task, oracle(test))
    except TooManyStatesError:
        return False


class FileGenerator(InputGenerator):
    """Generates the tests of a task file. There is a subclass for each kind of input."""

    def __init__(self, oracle: Oracle, rng: Random) -> None:
        super().__init__(oracle, rng)
        assert isinstance(oracle.task, FileTask)
        self.task, self.input = oracle.task, oracle.task.generated_input
        self.spec = self.input.spec
        self.fields, allowed = FieldGenerator(self.spec, rng), self.spec.limits["tests"]
        self.most_tests = clamp(self.spec.limits.get("generated_tests", allowed)[-1], allowed)

    def is_valid(self, test: Instance) -> bool:
        return keeps_promises(self.oracle, self.input, test)

    def first_valid(self, draw: Callable[[], Instance], tries: int = 30) -> Instance | None:
        return next(filter(self.is_valid, (draw() for _ in range(tries))), None)

    @cached_property
    def _fillers(self) -> list[Instance]:
        sides = (self.rng.choice((3, 5, 5, 9)) for _ in range(FILLERS))
        return [test for side in sides if (test := self.up_to(side, 1))]

    def packed(self, tests: Iterable[Instance | None], fill: int = 0) -> Tests:
        spec, kept, total = self.spec, [], Counter[str]()
        given, fewest = [test for test in tests if test], spec.limits["tests"][0]
        if given and (missing := min(max(fewest, fill), self.most_tests) - len(given)) > 0:
            given += self.rng.choices(self._fillers or given, k=missing)
        for test in given:
            if spec.totals:
                added = self.input.shares_of_totals(test)
                if any(total[name] + added[name] > most for name, most in spec.totals.items()):
                    continue
                total += added
            kept.append(test)
        return kept[: self.most_tests] if len(kept) >= fewest else []

"""What the sources of tests for task files share: keeping promises, and filling an input."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from random import Random

from crossleap.errors import TooManyStatesError
from crossleap.generate.drafter import Drafter, Tests
from crossleap.generate.fields import FieldDrawer
from crossleap.generate.ranges import clamp
from crossleap.tasks.instance import Instance
from crossleap.tasks.loading import narrowed
from crossleap.tasks.promises import flaws_of_test, shares_of_totals
from crossleap.tasks.reference import Reference, has_routes
from crossleap.tasks.spec import Spec
from crossleap.tasks.toml_task import TomlTask

FILLERS = 40


def keeps_promises(reference: Reference, spec: Spec, test: Instance) -> bool:
    """Return whether a test is valid, within the limits of `spec`, and has any path promised."""
    task = reference.task
    assert isinstance(task, TomlTask)
    if task.flaw_of(test) or (spec is not task.spec and any(flaws_of_test(spec, test))):
        return False
    if not task.promises_a_route:
        return True
    try:
        with task.sparing(task.bulk(test)):
            return has_routes(reference(test))
    except TooManyStatesError:
        return False


class TomlDrafter(Drafter):
    def __init__(self, reference: Reference, rng: Random) -> None:
        super().__init__(reference, rng)
        assert isinstance(reference.task, TomlTask)
        self.task, self.spec = reference.task, narrowed(reference.task.spec)
        self.fields, allowed = FieldDrawer(self.spec, rng), self.spec.limits["tests"]
        self.most_tests = clamp(self.spec.limits.get("generated_tests", allowed)[-1], allowed)

    def is_valid(self, test: Instance) -> bool:
        return keeps_promises(self.reference, self.spec, test)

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
                added = shares_of_totals(spec, test)
                if any(total[name] + added[name] > most for name, most in spec.totals.items()):
                    continue
                total += added
            kept.append(test)
        return kept[: self.most_tests] if len(kept) >= fewest else []

"""The task that a file describes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from crossleap.errors import InputError, plural
from crossleap.grading.grader import Grade
from crossleap.tasks import marking
from crossleap.tasks.asking import Asker
from crossleap.tasks.drawing import picture_of
from crossleap.tasks.input_format import read_tests, write_tests
from crossleap.tasks.instance import Instance
from crossleap.tasks.output_format import Printer
from crossleap.tasks.promises import (
    amounts,
    extents,
    flaws_of_input,
    flaws_of_test,
    given_ends,
    marks_of,
)
from crossleap.tasks.spec import Spec
from crossleap.tasks.task import Solver, Task, Truth

if TYPE_CHECKING:
    from crossleap.tasks.rules import Rules


class TomlTask(Task[Instance]):
    def __init__(self, spec: Spec) -> None:
        self.spec, self.printer = spec, Printer(spec)
        self.name, self.title = spec.file.name or spec.path.stem, spec.file.title
        self.function, self.promises_a_route = spec.file.function, "path" in spec.file.promises
        self.has_one_answer = not spec.prints_route
        self.asker = Asker(spec, _rules_of(spec))

    def read(self, text: str) -> list[Instance]:
        tests, sound = [], dict[Instance, Instance]()
        for test, words in read_tests(self.spec, text):
            if test not in sound and (flaw := self.flaw_of(test)):
                raise words.error(flaw)
            tests.append(sound.setdefault(test, test))
        if tests and (flaw := next(flaws_of_input(self.spec, tests), None)):
            raise InputError(flaw)
        return tests

    def write(self, tests: Sequence[Instance]) -> str:
        return write_tests(self.spec, tests)

    def flaw_of(self, test: Instance) -> str | None:
        flaw, rules = next(flaws_of_test(self.spec, test), None), self.asker.rules
        if (
            not flaw
            and rules
            and rules.defines("valid")
            and not rules.valid(self.asker.bare_view(test))
        ):
            return "the task's rules say that this test is not valid"
        return flaw

    def flaw(self, tests: Sequence[Instance]) -> str | None:
        flaws = chain(flaws_of_input(self.spec, tests), map(self.flaw_of, set(tests)))
        return next(filter(None, flaws), None)

    def shape(self, test: Instance) -> tuple[int, ...]:
        spec = self.spec
        if test.shape or spec.graph:
            return test.shape or test.values("nodes")
        if spec.has_squares:
            places = [*given_ends(spec, test, "start"), *given_ends(spec, test, "goal")]
            if places:
                return tuple(max(axis) - min(axis) + 1 for axis in zip(*places, strict=True))
        sizes = (abs(n) for name, n in amounts(spec, test).items() if name not in spec.file.words)
        return (max([1, *sizes]),)

    def bulk(self, test: Instance) -> int:
        items = sum(test.count(name) for name in self._one_of_each_list)
        return super().bulk(test) + items

    @cached_property
    def _one_of_each_list(self) -> list[str]:
        return list({limit: name for name, limit in self.spec.lists.items()}.values())

    def extent(self, test: Instance) -> str:
        if self.spec.graph:
            return (
                f"{plural(test.values('nodes')[0], 'node')}, {plural(test.count('from'), 'edge')}"
            )
        if self.spec.has_squares:
            return super().extent(test)
        sizes = amounts(self.spec, test).items()
        return ", ".join(f"{name} {n}" for name, n in sizes if name not in self.spec.file.words)

    def extents(self, test: Instance) -> dict[str, tuple[int, int]]:
        counts = marks_of(self.spec, test).items()
        return extents(self.spec, test) | {name: (count, count) for name, count in counts}

    def sparing(self, bulk: int) -> AbstractContextManager[None]:
        return self.asker.sparing(bulk)

    def truth(self, test: Instance, solver: Solver) -> Truth:
        return self.asker.truth(test, solver)

    def print_answers(self, tests: Sequence[Instance], truths: Sequence[Truth]) -> str:
        known = dict(zip(tests, truths, strict=True))
        claims = {
            test: marking.right_claim(self.spec, test, truth) for test, truth in known.items()
        }
        if "{case" not in self.spec.found + self.spec.no_path:
            texts = {test: self.printer.write(test, claim, 0) for test, claim in claims.items()}
            return "".join(map(texts.__getitem__, tests))
        return "".join(self.printer.write(t, claims[t], case) for case, t in enumerate(tests, 1))

    def grade(self, tests: Sequence[Instance], truths: Sequence[Truth], output: str) -> Grade:
        if self.has_one_answer:
            right = self.print_answers(tests, truths)
            if output == right or output.split() == right.split():
                return Grade("ok")
        return marking.grade_output(self.asker, self.printer, tests, truths, output)

    def picture(self, test: Instance, truth: Truth) -> str | None:
        return picture_of(self.spec, test, truth)


def _rules_of(spec: Spec) -> "Rules | None":
    if not spec.rules_path:
        return None
    from crossleap.tasks.rules import Rules

    return Rules(spec)

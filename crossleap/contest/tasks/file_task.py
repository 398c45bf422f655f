"""The task that a file describes: an input, its moves and an output, each chosen once."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import chain
from math import prod

from crossleap.contest.tasks.inputs import GraphInput, PlainInput, input_of
from crossleap.contest.tasks.language.loading import narrowed
from crossleap.contest.tasks.language.spec import Spec
from crossleap.contest.tasks.outputs import output_of
from crossleap.contest.tasks.search import Moves
from crossleap.contest.tasks.task import Solver, Task, Truth
from crossleap.errors import InputError
from crossleap.harness.cases.instance import Extents, Instance
from crossleap.harness.grading.grader import Grade


class FileTask(Task[Instance]):
    """A task of the catalogue, or a user's own."""

    def __init__(self, spec: Spec, is_bundled: bool = False) -> None:
        self.spec, self.input = spec, input_of(spec)
        self.moves = _moves_of(self.input)
        self.output = output_of(self.moves)
        self.name, self.title = spec.file.name or spec.path.stem, spec.file.title
        self.function, self.promises_a_route = spec.file.function, "path" in spec.file.promises
        self._bars_cycles = "no negative cycle" in spec.file.promises
        self.has_searched_promises = self.promises_a_route or self._bars_cycles
        self.has_one_answer = self.output.has_one_answer
        self.has_own_rules = bool(spec.rules_path) and not is_bundled
        self.is_solved, self.arguments = spec.is_solved, len(list(filter(None, spec.file.input)))

    @cached_property
    def generated_input(self) -> PlainInput:
        """The input within the limits of `[generated]` too."""
        return input_of(narrowed(self.spec)) if self.spec.file.generated else self.input

    def read(self, text: str) -> list[Instance]:
        tests, sound = [], dict[Instance, Instance]()
        for test, words in self.input.read(text):
            if test not in sound and (flaw := self.flaw_of(test)):
                raise words.error(flaw)
            tests.append(sound.setdefault(test, test))
        if tests and (flaw := next(self.input.flaws_together(tests), None)):
            raise InputError(flaw)
        return tests

    def write(self, tests: Sequence[Instance]) -> str:
        return self.input.write(tests)

    def flaw_of(self, test: Instance) -> str | None:
        if flaw := next(self.input.flaws(test), None):
            return flaw
        return (
            None
            if self.moves.is_valid(test)
            else "the task's rules say that this test is not valid"
        )

    def flaw(self, tests: Sequence[Instance]) -> str | None:
        flaws = chain(self.input.flaws_together(tests), map(self.flaw_of, set(tests)))
        return next(filter(None, flaws), None)

    def shape(self, test: Instance) -> tuple[int, ...]:
        return self.input.shape(test)

    def bulk(self, test: Instance) -> int:
        return prod(self.shape(test)) + self.input.items(test)

    def extent(self, test: Instance) -> str:
        return self.input.size_in_words(test)

    def extents(self, test: Instance) -> Extents:
        return self.input.measures(test)

    def limits_to_reach(self) -> dict[str, range]:
        limits = self.generated_input.limits_to_reach()
        return {name: span for name, span in limits.items() if span[0] < span[-1]}

    def stated_limit(self, name: str) -> int | None:
        wide, narrow = self.input.limits_to_reach(), self.generated_input.limits_to_reach()
        stated = self.spec.limits["tests"] if name == "tests" else wide.get(name, wide.get("rows"))
        return stated[-1] if stated and stated[-1] > narrow[name][-1] else None

    def lacks_a_route(self, test: Instance, truth: Truth) -> bool:
        return self.output.lacks_a_route(test, truth)

    def family(self, test: Instance) -> str:
        return test.family

    def sparing(self, bulk: int) -> AbstractContextManager[None]:
        return self.moves.sparing(bulk)

    def truth(self, test: Instance, solver: Solver) -> Truth:
        if self._bars_cycles and isinstance(self.input, GraphInput):
            anywhere = self.input.between_any_nodes(test)
            if anywhere.may_be_unbounded and (found := solver.answer(anywhere)).cycle:
                return Truth(None, found, has_a_barred_cycle=True)
        return self.output.truth(test, solver)

    def print_answers(self, tests: Sequence[Instance], truths: Sequence[Truth]) -> str:
        return self.output.write_all(tests, truths)

    def grade(self, tests: Sequence[Instance], truths: Sequence[Truth], output: str) -> Grade:
        return self.output.grade_all(tests, truths, output)

    def picture(self, test: Instance, truth: Truth) -> str | None:
        return self.output.picture(test, truth)


def _moves_of(given: PlainInput) -> Moves:
    if not given.spec.rules_path:
        return Moves(given)
    from crossleap.contest.tasks.rules.moves import RuleMoves, RulesOfValidity

    rules = RuleMoves(given)
    return rules if rules.has_own_moves else RulesOfValidity(rules)

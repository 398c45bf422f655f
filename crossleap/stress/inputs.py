"""The inputs for a task, small ones first and then up to its limits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice, product
from math import prod
from random import Random
from typing import Any

from crossleap.errors import InputError
from crossleap.generate.board_tests import Drafter
from crossleap.generate.extremes import every_tiny, extremes, minima
from crossleap.generate.problems import journey, random_problem
from crossleap.generate.ranges import clamp
from crossleap.model import Board, ShortestPath
from crossleap.tasks.instance import Instance
from crossleap.tasks.promises import amounts
from crossleap.tasks.reference import Reference
from crossleap.tasks.task import Task, Truth
from crossleap.tasks.toml_task import TomlTask

Tests = list[Any]
TINY = 5
TESTS_A_RUN = 50
HUGE_SQUARES = 8_000_000
"""How many squares, in all, may go to random boards at the limits: they are slow to run."""
STATE_WORTH = 25
"""A square of a task with rules takes as long as this many others."""


@dataclass(frozen=True)
class Input:
    tests: Tests
    text: str
    truths: list[Truth]
    name: str = ""
    """Of the file that it came from."""

    @classmethod
    def of(cls, reference: Reference, tests: Tests) -> "Input":
        return cls(tests, reference.task.write(tests), reference.of_input(tests))


def longest_side(task: Task[Any], tests: Tests) -> int:
    return max((max(task.shape(test)) for test in set(tests)), default=0)


def generate(reference: Reference, cases: int, seed: int, packed: bool = False) -> Iterator[Input]:
    """Up to `cases` different inputs; fewer if the task has no more. `packed` puts several tests
    into every input, where the task allows it."""
    if not isinstance(reference.task, TomlTask):
        return _prepared(reference, _json_inputs(cases, seed), cases)
    plan = _Plan(Drafter(reference, Random(seed)), cases, packed)
    inputs = _prepared(reference, plan.inputs(), cases)
    if not (first := next(inputs, None)):
        raise InputError("no input was found that keeps the task's limits and promises; check them")
    return chain([first], inputs)


def _prepared(
    reference: Reference, stream: Iterable[Tests], most: int | None = None
) -> Iterator[Input]:
    seen, vain = set(), 0
    for tests in stream:
        key, vain = hash(tuple(tests)), vain + 1
        if tests and key not in seen:
            seen.add(key)
            vain = 0
            yield Input.of(reference, tests)
        if vain > 300 or len(seen) == most:
            return


def _json_inputs(cases: int, seed: int) -> Iterator[Tests]:
    problems = [random_problem(seed, index, ()) for index in range(min(cases, 1000))]
    yield from ([problem] for problem in sorted(problems, key=lambda problem: problem.board.size))
    rng = Random(seed)
    while True:
        yield [journey(rng, reach=rng.random() < 0.4)]


class _Plan:
    def __init__(self, drafter: Drafter, cases: int, packed: bool) -> None:
        self.drafter, self.cases, self.packed = drafter, cases, packed
        self.spec, self.rng, self.sketcher = drafter.spec, drafter.rng, drafter.sketcher
        allowed = self.spec.limits["tests"]
        self.most_tests = clamp(self.spec.limits.get("generated_tests", allowed)[-1], allowed)
        self.small: list[Instance] = []
        """Tests made so far, to fill inputs with."""

    def fitted(self, tests: Iterable[Instance | None], fill: int = 0) -> Tests:
        """As many as the limits allow, and at least as many as they require."""
        spec, kept, total = self.spec, [], Counter[str]()
        given = [test for test in tests if test]
        missing = max(spec.limits["tests"][0], fill) - len(given) if given else 0
        self.small += [] if self.small or missing < 1 else filter(None, [self.drafter.up_to(3, 1)])
        for test in chain(given, self.rng.choices(self.small or given, k=max(0, missing))):
            if spec.totals:
                added = amounts(spec, test)
                if any(total[name] + added[name] > most for name, most in spec.totals.items()):
                    continue
                total += added
            kept.append(test)
        return kept[: self.most_tests] if len(kept) >= spec.limits["tests"][0] else []

    def one(self, test: Instance | None) -> Tests:
        tests = self.fitted(
            [test], self.rng.randint(2, min(self.most_tests, 200) + 1) * self.packed
        )
        return self.rng.sample(tests, len(tests)) if self.packed else tests

    def stage(self, share: float, draw: Callable[[], Instance | None]) -> Iterator[Tests]:
        """If the task allows, every third input has several tests: state may leak across."""
        drawn: dict[Instance | None, None] = {}
        wanted = min(1000, round(share * self.cases))
        more = 5 if self.packed and self.most_tests > 1 else 1
        for _ in range(2 * wanted * more):
            if len(drawn) < wanted * more:
                drawn[draw()] = None
        tests = sorted(filter(None, drawn), key=lambda test: test.size)
        self.small += [test for test in tests if test.size <= 200]
        for number, test in enumerate(tests[::more]):
            others = min(self.most_tests - 1, number, self.rng.randint(1, 6)) * (number % 3 == 2)
            mixed = [
                test,
                *self.rng.sample(tests[:number], others),
                *[test] * (others and number % 2),
            ]
            yield self.fitted(mixed) if others and not self.packed else self.one(test)

    def inputs(self) -> Iterator[Tests]:
        drafter, sketcher, rng, cases = self.drafter, self.sketcher, self.rng, self.cases
        everything = self._everything()
        if everything and len(everything) <= cases and self.most_tests == 1:
            yield from ([test] for test in everything)
            return
        if self.spec.sides:
            least = sorted(dict.fromkeys(minima(sketcher)), key=lambda sketch: sketch.board.size)
            firsts = [drafter.first_valid(lambda s=s: s, 3) for s in least[: 1 + cases // 8]]  # type: ignore[misc]
            self.small += filter(None, firsts)
            yield from map(self.one, firsts[: 3 if self.packed else None])
        early = 0.6 if cases >= 150 else 0.3  # a short run keeps room for the extremes
        yield from self.stage(0.07 * early, lambda: drafter.up_to(3))
        yield from self.stage(0.43 * early, lambda: drafter.up_to(TINY))
        yield from self.stage(0.22 * early, lambda: drafter.up_to(rng.randint(6, 14)))
        yield from self.stage(0.13 * early, lambda: drafter.up_to(rng.randint(15, 60), 4))
        if self.most_tests > 1:
            yield self.fitted(everything)
            yield self.fitted(self.small[-1:], self.most_tests)
        yield from self._large() if self.spec.sides else self._far()

    def _large(self) -> Iterator[Tests]:
        drafter, sketcher, rng = self.drafter, self.sketcher, self.rng
        bounds, worth = sketcher.bounds, STATE_WORTH if drafter.task.rules else 1
        largest, side = (
            min(bounds.rows[-1] * bounds.cols[-1], bounds.most_squares),
            max(bounds.rows[-1], bounds.cols[-1]),
        )
        yield from (self.one(drafter.large(sketch)) for sketch in extremes(sketcher))
        if self.most_tests > 1:
            several = range(min(self.most_tests, 20, 1 + 2_000_000 // (largest * worth)))
            yield self.fitted(drafter.large(sketcher.huge()) for _ in several)
        left = HUGE_SQUARES * max(1, self.cases // 300)
        for number in count():
            if number % 2 and left >= largest / worth:
                test = drafter.large(sketcher.huge())
                left -= max(largest // worth, (test.size if test else 0) * worth)
            elif number % 4 == 0 and not bounds.square:
                test = drafter.first_valid(sketcher.thin, 3)
            else:
                test = drafter.up_to(
                    rng.randint(
                        1,
                        min(
                            side,
                            150 + number * (not self.spec.has_cells and not self.spec.places)
                            if worth == 1
                            else 24,
                        ),
                    ),
                    3,
                )
            yield self.one(test)

    def _far(self) -> Iterator[Tests]:
        """Where there is no board, at the limits of the numbers and at every scale below."""
        limits = self.spec.limits
        spans = [limits[name] for name in self.spec.fields if name in limits]
        most = max((max(abs(span[0]), abs(span[-1])) for span in spans), default=9)
        for number in count():
            scale = 1 if number % 8 == 0 else self.rng.random() ** 0.5
            yield self.one(self.drafter.up_to(1 + round(most**scale)))

    def _everything(self) -> list[Instance]:
        """All the tests that there are, if they are few."""
        spec = self.spec
        if spec.has_cells or spec.lists or not spec.sides:
            return []
        largest = prod(side[-1] for side in spec.sides)
        spans = [*spec.sides[spec.is_square :], *(spec.limits[name] for name in spec.numbers)]
        if (
            prod(map(len, spans)) * largest ** len(spec.places)
            > max(self.cases, min(self.most_tests, 5000)) * 3
        ):
            return []
        tests = []
        for shape in (s for s in product(*spec.sides) if not spec.is_square or s[-1] == s[-2]):
            squares = [Instance(shape).at(index) for index in range(prod(shape))]
            for places in product(squares, repeat=len(spec.places)):
                for numbers in product(*(spec.limits[name] for name in spec.numbers)):
                    named = (
                        tuple(zip(spec.places, places, strict=True)),
                        tuple(zip(spec.numbers, numbers, strict=True)),
                    )
                    tests.append(Instance(shape, b"", *named))
        return sorted(filter(self.drafter.keeps_promises, tests), key=lambda test: test.size)


def smaller_inputs(reference: Reference, like: Any, side: int, seed: int) -> Iterator[Input]:
    """Inputs on boards of at most `side` a side, if the task allows such boards.

    They lean toward the failing test `like`.
    """
    task = reference.task
    if not isinstance(task, TomlTask):
        drawn = (random_problem(seed + side, index, ()) for index in count())
        return _prepared(reference, ([p] for p in drawn if longest_side(task, [p]) <= side))
    spec = task.spec
    if any(allowed[0] > side for allowed in spec.sides):
        return iter(())
    drafter = Drafter(reference, Random(f"{side}/{seed}"))
    plan, sketcher, piece = _Plan(drafter, 0, False), drafter.sketcher, task.piece(like)

    def sample(number: int) -> Instance | None:
        """Every third has the failing piece, as a fault may need it."""
        if number % 3 or spec.piece or not spec.sides or max(piece.leap or (0,)) >= side:
            return drafter.up_to(side, 3)
        return drafter.first_valid(lambda: sketcher.with_piece(sketcher.up_to(side, 3), piece))

    tests: Iterator[Instance | None] = map(sample, count())
    if side == TINY and spec.sides and not spec.has_cells and len(spec.places) == 2:
        sketches = every_tiny(sketcher, TINY, piece, reference(like).result.moves)
        tests = (
            test for test in map(drafter.dresser.dressed, sketches) if drafter.keeps_promises(test)
        )
    # Starting the program is the main cost, so a run takes many tests if the task allows.
    batches = iter(lambda: list(islice(tests, min(plan.most_tests, TESTS_A_RUN))), [])
    return _prepared(reference, map(plan.fitted, batches))


def uniform(reference: Reference, cases: int, seed: int) -> Iterator[Input]:
    """Every field drawn evenly from its range: what the benchmark compares `generate` with."""
    if not isinstance(reference.task, TomlTask) or not reference.task.spec.sides:
        return generate(reference, cases, seed)
    drafter = Drafter(reference, rng := Random(seed))
    plan, bounds = _Plan(drafter, cases, False), drafter.sketcher.bounds

    def sketch() -> ShortestPath:
        board = drafter.sketcher.board(rng.choice(bounds.rows), rng.choice(bounds.cols))
        if bounds.walls:
            board = Board.from_mask(
                *board.shape, rng.randbytes(board.size).translate(b"\0\1" * 128)
            )
        piece = drafter.sketcher.leaper(rng.choice(bounds.p), rng.choice(bounds.q))
        return drafter.sketcher.between(
            board, piece, *(board.at(rng.randrange(board.size)) for _ in "ab")
        )

    counts = (rng.choice(drafter.spec.limits["tests"][:100]) for _ in count())
    return _prepared(
        reference,
        (plan.fitted(drafter.first_valid(sketch) for _ in range(n)) for n in counts),
        cases,
    )

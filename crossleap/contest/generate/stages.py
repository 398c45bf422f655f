"""The plan of a run: how many inputs of which size are drawn, from the least up to the limits.

A run is made in batches. Each depends only on its own name, the task and the seed, so batches can
be made side by side and kept.

Small boards are chosen for combinations of shape, leap, direction and distance not yet seen. With
fixed ends, costs or rules, those are preferred on which a usual mistake changes the answer: never
turning back, visiting a square in one state only, or taking the fewest moves for the cheapest.
At the limits come each field's extremes, the longest shortest paths, searches that visit nearly
every square, the widest search fronts and long detours.
"""

from collections.abc import Callable, Iterable, Iterator
from math import ceil
from random import Random
from typing import Any, NamedTuple

from crossleap.contest.generate.generator import InputGenerator, ProblemGenerator, Tests
from crossleap.contest.generate.graph import GraphGenerator
from crossleap.contest.generate.grid import GridGenerator
from crossleap.contest.generate.plain import PlainGenerator
from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.inputs import EndlessInput, GraphInput, GridInput, PlainInput
from crossleap.contest.tasks.oracle import Oracle

BATCH = 100
FILLING_BATCH = 16
SHORT_RUN = 150
"""A run of fewer inputs halves the shares, which keeps room for the extremes."""
FRUITLESS_DRAWS = 6
"""If so many draws of a size give no valid test, the task is taken to have none so small."""
MOST_LISTED, MOST_PACKED = 5000, 200


class Plan(NamedTuple):
    """What a run asks for."""

    cases: int
    seed: int
    is_packed: bool = False
    """Whether every input holds several tests, where the task allows that."""


class Batch(NamedTuple):
    """Some of a stage's inputs, which are made together."""

    stage: str
    part: int
    wanted: int
    side: int = 0
    """The most that the reference can answer, if that is less than the limits."""


class Stage(NamedTuple):
    """One range of sizes in a run."""

    share: float
    """Of the run's inputs."""
    draw: Callable[[InputGenerator, Batch, Plan], Iterable[Any]]
    """Gives tests, or lists of those that share an input."""


def _sized(
    least: int, most: int, effort: int = 8
) -> Callable[[InputGenerator, Batch, Plan], Iterable[Any]]:
    def draw(generator: InputGenerator, batch: Batch, plan: Plan) -> Iterator[Any]:
        """If the task allows, every third input has several tests: state may leak across."""
        rng, drawn = generator.rng, dict[Any, None]()
        for attempt in range(2 * batch.wanted):
            is_hopeless = attempt >= FRUITLESS_DRAWS and not any(drawn)
            if is_hopeless or len(drawn) >= batch.wanted:
                break
            drawn[generator.up_to(rng.randint(least, most), effort)] = None
        tests = sorted(filter(None, drawn), key=generator.oracle.task.bulk)
        for number, test in enumerate(tests):
            others = min(generator.most_tests - 1, number, rng.randint(1, 6))
            if number % 3 == 2 and others and not plan.is_packed:
                yield [test, *rng.sample(tests[:number], others), *([test] if number % 2 else [])]
            else:
                yield test

    return draw


def _least(generator: InputGenerator, batch: Batch, plan: Plan) -> list[Any]:
    return generator.least(batch.wanted)[: 3 if plan.is_packed else None]


def _many_tests(generator: InputGenerator, batch: Batch, plan: Plan) -> Iterator[Tests]:
    if generator.most_tests > 1:
        yield generator.everything(min(generator.most_tests, MOST_LISTED))
        yield generator.packed([generator.up_to(14, 3)], fill=generator.most_tests)


def _any_size(generator: InputGenerator, batch: Batch, plan: Plan) -> Iterator[Any]:
    if batch.side:
        sides = (
            generator.rng.randint(batch.side // 2 + 1, batch.side) for _ in range(batch.wanted)
        )
        return map(generator.up_to, sides)
    first = batch.part * FILLING_BATCH
    return map(generator.of_any_size, range(first, first + FILLING_BATCH))


STAGES = {
    "the least": Stage(0.125, _least),
    "up to 3": Stage(0.04, _sized(3, 3)),
    "up to 5": Stage(0.26, _sized(5, 5)),
    "6 to 14": Stage(0.13, _sized(6, 14)),
    "15 to 60": Stage(0.08, _sized(15, 60, effort=4)),
    "many tests": Stage(0, _many_tests),
    "at the limits": Stage(0, lambda generator, batch, _: generator.extremes()[batch.part]()),
    "any size": Stage(0, _any_size),
    "everything": Stage(0, lambda generator, batch, _: generator.everything(batch.wanted)),
}


SMALLEST_STAGES = ("the least", "up to 3")
GENERATORS: dict[type[PlainInput], type[InputGenerator]] = {
    PlainInput: PlainGenerator,
    EndlessInput: PlainGenerator,
    GridInput: GridGenerator,
    GraphInput: GraphGenerator,
}


def generator_for(oracle: Oracle, rng: Random) -> InputGenerator:
    if not isinstance(oracle.task, FileTask):
        return ProblemGenerator(oracle, rng)
    choice = GENERATORS[type(oracle.task.input)]
    return choice(oracle, rng)


def planned(oracle: Oracle, plan: Plan) -> list[Batch]:
    """Return the batches before those of any size, which fill the run up."""
    generator, batches = generator_for(oracle, Random(plan.seed)), []
    if generator.most_tests == 1 and 0 < len(generator.everything(plan.cases)) <= plan.cases:
        return [Batch("everything", 0, plan.cases)]
    for name, stage in STAGES.items():
        wanted = ceil(stage.share * plan.cases / (2 if plan.cases < SHORT_RUN else 1))
        parts = range(0, min(wanted, BATCH if name == "the least" else 10 * BATCH), BATCH)
        batches += [Batch(name, part, min(BATCH, wanted - done)) for part, done in enumerate(parts)]
    batches.append(Batch("many tests", 0, 2))
    return batches + [Batch("at the limits", part, 1) for part in range(len(generator.extremes()))]


def filling(first: int, wanted: int, side: int = 0) -> list[Batch]:
    """Return enough batches of any size for this many more inputs, from the part `first` on."""
    parts = range(first, first + ceil(min(wanted, 10 * BATCH) / FILLING_BATCH))
    return [Batch("any size", part, FILLING_BATCH, side) for part in parts]


def make(oracle: Oracle, plan: Plan, batch: Batch) -> Iterator[Tests]:
    """Yield a batch's inputs."""
    generator = generator_for(oracle, rng := Random(f"{plan.seed}/{batch.stage}/{batch.part}"))
    for drawn in STAGES[batch.stage].draw(generator, batch, plan):
        if isinstance(drawn, list) or not plan.is_packed:
            tests = generator.packed(drawn if isinstance(drawn, list) else [drawn])
        else:
            tests = generator.packed(
                [drawn], fill=rng.randint(2, min(generator.most_tests, MOST_PACKED) + 1)
            )
            rng.shuffle(tests)
        if tests:
            yield tests

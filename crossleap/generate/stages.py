"""The plan of a run: how many inputs of which size are drawn, from the least up to the limits.

A run is made in batches. Each depends only on its own name, the task and the seed, so batches can
be made side by side and kept.
"""

from collections.abc import Callable, Iterable, Iterator
from math import ceil
from random import Random
from typing import Any, NamedTuple

from crossleap.generate.drafter import Drafter, ProblemDrafter, Tests
from crossleap.tasks.reference import Reference
from crossleap.tasks.toml_task import TomlTask

BATCH = 100
FILLING_BATCH = 16
SHORT_RUN = 150
"""A run of fewer inputs halves the shares, which keeps room for the extremes."""
FRUITLESS_DRAWS = 6
"""If so many draws of a size give no valid test, the task is taken to have none so small."""
MOST_LISTED, MOST_PACKED = 5000, 200


class Plan(NamedTuple):
    cases: int
    seed: int
    is_packed: bool = False
    """Whether every input holds several tests, where the task allows that."""


class Batch(NamedTuple):
    stage: str
    part: int
    wanted: int


class Stage(NamedTuple):
    share: float
    """Of the run's inputs."""
    draw: Callable[[Drafter, Batch, Plan], Iterable[Any]]
    """Gives tests, or lists of those that share an input."""


def _sized(
    least: int, most: int, effort: int = 8
) -> Callable[[Drafter, Batch, Plan], Iterable[Any]]:
    def draw(drafter: Drafter, batch: Batch, plan: Plan) -> Iterator[Any]:
        """If the task allows, every third input has several tests: state may leak across."""
        rng, drawn = drafter.rng, dict[Any, None]()
        for attempt in range(2 * batch.wanted):
            is_hopeless = attempt >= FRUITLESS_DRAWS and not any(drawn)
            if is_hopeless or len(drawn) >= batch.wanted:
                break
            drawn[drafter.up_to(rng.randint(least, most), effort)] = None
        tests = sorted(filter(None, drawn), key=drafter.reference.task.bulk)
        for number, test in enumerate(tests):
            others = min(drafter.most_tests - 1, number, rng.randint(1, 6))
            if number % 3 == 2 and others and not plan.is_packed:
                yield [test, *rng.sample(tests[:number], others), *([test] if number % 2 else [])]
            else:
                yield test

    return draw


def _least(drafter: Drafter, batch: Batch, plan: Plan) -> list[Any]:
    return drafter.least(batch.wanted)[: 3 if plan.is_packed else None]


def _many_tests(drafter: Drafter, batch: Batch, plan: Plan) -> Iterator[Tests]:
    if drafter.most_tests > 1:
        yield drafter.everything(min(drafter.most_tests, MOST_LISTED))
        yield drafter.packed([drafter.up_to(14, 3)], fill=drafter.most_tests)


def _any_size(drafter: Drafter, batch: Batch, plan: Plan) -> Iterator[Any]:
    first = batch.part * FILLING_BATCH
    return map(drafter.of_any_size, range(first, first + FILLING_BATCH))


STAGES = {
    "the least": Stage(0.125, _least),
    "up to 3": Stage(0.04, _sized(3, 3)),
    "up to 5": Stage(0.26, _sized(5, 5)),
    "6 to 14": Stage(0.13, _sized(6, 14)),
    "15 to 60": Stage(0.08, _sized(15, 60, effort=4)),
    "many tests": Stage(0, _many_tests),
    "at the limits": Stage(0, lambda drafter, batch, _: drafter.extremes()[batch.part]()),
    "any size": Stage(0, _any_size),
    "everything": Stage(0, lambda drafter, batch, _: drafter.everything(batch.wanted)),
}


SMALLEST_STAGES = ("the least", "up to 3")


def drafter_for(reference: Reference, rng: Random) -> Drafter:
    if not isinstance(reference.task, TomlTask):
        return ProblemDrafter(reference, rng)
    spec = reference.task.spec
    choice: type[Drafter]
    if spec.graph:
        from crossleap.generate.graph_tests import GraphDrafter as choice
    elif spec.sides:
        from crossleap.generate.board_tests import BoardDrafter as choice
    else:
        from crossleap.generate.number_tests import NumberDrafter as choice
    return choice(reference, rng)


def planned(reference: Reference, plan: Plan) -> list[Batch]:
    """Return the batches before those of any size, which fill the run up."""
    drafter, batches = drafter_for(reference, Random(plan.seed)), []
    if drafter.most_tests == 1 and 0 < len(drafter.everything(plan.cases)) <= plan.cases:
        return [Batch("everything", 0, plan.cases)]
    for name, stage in STAGES.items():
        wanted = ceil(stage.share * plan.cases / (2 if plan.cases < SHORT_RUN else 1))
        parts = range(0, min(wanted, BATCH if name == "the least" else 10 * BATCH), BATCH)
        batches += [Batch(name, part, min(BATCH, wanted - done)) for part, done in enumerate(parts)]
    batches.append(Batch("many tests", 0, 2))
    return batches + [Batch("at the limits", part, 1) for part in range(len(drafter.extremes()))]


def filling(first: int, wanted: int) -> list[Batch]:
    """Return enough batches of any size for this many more inputs, from the part `first` on."""
    parts = range(first, first + ceil(min(wanted, 10 * BATCH) / FILLING_BATCH))
    return [Batch("any size", part, FILLING_BATCH) for part in parts]


def make(reference: Reference, plan: Plan, batch: Batch) -> Iterator[Tests]:
    """Yield a batch's inputs."""
    drafter = drafter_for(reference, rng := Random(f"{plan.seed}/{batch.stage}/{batch.part}"))
    for drawn in STAGES[batch.stage].draw(drafter, batch, plan):
        if isinstance(drawn, list) or not plan.is_packed:
            tests = drafter.packed(drawn if isinstance(drawn, list) else [drawn])
        else:
            tests = drafter.packed(
                [drawn], fill=rng.randint(2, min(drafter.most_tests, MOST_PACKED) + 1)
            )
            rng.shuffle(tests)
        if tests:
            yield tests

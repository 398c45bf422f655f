"""How `stress` does on the solutions in tests/solutions."""

import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from measuring import Lines, require

from crossleap.contest.generate.grid import GridGenerator
from crossleap.contest.generate.stages import generator_for
from crossleap.contest.stress.input_source import InputSource, generate
from crossleap.contest.stress.inputs import Input
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.named_files import named_in
from crossleap.contest.stress.running.solutions import opened
from crossleap.contest.stress.tester import SolutionTester
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.machine import cores
from crossleap.model import ShortestPath
from crossleap.process.judging import Limits

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
CASES, SEEDS, LIMITS = 300, range(1, 4), Limits(20.0)
Source = Callable[[Oracle, int, int], Iterator[Input]]


def uniform(oracle: Oracle, cases: int, seed: int) -> Iterator[Input]:
    """Yield inputs with every field drawn evenly from its range, to compare `generate` with."""
    generator = generator_for(oracle, rng := Random(seed))
    if not isinstance(generator, GridGenerator):
        yield from generate(oracle, cases, seed)
        return
    bounds, sampler = generator.bounds, generator.sampler

    def draft() -> ShortestPath:
        board = sampler.board(rng.choice(bounds.rows), rng.choice(bounds.cols))
        if bounds.walls:
            board = board.but(mask=rng.randbytes(board.size).translate(b"\0\1" * 128))
        piece = sampler.leaper(rng.choice(bounds.p), rng.choice(bounds.q))
        start, goal = (board.at(rng.randrange(board.size)) for _ in range(2))
        return sampler.between(board, piece, start, goal)

    for _ in range(cases):
        count = rng.choice(generator.spec.limits["tests"][:100])
        if tests := generator.packed(generator.filled(draft) for _ in range(count)):
            yield Input.of(oracle.task, tests)


@contextmanager
def testing(name: str, path: Path) -> Iterator[SolutionTester]:
    oracle = Oracle(find_task(name))
    is_script = path.suffix == ".py" and not oracle.task.function
    words = [sys.executable, "-S", str(path)] if is_script else [str(path)]
    with opened(oracle.task, words, LIMITS, files=named_in(path.read_text())) as solution:
        yield SolutionTester(Judge(InputSource(oracle)), solution)


def first_failure(path: Path, source: Source, seed: int) -> int | None:
    """The number of the first input that fails."""
    with testing(path.parent.name, path) as tester:
        return (
            tester.runs if tester.first_failure(source(tester.judge.oracle, CASES, seed)) else None
        )


def beside_uniform() -> Lines:
    paths = sorted(SOLUTIONS.glob("*/wrong_*.*"))
    with ProcessPoolExecutor(cores()) as pool:
        runs = {
            (path, source): [pool.submit(first_failure, path, source, seed) for seed in SEEDS]
            for path in paths
            for source in (generate, uniform)
        }
        aimed, even = (
            [n for path in paths for run in runs[path, source] if (n := run.result())]
            for source in (generate, uniform)
        )
    yield (
        f"{len(paths)} further wrong solutions are run on {len(SEEDS)} seeds each. Of those "
        f"{len(paths) * len(SEEDS)} runs, {len(aimed)} catch the fault. With every field drawn "
        f"evenly from its range, {len(even)} do."
    )


def _tried(right: Path) -> int:
    """Return the number of the input that catches the task's wrong solution."""
    name = right.parent.name
    with testing(name, right) as tester:
        require(
            not tester.first_failure(generate(tester.judge.oracle, CASES, 1)), f"{right} is blamed"
        )
    faults = tomllib.loads((SOLUTIONS / "faults.toml").read_text())["fault"]
    with tempfile.TemporaryDirectory() as folder:
        if fault := next((fault for fault in faults[::-1] if fault["task"] == name), None):
            wrong, what = Path(folder, right.name), fault["what"]
            wrong.write_text(right.read_text().replace(fault["old"], fault["new"]))
        else:
            wrong = max(right.parent.glob("wrong_*"))
            what = f"`{wrong.name}`"
        with testing(name, wrong) as chase:
            failure = chase.first_failure(generate(chase.judge.oracle, CASES, 1))
            require(failure, f"{name}: {what} is not caught")
    return chase.runs


def catalogue() -> Lines:
    rights = {path.parent.name: path for path in sorted(SOLUTIONS.glob("*/right*.*"))}
    with ProcessPoolExecutor(cores()) as pool:
        caught = list(pool.map(_tried, rights.values()))
    yield (
        f"On each of {len(caught)} tasks, a right solution passes {CASES} inputs, and a wrong one "
        f"is caught: by input {median(caught):.0f} in the median, and {max(caught)} at worst."
    )

"""Cheapest tours and counts of simple paths, on published instances."""

import os
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from measuring import Lines, require

from crossleap import Board, Graph, Result, SimplePath, Tour, solve, verify
from crossleap.formats.graphs import load_graphs

SMALL_CITIES = 58


def _published(variable: str, answers: str) -> tuple[Path, dict[str, int]]:
    folder = Path(os.environ[variable])
    lines = (folder / answers).read_text().splitlines()
    return folder, {name: int(value) for name, value in map(str.split, lines)}


def cheapest() -> Lines:
    """On the folder that CROSSLEAP_TSPLIB names, whose `optima.txt` has a name and a cost a
    line."""
    folder, optima = _published("CROSSLEAP_TSPLIB", "optima.txt")
    tours = {
        name: Tour(load_graphs(folder / f"{name}.tsp").only(), closed=True, cheapest=True)
        for name in optima
    }
    solve(tours[min(tours)], "local-search")  # compiles it
    yield f"| backend | limit (s) | ended with the optimum, of {len(tours)} | had an optimal tour |"
    yield "|---|--:|--:|--:|"
    for backend in (None, "cpsat"):
        results = {
            name: solve(tour, backend, time_limit=10, prove=False) for name, tour in tours.items()
        }
        ended = [name for name, result in results.items() if result.decided]
        require(all(results[name].cost == optima[name] for name in ended), "a published optimum")
        reached = [name for name, result in results.items() if result.cost == optima[name]]
        title = "the plain circuit model (`cpsat`)" if backend else "none named"
        yield f"| {title} | 10 | {len(ended)} | {len(reached)} |"
    seconds = []
    for tour in (small := [tour for tour in tours.values() if tour.board.size <= SMALL_CITIES]):
        began = perf_counter()
        if verify(tour, solve(tour, prove=True).to_dict()).evidence == "proof":
            seconds.append(perf_counter() - began)
    yield (
        f"\nWith `--prove`, {len(seconds)} of the {len(small)} instances of up to "
        f"{SMALL_CITIES} cities are proved. "
        f"The slowest takes {max(seconds):.2g} s, with a second check of its certificate."
    )
    result = solve(_random_cities(1000), time_limit=60)
    require(result.cost and result.bound and "bound" not in result.unchecked, repr(result))
    assert result.cost and result.bound
    gap = result.cost / result.bound - 1
    yield f"On 1,000 random cities, 60 s give a tour {gap:.1%} above a proved bound."


def _random_cities(count: int) -> Tour:
    places = np.random.default_rng(1).random((count, 2)) * 1_000_000
    distances = np.linalg.norm(places[:, None] - places, axis=2).round().astype(int)
    return Tour(Graph.from_matrix(distances), closed=True, cheapest=True)


def bounded_paths() -> Lines:
    """On the folder that CROSSLEAP_ICGCA names, whose `counts.txt` has a name and a count a
    line."""
    folder, counts = _published("CROSSLEAP_ICGCA", "counts.txt")
    paths = sorted(folder.glob("*.col"))

    def counted(path: Path, backend: str | None, limit: float) -> Result:
        file = load_graphs(path)
        start, end = file.ends or (None, None)
        problem = SimplePath(
            file.only(), start=start, end=end, count=True, max_moves=file.max_moves
        )
        result = solve(problem, backend, time_limit=limit, memory_limit=8000)
        require(not result.decided or counts.get(path.stem) in (None, result.count), path.name)
        print(path.stem, result.backend, result.status, round(result.seconds, 1), file=sys.stderr)
        return result

    yield f"| backend | limit (s) | counted, of {len(paths)} |"
    yield "|---|--:|--:|"
    for backend, limits in ((None, (10, 60)), ("graphillion", (10,))):
        left = paths
        for limit in limits:
            left = [path for path in left if not counted(path, backend, limit).decided]
            yield f"| {backend or 'none named'} | {limit} | {len(paths) - len(left)} |"


def simple_paths() -> Lines:
    problem = SimplePath(Board(12, 12), "wazir", start=(1, 1), end=(12, 12), count=True)
    rounds = [
        [solve(problem, name, time_limit=600) for name in ("frontier", "graphillion")]
        for _ in range(3)
    ]
    require(
        len({result.count for results in rounds for result in results}) == 1, "the counts differ"
    )
    ours, theirs = (
        median(result.seconds for result in results) for results in zip(*rounds, strict=True)
    )
    yield "| simple paths | `frontier` (s) | Graphillion (s) | ratio |"
    yield "|---|--:|--:|--:|"
    yield f"| wazir, corner to corner on 12×12 | {ours:.3g} | {theirs:.3g} | {theirs / ours:.1f} |"

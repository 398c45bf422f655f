"""Cheapest tours on published instances, and counts of simple paths."""

from statistics import median
from time import perf_counter

import numpy as np
from default import cheapest_tours
from measuring import Lines, require

from crossleap import Board, Graph, SimplePath, Tour, solve, verify
from crossleap.space.cycle import Cycle

SMALL_CITIES = 58


def large_tours() -> Lines:
    """On the folder that CROSSLEAP_TSPLIB_LARGE names. It needs `elkai`, which wraps LKH."""
    import elkai

    tours, optima = cheapest_tours("CROSSLEAP_TSPLIB_LARGE")
    solve(tours[min(tours)], "local-search", prove=False)  # loads it
    yield "| instance | one run of LKH (s) | its gap | `local-search` (s) | its gap |"
    yield "|---|--:|--:|--:|--:|"
    gaps = []
    for name, tour in tours.items():
        costs = Cycle(tour).arcs.clip(min=0)
        matrix, began = elkai.DistanceMatrix(costs.tolist()), perf_counter()
        order = matrix.solve_tsp(runs=1)
        seconds, cost = perf_counter() - began, costs[order[:-1], order[1:]].sum()
        result = solve(tour, "local-search", time_limit=2 * seconds, prove=False)
        theirs, ours = cost / optima[name] - 1, (result.cost or 0) / optima[name] - 1
        require(ours >= 0, name)
        gaps.append((theirs, ours))
        yield f"| {name} | {seconds:.2g} | {theirs:.2%} | {result.seconds:.2g} | {ours:.2%} |"
    theirs, ours = np.mean(gaps, axis=0)
    yield f"| mean | | {theirs:.3%} | | {ours:.3%} |"


def proved_tours() -> Lines:
    tours, _ = cheapest_tours("CROSSLEAP_TSPLIB")
    seconds = []
    for tour in (small := [tour for tour in tours.values() if tour.board.size <= SMALL_CITIES]):
        began = perf_counter()
        if verify(tour, solve(tour, prove=True).to_dict()).evidence == "proof":
            seconds.append(perf_counter() - began)
    yield (
        f"With `--prove`, {len(seconds)} of the {len(small)} instances of up to "
        f"{SMALL_CITIES} cities are proved. "
        f"The slowest takes {max(seconds):.2g} s, with a second check of its certificate."
    )
    result = solve(_random_cities(1000), time_limit=20)
    require(result.cost and result.bound and "bound" not in result.unchecked, repr(result))
    assert result.cost and result.bound
    gap = result.cost / result.bound - 1
    yield f"On 1,000 random cities, 20 s give a tour {gap:.1%} above a proved bound."


def _random_cities(count: int) -> Tour:
    places = np.random.default_rng(1).random((count, 2)) * 1_000_000
    distances = np.linalg.norm(places[:, None] - places, axis=2).round().astype(int)
    return Tour(Graph.from_matrix(distances), closed=True, cheapest=True)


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

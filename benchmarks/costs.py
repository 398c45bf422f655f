"""Cheapest routes, beside SciPy's Dijkstra."""

from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
import peers
from measuring import Lines, peak_of, require, timed
from scipy.sparse.csgraph import dijkstra

from crossleap import BestPath, Board, KShortest, ShortestPath, solve

QUERIES = 1000
_LARGE = """
import numpy, time, crossleap as c
def once(side):
    costs = numpy.random.default_rng(side).integers(1, 10, (side, side), numpy.uint8)
    began = time.perf_counter()
    board = c.Board(side, side, costs=costs)
    assert c.solve(c.ShortestPath(board, "wazir", (1, 1), [(side, side)]), "bfs").cost
    return time.perf_counter() - began
print(sorted(once({side} + i) for i in range(5))[2])
"""


def rooms(side: int, room: int, rng: np.random.Generator) -> peers.Walls:
    """Square rooms, with a door in four of five walls."""
    walls = np.zeros((side, side), bool)
    walls[::room] = walls[:, ::room] = True
    for row in range(0, side, room):
        for col in range(0, side, room):
            walls[row, col + rng.integers(1, room)] &= row == 0 or rng.random() > 0.8
            walls[row + rng.integers(1, room), col] &= col == 0 or rng.random() > 0.8
    return walls


def _across(piece: str, seed: int) -> tuple[float, float]:
    costs = np.random.default_rng(seed).integers(1, 10, (1000, 1000))
    began = perf_counter()
    result = solve(
        ShortestPath(Board(1000, 1000, costs=costs), piece, (1, 1), [(1000, 1000)]), "bfs"
    )
    between = perf_counter()
    least = dijkstra(peers.weighted_graph(np.zeros(costs.shape, bool), piece, costs), indices=0)
    require(result.cost == least[-1], repr(result))
    return between - began, perf_counter() - between


def _queries() -> tuple[float, float]:
    walls = rooms(512, 32, rng := np.random.default_rng(1))
    ends = rng.choice(np.flatnonzero(~walls), (QUERIES, 2)).tolist()
    began = perf_counter()
    board = Board.from_mask(512, 512, walls)
    ours = [
        solve(ShortestPath(board, "octile", board.at(a), [board.at(b)]), "bfs") for a, b in ends
    ]
    between = perf_counter()
    graph = peers.weighted_graph(walls, "octile")
    theirs = [dijkstra(graph, indices=a)[b] for a, b in ends]
    require(
        np.allclose([np.inf if r.cost is None else float(r.cost) for r in ours], theirs), "octile"
    )
    return between - began, perf_counter() - between


def _row(title: str, ours: float, theirs: float) -> str:
    return f"| {title} | {ours:.3g} | {theirs:.3g} | {theirs / ours:.1f} |"


def report() -> Lines:
    yield "| problem | crossleap (s) | SciPy (s) | ratio |"
    yield "|---|--:|--:|--:|"
    for piece in ("wazir", "king"):
        ours, theirs = map(
            median, zip(*[_across(piece, seed) for seed in range(12)][1:], strict=True)
        )
        yield _row(f"{piece}, 1000×1000, costs 1 to 9", ours, theirs)
    yield _row(f"octile, {QUERIES:,} queries on 512×512 with rooms", *_queries())
    yield from ("", "| wazir, costs 1 to 9 | seconds | peak memory (MB) |", "|---|--:|--:|")
    for side in (1000, 3162):
        peak, printed = peak_of(_LARGE.format(side=side))
        yield f"| {side}×{side} | {float(printed):.3g} | {peak:.0f} |"


def board_objectives() -> Lines:
    yield "| wazir, 1000×1000, costs 1 to 9 | seconds | times the shortest path |"
    yield "|---|--:|--:|"
    board = Board(1000, 1000, costs=np.random.default_rng(1).integers(1, 10, (1000, 1000)))
    ends = board, "wazir", (1, 1), [(1000, 1000)]
    problems = {
        "shortest": ShortestPath(*ends),
        "minimax": BestPath(*ends, objective="minimax"),
        "widest": BestPath(*ends, objective="widest"),
        "the three shortest": KShortest(*ends, k=3),
    }
    seconds = {}
    for name, problem in problems.items():
        require(solve(problem).status == "found", name)
        seconds[name] = median(timed(partial(solve, problem)) for _ in range(5))
        yield f"| {name} | {seconds[name]:.2g} | {seconds[name] / seconds['shortest']:.1f} |"

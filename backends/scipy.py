"""Build a sparse matrix of the moves, and ask `scipy.sparse.csgraph`."""

from collections.abc import Sequence
from math import inf
from typing import Any

from crossleap.model import Answer, Ground, Journey, Node, Piece, Problem, ShortestPath
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import space_of

MAX_ARCS = 60_000_000
EXACT_FLOATS = 2**53


class SciPy(Backend):
    summary = (
        "scipy.sparse.csgraph's Dijkstra and Bellman-Ford: paths, reach within k moves, tables"
    )
    library = "scipy"
    imports = ("scipy.sparse.csgraph",)
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links starts directed negative"
    )
    order = 25

    def declines(self, problem: Problem) -> str | None:
        if not isinstance(problem, Journey) or problem.count or problem.exact_moves is not None:
            return "it finds only shortest paths, and does not count them"
        if problem.priced and problem.board.cost_bound * problem.scale.root > EXACT_FLOATS:
            return "its costs have too many digits for floating point"
        return too_large("moves", space_of(problem).most_arcs, MAX_ARCS)

    def solve(self, problem: Problem, run: Run) -> Answer:
        assert isinstance(problem, Journey)
        if problem.may_be_unbounded:
            return _with_negative_costs(problem)
        ground = problem.board
        distances, parents = _search(problem, run)
        goal = min(map(ground.index, problem.goals), key=distances.__getitem__)
        if distances[goal] == inf or (
            problem.most_moves is not None and distances[goal] > problem.most_moves
        ):
            return Answer("none", reason="SciPy's search reaches no goal")
        return Answer("found", list(map(ground.at, _route_to(goal, parents))))

    def distances(self, board: Ground, piece: Piece, sources: Sequence[Node]) -> Any:
        import numpy as np

        distances, _ = _search(ShortestPath(board, piece, starts=sources, goals=sources), Run())
        return np.where(distances == inf, -1, distances).astype(np.int64)


def _route_to(goal: int, parents: Any) -> list[int]:
    indexes = [goal]
    while parents[indexes[-1]] >= 0:
        indexes.append(int(parents[indexes[-1]]))
    return indexes[::-1]


def _with_negative_costs(problem: Journey) -> Answer:
    """SciPy refuses any negative cycle, so it gets only the arcs of walks from a start to a goal.

    One extra node leads to every start, and another follows every goal.
    """
    import numpy as np
    from scipy.sparse.csgraph import NegativeCycleError, bellman_ford, breadth_first_order

    ground, (tails, heads, costs) = problem.board, space_of(problem).arc_arrays()
    source, sink, size = ground.size, ground.size + 1, ground.size + 2
    starts, goals = (list(map(ground.index, ends)) for ends in (problem.starts, problem.goals))
    tails = np.r_[tails, [source] * len(starts), goals]
    heads = np.r_[heads, starts, [sink] * len(goals)]
    costs = np.r_[costs, [0] * (len(starts) + len(goals))]
    forward = breadth_first_order(_matrix(tails, heads, costs, size), source)[0]
    backward = breadth_first_order(_matrix(heads, tails, costs, size), sink)[0]
    if sink not in forward:
        return Answer("none", reason="SciPy's search reaches no goal")
    kept = np.isin(tails, forward) & np.isin(heads, backward)
    matrix = _matrix(tails[kept], heads[kept], costs[kept], size)
    try:
        _, parents = bellman_ford(matrix, indices=source, return_predecessors=True)
    except NegativeCycleError:
        return Answer("unbounded", reason="SciPy found a negative cycle")
    return Answer("found", list(map(ground.at, _route_to(sink, parents)[1:-1])))


def _search(problem: Journey, run: Run) -> tuple[Any, Any]:
    """Return each node's distance, and the node before it."""
    from scipy.sparse.csgraph import dijkstra

    space, graph = space_of(problem), problem.graph
    with run.building():

        def built() -> Any:
            return _matrix(*space.arc_arrays(), space.ground.size)

        matrix = graph.kept(("scipy", space.weighted), built) if graph else built()
    run.size.update(nodes=matrix.shape[0], edges=matrix.nnz)
    starts = list(map(problem.board.index, problem.starts))
    distances, parents, _ = dijkstra(
        matrix, indices=starts, return_predecessors=True, min_only=True
    )
    return distances, parents


def _matrix(tails: Any, heads: Any, costs: Any, size: int) -> Any:
    """It is laid out directly, as SciPy's own conversion would add up repeated edges."""
    import numpy as np
    from scipy.sparse import csr_array

    order = tails.argsort(kind="stable")
    begins = np.r_[0, np.bincount(tails, minlength=size).cumsum()].astype(np.int32)
    return csr_array(
        (costs[order].astype(float), heads[order].astype(np.int32), begins), (size, size)
    )

"""Build the move graph and ask networkx.

One extra node leads to every start and another follows every goal, so the nearest goal is one
`shortest_path` away. Reach in exactly k moves searches the graph of (node, moves so far), where the
moves count modulo 2 if every move can be undone.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from crossleap.errors import UndecidedError
from crossleap.model import (
    Answer,
    Ground,
    Journey,
    Node,
    Piece,
    Problem,
    Reach,
    ShortestPath,
    SimplePath,
)
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import BASIC_QUESTIONS, Backend, Run, too_large
from crossleap.space import space_of

from .listing import among_all, listed

MAX_ARCS = 20_000_000
SOURCE, SINK = -1, -2
FREE_CYCLE = "cheapest routes can go round a cycle of cost 0, so there is no end to their number"


class NetworkX(Backend):
    summary = "networkx on the move graph: every question but tours"
    library = "networkx"
    imports = ("networkx", f"{__name__}.objectives")
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links starts directed long-sums negative"
    )
    questions = BASIC_QUESTIONS | {
        "simple-path",
        "best-path",
        "k-shortest",
        "distances",
        "max-moves",
        "limits",
    }
    order = 20

    def declines(self, problem: Problem) -> str | None:
        if problem.visits_all:
            return "networkx has no exact search for tours"
        return too_large(
            "moves", space_of(problem).most_arcs * max(1, _copies(problem) - 1), MAX_ARCS
        )

    def solve(self, problem: Problem, run: Run) -> Answer:
        from . import expanded, objectives

        solvers: dict[str, Callable[[Any], Answer]] = {
            "simple-path": partial(among_all, run=run),
            "distances": objectives.table,
            "k-shortest": objectives.k_shortest,
            "best-path": objectives.best_bottleneck,
            "path": partial(expanded.solve if problem.has_limits else _nearest, run=run),
            "reach": partial(_nearest, run=run),
        }
        if isinstance(problem, Journey) and problem.may_be_unbounded:
            return objectives.best_sum(problem)
        return solvers[problem.kind](problem)

    def shortest_paths(self, problem: ShortestPath) -> Iterator[list[Node]]:
        import networkx as nx

        net = Net(problem)
        if nx.has_path(net.graph, SOURCE, SINK):
            for numbers in nx.all_simple_paths(net.best_moves(), SOURCE, SINK):
                yield net.named(numbers[1:-1])

    def simple_paths(self, problem: SimplePath, seconds: float) -> Iterator[list[Node]]:
        return listed(problem)

    def distances(self, board: Ground, piece: Piece, sources: Sequence[Node]) -> list[int]:
        import networkx as nx

        net, table = (
            Net(ShortestPath(board, piece, starts=sources, goals=sources)),
            [-1] * board.size,
        )
        for v, length in nx.shortest_path_length(net.graph, SOURCE, weight=net.weight).items():
            if v >= 0:
                table[board.index(net.moves.nodes[v])] = int(length) - 1
        return table


def _nearest(problem: ShortestPath | Reach, run: Run) -> Answer:
    import networkx as nx

    with run.building():
        net = Net(problem)
    run.size.update(nodes=len(net.graph), edges=net.graph.number_of_edges())
    try:
        numbers = nx.shortest_path(net.graph, SOURCE, SINK, weight=net.weight)[1:-1]
    except nx.NetworkXNoPath:
        count = 0 if problem.count else None
        return Answer("none", count=count, reason="networkx found no path in the move graph")
    if (most := problem.most_moves) is not None:
        if (spare := most - (len(numbers) - 1)) < 0:
            return Answer("none", reason=f"networkx found no walk that fits k = {most}")
        if spare and problem.exact_moves is not None:
            numbers[:0] = [numbers[0], net.moves.neighbours[numbers[0]][0]] * (spare // 2)
    try:
        return Answer("found", net.named(numbers), count=net.count() if problem.count else None)
    except UndecidedError as error:
        return Answer("unsupported", reason=str(error))


def _copies(problem: Problem) -> int:
    """How often the graph holds each node."""
    if problem.exact_moves is None:
        return 1
    return 2 if space_of(problem).reversible else problem.exact_moves + 1


class Net:
    def __init__(self, problem: ShortestPath | Reach) -> None:
        import networkx as nx

        space = space_of(problem)
        self.moves = moves = space.numbered()
        self.weight = "weight" if space.weighted else None
        starts = [moves.number[start] for start in problem.starts]
        goals = [moves.number[goal] for goal in problem.goals]
        # An undirected graph is half the size. Its extra nodes are no short cut to the nearest
        # goal.
        undirected = space.reversible and not space.weighted and len(goals) == 1
        self.graph: Any = nx.Graph() if undirected else nx.DiGraph()
        if (k := problem.exact_moves) is not None:
            self._add_layers(k, space.reversible)
            starts = [v for v in starts if moves.neighbours[v] or not k]
            last_layer = k % _copies(problem)
            goals = [last_layer * len(moves) + v for v in goals]
        elif space.weighted:
            self.graph.add_weighted_edges_from(moves.arcs())
        elif undirected:
            self.graph.add_edges_from(moves.edges())
        else:
            self.graph.add_edges_from((u, v) for u, v, _ in moves.arcs())
        self.graph.add_node(SOURCE)
        self.graph.add_edges_from((SOURCE, start) for start in starts)
        self.graph.add_edges_from((goal, SINK) for goal in goals)

    def _add_layers(self, k: int, reversible: bool) -> None:
        """Add the moves between layers of n nodes, where node t·n + v is v after t moves."""
        if not reversible:
            steps = [(t, t + 1) for t in range(k)]
        elif self.graph.is_directed():
            steps = [(0, 1), (1, 0)]
        else:
            steps = [(0, 1)]
        n = len(self.moves)
        for here, there in steps:
            arcs = self.moves.arcs()
            self.graph.add_edges_from((here * n + u, there * n + v) for u, v, _ in arcs)

    def named(self, numbers: list[int]) -> list[Node]:
        return [self.moves.nodes[v % len(self.moves)] for v in numbers]

    def best_moves(self) -> Any:
        """The moves of all shortest paths, as a graph with no cycle."""
        import networkx as nx

        before: Any = (
            nx.dijkstra_predecessor_and_distance(self.graph, SOURCE)[0]
            if self.weight
            else nx.predecessor(self.graph, SOURCE)
        )
        back: Any = nx.DiGraph(before)
        best = back.subgraph(nx.descendants(back, SINK) | {SINK}).reverse()
        if not nx.is_directed_acyclic_graph(best):
            raise UndecidedError(FREE_CYCLE)
        return best

    def count(self) -> int:
        import networkx as nx

        best, ways = self.best_moves(), {SOURCE: 1}
        for v in list(nx.topological_sort(best))[1:]:
            ways[v] = sum(ways[u] for u in best.predecessors(v))
        return ways[SINK]

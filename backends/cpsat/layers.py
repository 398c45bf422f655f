"""Reach in k moves, by a Boolean for each square and step.

Variables: `on[t][v]`, "the piece can be on v after t moves", for each v that is near enough to
both the start and a goal, going by the longest move alone.
Constraints: `on[0]` holds only the starts; `on[t][v]` needs `on[t-1][u]` for some u one move before
v; some goal is on at step k, or with `within`, at some step.
"""

from ortools.sat.python import cp_model

from crossleap.model import Node, Reach
from crossleap.space import space_of

from .bounds import Bounds
from .solver import BARE

MAX_LITERALS = 30_000_000


class TooLargeError(Exception):
    """The model would pass MAX_LITERALS."""


class Layers:
    """The model with a literal for each node and step."""

    def __init__(self, problem: Reach) -> None:
        self.problem, self.model = problem, cp_model.CpModel()
        self.graph = graph = (space := space_of(problem)).numbered()
        bounds = Bounds(space)
        first = [bounds.fewest_moves(square, problem.starts) for square in graph.nodes]
        last = [problem.k - bounds.fewest_moves(square, problem.goals) for square in graph.nodes]
        spans = zip(first, last, graph.predecessors, strict=True)
        if sum(max(0, b - a + 1) * (1 + len(near)) for a, b, near in spans) > MAX_LITERALS:
            raise TooLargeError
        # Written straight into the model's proto, as its Python wrappers take ten times as long.
        # There a variable is its index i, and its negation is ~i.
        proto = self.model.proto
        self.on: list[dict[int, int]] = [{} for _ in range(problem.k + 1)]
        starts = {graph.number[start] for start in problem.starts}
        for v in range(len(graph)):
            for t in range(max(first[v], 0 if v in starts else 1), last[v] + 1):
                self.on[t][v] = len(proto.variables)
                proto.variables.add().domain.extend((0, 1))
        for before, layer in zip(self.on, self.on[1:], strict=False):
            for v, variable in layer.items():
                support = [before[u] for u in graph.predecessors[v] if u in before]
                proto.constraints.add().bool_or.literals.extend([~variable, *support])
        goals = [graph.number[goal] for goal in problem.goals]
        steps = range(0 if problem.within else problem.k, problem.k + 1)
        self.arrivals = [(t, v) for t in steps for v in goals if v in self.on[t]]
        proto.constraints.add().bool_or.literals.extend([self.on[t][v] for t, v in self.arrivals])
        self.parameters = BARE | {"initial_polarity": cp_model.SatParameters.POLARITY_TRUE}

    def path(self, solver: cp_model.CpSolver) -> list[Node]:
        """Follow true variables back from the earliest arrival."""
        true = solver.response_proto.solution
        moves, v = next((t, v) for t, v in self.arrivals if true[self.on[t][v]])
        path = [v]
        for layer in reversed(self.on[:moves]):
            path.append(
                next(u for u in self.graph.predecessors[path[-1]] if u in layer and true[layer[u]])
            )
        return [self.graph.nodes[v] for v in reversed(path)]

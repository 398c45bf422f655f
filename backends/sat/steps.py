"""Paths and reach by bounded steps, each step added to the same solver.

Variables: `on[t][v]`, "the piece can be on v after t moves".
Constraints: `on[0]` holds only the start; `on[t][v]` needs `on[t-1][u]` for some u one move from
v. "Some goal is on at step t" is assumed for one solve, so the first t that succeeds is the least.
"None" comes from a formula with no steps at all: see `is_shut_in`.
"""

from collections.abc import Callable, Iterator

from crossleap.model import Answer, Node, Reach, ShortestPath
from crossleap.plugin.backend import Cnf, Run
from crossleap.space import space_of

from . import costs
from .clauses import Clause, Clauses, Session, label


class Steps(Clauses):
    """The formula for walks of a given number of moves."""

    def __init__(self, problem: ShortestPath | Reach) -> None:
        super().__init__()
        self.graph = space_of(problem).numbered()
        self.starts = {self.graph.number[start] for start in problem.starts}
        self.goals = [self.graph.number[goal] for goal in problem.goals]
        self.on: list[range] = []

    def step(self) -> Iterator[Clause]:
        """The clauses of one more step."""
        self.on.append(layer := self.new(len(self.graph)))
        if len(self.on) == 1:
            return ([x if v in self.starts else -x] for v, x in enumerate(layer))
        base = self.on[-2][0]
        return (
            [-x, *[base + u for u in near]]
            for x, near in zip(layer, self.graph.predecessors, strict=True)
        )

    def arrival(self, t: int) -> list[int]:
        return [self.on[t][goal] for goal in self.goals]

    def path(self, model: set[int], t: int) -> list[Node]:
        path = [next(goal for goal in self.goals if self.on[t][goal] in model)]
        for layer in reversed(self.on[:t]):
            path.append(next(u for u in self.graph.predecessors[path[-1]] if layer[u] in model))
        return [self.graph.nodes[v] for v in reversed(path)]


def solve(
    problem: ShortestPath | Reach,
    solver: str,
    run: Run,
    most_literals: int,
    shortest: Callable[[Steps, str, Run], list[Node] | None] | None,
) -> Answer:
    """`shortest` finds a path in place of the growing formula and of MaxSAT, if it can."""
    with run.building():
        steps = Steps(problem)
    if is_shut_in(steps, solver, run):
        reason = "the solver found a set of nodes with the start and no goal, which no move leaves"
        return Answer("none", reason=reason)
    if shortest and (path := shortest(steps, solver, run)):
        return Answer("found", path)
    if isinstance(problem, ShortestPath) and space_of(problem).weighted:
        return costs.solve(problem, steps.graph, solver, run)
    last = len(steps.graph) if problem.most_moves is None else problem.most_moves
    first = problem.exact_moves or 0
    literals = sum(map(len, steps.graph.neighbours))
    with Session(solver, run) as session:
        for t in range(last + 1):
            if t * literals > most_literals:
                return Answer(
                    "unsupported", reason=f"its formula passed {most_literals:,} literals"
                )
            with run.building():
                session.add(steps.step())
            if t >= first:
                (arrived,) = steps.new(1)
                session.add([[-arrived, *steps.arrival(t)]])
                session.variables = steps.variables
                if (model := session.model(arrived)) is not None:
                    return Answer("found", steps.path(model, t))
    return Answer("none", reason=f"the formula for k = {last} is unsatisfiable")


def is_shut_in(steps: Steps, solver: str, run: Run) -> bool:
    """Whether a closed set holds the start and no goal. Variable v + 1 says that v is inside."""
    with Session(solver, run) as session:
        with run.building():
            session.add(
                [*([start + 1] for start in steps.starts), *([-goal - 1] for goal in steps.goals)]
            )
            session.add(
                [-u - 1, v + 1] for u, near in enumerate(steps.graph.neighbours) for v in near
            )
        return session.model() is not None


def whole(problem: Reach) -> Cnf:
    steps = Steps(problem)
    for _ in range(problem.k + 1):
        steps.clauses += steps.step()
    times = range(0 if problem.within else problem.k, problem.k + 1)
    steps.clauses.append([x for t in times for x in steps.arrival(t)])
    meanings = {
        x: f"step {t} can be on {label(node)}"
        for t, layer in enumerate(steps.on)
        for x, node in zip(layer, steps.graph.nodes, strict=True)
    }

    def decode(model: set[int]) -> list[Node]:
        return steps.path(model, next(t for t in times if not model.isdisjoint(steps.arrival(t))))

    return Cnf(steps.variables, steps.clauses, meanings, decode)

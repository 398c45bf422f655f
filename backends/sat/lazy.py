"""Tours by edges, with cuts added lazily.

Variables: one for each undirected edge of the cycle graph.
Constraints: each node has exactly two edges, and the forced edges are in. A model is then a cover
by cycles. If it has several, they are merged where two edges can be swapped (not in `unmerged`,
nor when counting); if several remain, each gets a clause "some edge leaves this set".
"""

from collections.abc import Iterable, Iterator, Sequence

from crossleap.model import Answer, Tour
from crossleap.plugin.backend import Run

from .clauses import Clause, Clauses, Session
from .cycles import CycleGraph, Edge, as_tour, cycles_of, link, merge


class Cutter:
    """The formula, and the loop of solving and cutting. Edge i is variable i + 1."""

    def __init__(self, nodes: int, edges: Sequence[Edge]) -> None:
        self.edges = edges
        self.near: list[dict[int, int]] = [{} for _ in range(nodes)]
        for variable, (u, v) in enumerate(edges, 1):
            self.near[u][v] = self.near[v][u] = variable
        self.cuts: list[list[int]] = []

    @property
    def variables(self) -> int:
        return len(self.edges)

    def uses(self, u: int, v: int) -> Clause:
        """Return the clause that the tour uses an edge. It is empty if there is no such edge."""
        return [self.near[u][v]] if v in self.near[u] else []

    def add_degrees(self, formula: Clauses, session: Session) -> None:
        for near in self.near:
            (session if session.cardinal else formula).exactly(2, list(near.values()))

    def cut(self, leaving: Iterable[Edge]) -> list[Clause]:
        """Return the clauses for a set of nodes, given the edges that leave it."""
        return [[self.near[u][v] for u, v in leaving]]

    def forbid(self, chosen: list[int]) -> list[Clause]:
        """Return the clauses that rule out the cycle of these variables."""
        return [[-x for x in chosen]]

    def whole_cycles(
        self, session: Session, forced: Sequence[Edge], merging: bool
    ) -> Iterator[list[int]]:
        """Yield each cycle through all nodes once; when `merging`, only the first counts."""
        edges, variables = self.edges, self.variables
        while (model := session.model()) is not None:
            chosen = [x for x in model if x <= variables]
            links = link(len(self.near), (edges[(x - 1) % len(edges)] for x in chosen))
            parts = cycles_of(links)
            if merging and len(parts) > 1:
                parts = merge(links, parts, self.near, forced)
            if len(parts) == 1:
                yield cycles_of(links)[0]
                session.add(self.forbid(chosen))
                continue
            # The largest part's cut is long and adds little to the others'.
            for part in sorted(parts, key=len)[:-1]:
                inside = set(part)
                self.cuts.append(part)
                session.add(self.cut((u, v) for u in part for v in self.near[u] if v not in inside))


def solve(problem: Tour, solver: str, run: Run, merge: bool, kind: type[Cutter] = Cutter) -> Answer:
    if problem.board.free_count == 1 and not problem.closed:  # too short to be a cycle
        return Answer("found", list(problem.board.free_squares()), count=1)
    with Session(solver, run) as session:
        with run.building():
            graph = CycleGraph(problem)
            cutter = kind(graph.nodes, graph.edges)
            formula = Clauses(cutter.variables)
            cutter.add_degrees(formula, session)
            formula.clauses += (cutter.uses(u, v) for u, v in graph.forced)
            session.load(formula)
        cycles = cutter.whole_cycles(session, graph.forced, merge and not problem.count)
        cycle, count = next(cycles, None), None
        if problem.count:
            count = 1 + sum(1 for _ in cycles) if cycle else 0
            count *= 1 if graph.one_way else problem.directions
        run.add_stats(cuts=len(cutter.cuts))
    if not cycle:
        reason = f"the edge formula is unsatisfiable with {len(cutter.cuts)} cuts"
        return Answer("none", count=count, reason=reason)
    return Answer("found", as_tour(problem, graph.squares, cycle), count=count)

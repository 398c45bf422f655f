"""Tours by arcs, with cuts added lazily. Ohashi and others (SAT 2025) study this form.

Variables: one for each direction of each edge of the cycle graph.
Constraints: each node has one arc out and one in, no edge is used in both directions, and the
forced edges are in. Cycles are merged as in `lazy`. If several remain, each gets two clauses: "some
arc leaves this set" and "some arc enters it".
"""

from collections.abc import Iterable

from .clauses import Clause, Clauses, Session
from .lazy import Cutter


class ArcCutter(Cutter):
    """Edge i is variable i + 1 from its first node to its second, and E + i + 1 the other way."""

    def _arc(self, tail: int, head: int) -> int:
        edge = self.near[tail][head]
        return edge if self.edges[edge - 1][0] == tail else edge + len(self.edges)

    @property
    def variables(self) -> int:
        return 2 * len(self.edges)

    def uses(self, u: int, v: int) -> Clause:
        return [self._arc(u, v), self._arc(v, u)] if v in self.near[u] else []

    def add_degrees(self, formula: Clauses, session: Session) -> None:
        counter = session if session.cardinal else formula
        for node, near in enumerate(self.near):
            counter.exactly(1, [self._arc(node, other) for other in near])
            counter.exactly(1, [self._arc(other, node) for other in near])
        formula.clauses += ([-self._arc(u, v), -self._arc(v, u)] for u, v in self.edges)

    def cut(self, leaving: Iterable[tuple[int, int]]) -> list[Clause]:
        pairs = list(leaving)
        return [[self._arc(u, v) for u, v in pairs], [self._arc(v, u) for u, v in pairs]]

    def forbid(self, chosen: list[int]) -> list[Clause]:
        backward = [(x + len(self.edges) - 1) % self.variables + 1 for x in chosen]
        return [[-x for x in chosen], [-x for x in backward]]

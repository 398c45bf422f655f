"""The one way from what is wanted to a graph of some family: for tasks, functions and `fuzz`."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from random import Random

from crossleap.harness.generate import graph_families, negative_families
from crossleap.harness.generate.composed_families import COMPOSED, IN_ORDER
from crossleap.harness.generate.dense_families import complete, metric, nearly_complete
from crossleap.harness.generate.graph_families import FAMILIES, WALKS, Family, GraphDraft, named
from crossleap.harness.generate.tour_families import TOUR_FAMILIES

SHARE_OF_WALKS = 0.3
SHARE_OF_COMPOSED, SHARE_OF_COMPOSED_FOR_ANY_QUESTION = 0.1, 0.3
SHARE_OF_TRADE_OFFS = 0.4
SHARE_WITH_A_WAY_BACK = 0.7
USUAL_EDGES_A_NODE = (2, 2, 3, 4)

DENSE = named(complete, nearly_complete)
BY_NAME = (
    FAMILIES
    | WALKS
    | DENSE
    | negative_families.NEGATIVE
    | named(graph_families.cheap_or_quick)
    | COMPOSED
    | IN_ORDER
)


def usual_edges(rng: Random, nodes: int) -> int:
    return rng.randint(nodes // 2, rng.choice(USUAL_EDGES_A_NODE) * nodes)


@dataclass(frozen=True)
class Wanted:
    """What decides the families that suit a test. A family is given by its name."""

    costs: range
    directed: bool = False
    promises: Collection[str] = ()
    may_ask_of_every_edge: bool = False
    may_count_moves: bool = False
    """Whether it has a number such as the most stops, which may make moves count beside costs."""

    @property
    def _has_gains(self) -> bool:
        return self.costs[0] < 0

    @property
    def _may_have_cycles(self) -> bool:
        return "no negative cycle" not in self.promises

    @cached_property
    def families(self) -> list[str]:
        """Those to try at the largest size, the most telling first."""
        repeats = list(IN_ORDER) if "no repeats" not in self.promises else []
        if self._has_gains:
            gains = (
                negative_families.NEGATIVE if self._may_have_cycles else negative_families.BOUNDED
            )
            return [*gains, *(["to and fro"] if repeats and self._may_have_cycles else ())]
        return [*FAMILIES, *repeats[:2], *(WALKS if self.may_ask_of_every_edge else ())]

    @property
    def deep_families(self) -> list[str]:
        """Those with the longest routes, on which a task's own numbers add up the most."""
        return ["long chain", "chain of every round" if self._has_gains else "almost a line"]

    def some_family(self, rng: Random) -> str:
        """Return a family for a small graph."""
        if "metric" in self.promises:
            return "metric"
        if "complete" in self.promises:
            return "complete"
        if self._has_gains:
            return graph_families.name_of(negative_families.pick(rng, self._may_have_cycles))
        is_open = self.may_ask_of_every_edge
        if rng.random() < (SHARE_OF_COMPOSED_FOR_ANY_QUESTION if is_open else SHARE_OF_COMPOSED):
            return rng.choice(list(COMPOSED))
        if is_open and rng.random() < SHARE_OF_WALKS:
            return rng.choice([*WALKS, "closed walk"])
        if self.may_count_moves and rng.random() < SHARE_OF_TRADE_OFFS:
            return "cheap or quick"
        return graph_families.name_of(graph_families.pick(rng))

    def draft(self, rng: Random, name: str, nodes: int, edges: int | None = None) -> GraphDraft:
        """Return a graph of about this size, which may still break a promise."""
        edges = usual_edges(rng, nodes) if edges is None else edges
        if name in TOUR_FAMILIES:
            return self._hard_for_a_tour(rng, name, nodes)
        family: Family = BY_NAME.get(name) or partial(metric, directed=self.directed)
        if self._has_gains and name in DENSE and "acyclic" not in self.promises:
            return negative_families.with_heights(rng, family, nodes, edges, self.costs)
        return family(rng, nodes, edges, self.costs)

    def _hard_for_a_tour(self, rng: Random, name: str, nodes: int) -> GraphDraft:
        pairs, cost = TOUR_FAMILIES[name](rng, nodes), graph_families.cost_drawer(rng, self.costs)
        if self.directed:
            pairs += [(v, u) for u, v in pairs if rng.random() < SHARE_WITH_A_WAY_BACK]
        return GraphDraft(1 + max(map(max, pairs)), [(u, v, cost()) for u, v in pairs], 0, 0)


def with_a_tour(rng: Random, draft: GraphDraft, is_closed: bool, costs: range) -> GraphDraft:
    """Return it with a tour from its start to its goal, whose edges come first."""
    ends = list(dict.fromkeys([draft.start, draft.goal]))
    inner = [node for node in range(draft.nodes) if node not in ends]
    order = [ends[0], *rng.sample(inner, len(inner)), *ends[1:]]
    moves = pairwise([*order, order[0]] if is_closed else order)
    return draft._replace(edges=[(u, v, rng.choice(costs)) for u, v in moves] + draft.edges)

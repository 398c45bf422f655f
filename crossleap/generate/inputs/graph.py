"""Tests on a graph, from the families that expose the usual mistakes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle, pairwise

from crossleap.generate import graph_families, negative_families
from crossleap.generate.graph_families import FAMILIES, WALKS, Family, GraphDraft
from crossleap.generate.graph_fitting import MOST_PAIRS_LISTED, Demands, disguised, fitted
from crossleap.generate.inputs.file_generator import FileGenerator
from crossleap.generate.inputs.generator import Recipe
from crossleap.generate.ranges import clamp
from crossleap.tasks.columns import LONG, Column, column_of
from crossleap.tasks.inputs import GraphInput
from crossleap.tasks.instance import Instance
from crossleap.tasks.language.spec import ENDS

SHARE_WITH_NO_TOUR_PLANTED = 0.3
LOWEST_SMALL_COST = -3
SHARE_OF_WALKS = 0.3
SHARE_OF_TRADE_OFFS = 0.4
LARGEST_FILLER = 2000
"""Beyond the planned extremes, no graph has more nodes: they are slow to make and to run."""
_Written = tuple[dict[str, Column], int, int]
"""The columns of the edges as the task has them; then the start and the goal, from 0."""


class GraphGenerator(FileGenerator):
    """Draws a graph of some family, and fits it to the task's limits and promises."""

    input: GraphInput

    @cached_property
    def _costs(self) -> range:
        """Where the greatest sum is sought, drafts are made for the negated costs."""
        costs = self.spec.limits.get("cost", range(1, 2))
        return costs if self._sign > 0 else range(-costs[-1], 1 - costs[0])

    @cached_property
    def _sign(self) -> int:
        return (
            self.spec.sign
            if "cost" in self.spec.limits and "acyclic" not in self.input.promises
            else 1
        )

    @cached_property
    def _small_costs(self) -> range:
        first = clamp(LOWEST_SMALL_COST, self._costs)
        return range(first, self._costs.stop)[:9]

    def _edges_allowed(self, nodes: int) -> range:
        """Where repeats are ruled out, no more than there are pairs."""
        name, promises = self.spec.lists["from"], self.input.promises
        allowed = self.spec.allowed(name, {"nodes": nodes}) or self.spec.limits[name]
        if "no repeats" not in promises:
            return allowed
        is_one_way = self.input.is_directed and "acyclic" not in promises
        pairs = nodes * (nodes - 1) // (1 if is_one_way else 2)
        pairs += 0 if {"no loops", "acyclic"} & promises else nodes
        return range(allowed[0], clamp(pairs, allowed) + 1)

    def least(self, wanted: int) -> list[Instance | None]:
        """Every graph on the fewest nodes, or a sample where they are too many."""
        drafts = []
        for nodes in self.spec.limits["nodes"][:4]:
            if nodes <= (3 if self.input.is_directed else 4):
                graphs = list(graph_families.every_graph(nodes, self.input.is_directed))
                for pairs in self.rng.sample(graphs, min(len(graphs), max(1, wanted // 2))):
                    edges = [(u, v, self.rng.choice(self._small_costs)) for u, v in pairs]
                    drafts.append(GraphDraft(nodes, edges, 0, nodes - 1))
        return [self.first_valid(partial(self._test, draft), 3) for draft in drafts[:wanted]]

    @cached_property
    def _families(self) -> dict[str, Family]:
        if self._costs[0] < 0:
            return (
                negative_families.NEGATIVE if self._may_have_cycles else negative_families.BOUNDED
            )
        return FAMILIES if self.spec.is_solved else FAMILIES | WALKS

    @property
    def _may_have_cycles(self) -> bool:
        return "no negative cycle" not in self.input.promises

    def _some_family(self) -> Family:
        if self._costs[0] < 0:
            return negative_families.pick(self.rng, self._may_have_cycles)
        if not self.spec.is_solved and self.rng.random() < SHARE_OF_WALKS:
            return self.rng.choice([*WALKS.values(), graph_families.closed_walk])
        if self._has_own_numbers and self.rng.random() < SHARE_OF_TRADE_OFFS:
            return graph_families.cheap_or_quick
        return graph_families.pick(self.rng)

    @cached_property
    def _has_own_numbers(self) -> bool:
        """Whether there is a number such as the most stops, which may make moves count too."""
        known = ("nodes", *self.spec.node_fields, *self.spec.lists)
        return any(name not in known for name in self.spec.numbers)

    def up_to(self, side: int, effort: int = 8, family: Family | None = None) -> Instance | None:
        def draft() -> Instance:
            rng = self.rng
            nodes = clamp(rng.randint(side // 2 + 1, max(1, side)), self.spec.limits["nodes"])
            most = rng.choice((nodes, 2 * nodes, 2 * nodes, 3 * nodes, min(nodes, 30) * nodes))
            edges = clamp(rng.randint(most // 2, most), self._edges_allowed(nodes))
            return self._of_family(family or self._some_family(), nodes, edges)

        return self.first_valid(draft)

    def like(self, failing: Instance, side: int) -> Iterator[Instance | None]:
        """The failing test's family, each of the others and a random one take turns."""
        for family in cycle(self._families.values()):
            yield self.up_to(side, family=self._families.get(failing.family))
            yield self.up_to(side, family=family)
            yield self.up_to(side)

    def extremes(self) -> list[Recipe]:
        def at_the_limits(family: Family, is_full: bool = False) -> list[Instance | None]:
            nodes = self.spec.limits["nodes"][-1]
            edges = self._edges_allowed(nodes)[-1]
            return [self.first_valid(partial(self._of_family, family, nodes, edges, is_full), 2)]

        first, *others = self._families.values()
        return [partial(at_the_limits, first, True), *(partial(at_the_limits, x) for x in others)]

    def _of_family(self, family: Family, nodes: int, edges: int, is_full: bool = False) -> Instance:
        test = self._test(self._draft(family, nodes, edges), is_full)
        return replace(test, family=family.__name__.replace("_", " "))

    def of_any_size(self, number: int) -> Instance | None:
        most = min(LARGEST_FILLER, self.spec.limits["nodes"][-1])
        return self.up_to(max(4, round(most ** self.rng.random())))

    def _draft(self, family: Family, nodes: int, edges: int) -> GraphDraft:
        draft = family(self.rng, nodes, edges, self._costs)
        draft = draft._replace(nodes=clamp(draft.nodes, self.spec.limits["nodes"]))
        if self.spec.file.kind != "tour" or self.rng.random() < SHARE_WITH_NO_TOUR_PLANTED:
            return draft
        inner = [node for node in range(draft.nodes) if node not in (draft.start, draft.goal)]
        order = [draft.start, *self.rng.sample(inner, len(inner)), draft.goal]
        planted = pairwise([*order, draft.start] if self.spec.file.closed else order)
        return draft._replace(edges=[(u, v, self._costs[-1]) for u, v in planted] + draft.edges)

    def _test(self, draft: GraphDraft, is_full: bool = False) -> Instance:
        """Return a test that may still have a flaw. One that `is_full` is at every limit."""
        spec, base = self.spec, self.spec.file.base
        if is_full:
            draft = draft._replace(nodes=spec.limits["nodes"][-1])
        draft, labels = self._with_ends(draft)
        allowed = self._edges_allowed(draft.nodes)
        demands = Demands(
            allowed[-1:] if is_full else allowed,
            self._costs,
            self.input.is_directed,
            self.input.promises,
        )
        is_large = max(len(draft.edges), demands.edges[0]) >= LONG and self._suits_arrays(draft)
        make = self._by_arrays if is_large else self._edge_by_edge
        columns, start, goal = make(draft, demands, labels)
        known = {"nodes": draft.nodes, spec.lists["from"]: len(columns["from"])}
        known |= {"start": start + base, "goal": goal + base}
        values = self.fields.amounts(known, draft.nodes, is_full)
        return Instance((), numbers=self.fields.numbers(values, columns, is_full))

    def _suits_arrays(self, draft: GraphDraft) -> bool:
        """In a dense simple graph, chance would not find the last free pairs."""
        is_dense = draft.nodes**2 <= MOST_PAIRS_LISTED and "no repeats" in self.input.promises
        fits = max(-self._costs[0], self._costs[-1]) < 2**63
        return fits and not is_dense and not self.spec.has_matrix

    def _by_arrays(self, draft: GraphDraft, demands: Demands, labels: dict[int, int]) -> _Written:
        from crossleap.generate.large_graphs import large_graph

        graph, base = large_graph(self.rng, draft, demands, labels), self.spec.file.base
        columns = {
            "from": column_of(graph.tails + base),
            "to": column_of(graph.heads + base),
            "cost": column_of(graph.costs * self._sign),
        }
        return columns, graph.start, graph.goal

    def _edge_by_edge(
        self, draft: GraphDraft, demands: Demands, labels: dict[int, int]
    ) -> _Written:
        draft = disguised(self.rng, fitted(self.rng, draft, demands), demands.directed, labels)
        edges, base = draft.edges, self.spec.file.base
        if self.spec.has_matrix:  # in the order that it is read back
            edges = sorted(
                e if demands.directed or e[0] < e[1] else (e[1], e[0], e[2]) for e in edges
            )
        columns: dict[str, Column] = {
            "from": [u + base for u, _, _ in edges],
            "to": [v + base for _, v, _ in edges],
            "cost": [self._sign * cost for _, _, cost in edges],
        }
        return columns, draft.start, draft.goal

    def _with_ends(self, draft: GraphDraft) -> tuple[GraphDraft, dict[int, int]]:
        """Return it with ends that differ where they must, and the names that the task gives
        them."""
        bare = Instance((), numbers=(("nodes", (draft.nodes,)),))
        fixed = {
            end: [node - self.spec.file.base for node in self.input.fixed_ends(bare, end)]
            for end in ENDS
        }
        if fixed["start"] and fixed["start"] == fixed["goal"]:
            draft = draft._replace(goal=draft.start)
        elif draft.start == draft.goal and (self.spec.distinct or fixed["goal"]):
            draft = draft._replace(goal=(draft.start + 1) % draft.nodes)
        labels = {getattr(draft, end): name for end in ENDS for name in fixed[end]}
        return draft, {node: name for node, name in labels.items() if 0 <= name < draft.nodes}

"""Tests on a graph, from the families that expose the usual mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle, product

from crossleap.contest.generate.file_generator import FileGenerator
from crossleap.contest.generate.generator import Recipe
from crossleap.contest.tasks.inputs import GraphInput
from crossleap.contest.tasks.language.spec import ENDS
from crossleap.harness.cases.columns import column_of
from crossleap.harness.cases.instance import Instance
from crossleap.harness.generate import graph_families
from crossleap.harness.generate.composed_families import IN_ORDER
from crossleap.harness.generate.graph_families import GraphDraft
from crossleap.harness.generate.graph_fitting import ORDERS, Demands, GraphArrays, disguised, fitted
from crossleap.harness.generate.graphs import Wanted, with_a_tour
from crossleap.harness.generate.ranges import clamp

SHARE_WITH_NO_TOUR_PLANTED = 0.3
TOP, BOTTOM = -1, 0
"""The places of a range's two ends."""
LOWEST_SMALL_COST = -3
LARGEST_FILLER = 2000
"""Beyond the planned extremes, no graph has more nodes: they are slow to make and to run."""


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
    def _wanted(self) -> Wanted:
        known = ("nodes", *self.spec.node_fields, *self.spec.lists)
        return Wanted(
            self._costs,
            self.input.is_directed,
            self.input.promises,
            may_ask_of_every_edge=not self.spec.is_solved,
            may_count_moves=any(name not in known for name in self.spec.numbers),
        )

    def up_to(self, side: int, effort: int = 8, family: str | None = None) -> Instance | None:
        def draft() -> Instance:
            rng = self.rng
            nodes = clamp(rng.randint(side // 2 + 1, max(1, side)), self.spec.limits["nodes"])
            most = rng.choice((nodes, 2 * nodes, 2 * nodes, 3 * nodes, min(nodes, 30) * nodes))
            edges = clamp(rng.randint(most // 2, most), self._edges_allowed(nodes))
            return self._of_family(family or self._wanted.some_family(rng), nodes, edges)

        return self.first_valid(draft)

    def like(self, failing: Instance, side: int) -> Iterator[Instance | None]:
        """The failing test's family, each of the others and a random one take turns."""
        for family in cycle(self._wanted.families):
            yield self.up_to(side, family=failing.family)
            yield self.up_to(side, family=family)
            yield self.up_to(side)

    def extremes(self) -> list[Recipe]:
        def at_the_limits(
            family: str, end: int | None = None, is_full: bool = False
        ) -> list[Instance | None]:
            nodes = self.spec.limits["nodes"][-1]
            edges = self._edges_allowed(nodes)[-1]
            return [
                self.first_valid(partial(self._of_family, family, nodes, edges, end, is_full), 2)
            ]

        first, *others = self._wanted.families
        deep = product(
            self._wanted.deep_families, (TOP, BOTTOM) if self._wanted.may_count_moves else ()
        )
        return [
            partial(at_the_limits, first, TOP, is_full=True),
            *(partial(at_the_limits, family, end) for family, end in deep),
            *(partial(at_the_limits, family) for family in others),
        ]

    def _of_family(
        self, family: str, nodes: int, edges: int, end: int | None = None, is_full: bool = False
    ) -> Instance:
        orders = ("kept",) if family in IN_ORDER else ORDERS
        test = self._test(self._draft(family, nodes, edges), end, is_full, orders)
        return replace(test, family=family)

    def of_any_size(self, number: int) -> Instance | None:
        most = min(LARGEST_FILLER, self.spec.limits["nodes"][-1])
        return self.up_to(max(4, round(most ** self.rng.random())))

    def _draft(self, family: str, nodes: int, edges: int) -> GraphDraft:
        draft = self._wanted.draft(self.rng, family, nodes, edges)
        draft = draft._replace(nodes=clamp(draft.nodes, self.spec.limits["nodes"]))
        if self.spec.file.kind != "tour" or self.rng.random() < SHARE_WITH_NO_TOUR_PLANTED:
            return draft
        return with_a_tour(self.rng, draft, self.spec.file.closed, self._costs[-1:])

    def _test(
        self,
        draft: GraphDraft,
        end: int | None = None,
        is_full: bool = False,
        orders: Sequence[str] = ORDERS,
    ) -> Instance:
        """Return a test that may still have a flaw.

        With `end`, the task's own numbers are all at their TOP or BOTTOM. One that `is_full` has
        the most nodes and edges too.
        """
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
        graph = fitted(self.rng, draft, demands)
        graph = disguised(self.rng, graph, demands.directed, labels, orders=orders)
        if spec.has_matrix:
            graph = _as_read_from_a_matrix(graph, demands.directed)
        columns = {
            "from": column_of(graph.tails + base),
            "to": column_of(graph.heads + base),
            "cost": column_of(graph.costs * self._sign),
        }
        known = {"nodes": draft.nodes, spec.lists["from"]: len(columns["from"])}
        known |= {"start": graph.start + base, "goal": graph.goal + base}
        values = self.fields.amounts(known, draft.nodes, at_most=end == TOP)
        if end is not None and not is_full:
            return self._with_own_numbers_at(end, values, columns)
        return Instance((), numbers=self.fields.numbers(values, columns, is_full))

    def _with_own_numbers_at(
        self, end: int, values: dict[str, int], columns: Mapping[str, Sequence[int]]
    ) -> Instance:
        spec, given = self.spec, dict(columns)
        fixed = (
            "nodes",
            *spec.node_fields,
            *spec.lists.values(),
            *spec.file.words,
            *spec.file.unique,
        )
        for name in (name for name in spec.numbers if name not in (*fixed, *columns)):
            values[name] = (spec.allowed(name, values) or spec.limits[name])[end]
            if name in spec.lists and not spec.nested:
                given[name] = [values[name]] * values[spec.lists[name]]
        return Instance((), numbers=self.fields.numbers(values, given))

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


def _as_read_from_a_matrix(graph: GraphArrays, directed: bool) -> GraphArrays:
    keys = graph.pair_keys(directed)
    graph = graph._replace(tails=keys // graph.nodes, heads=keys % graph.nodes)
    return graph.picked(keys.argsort(kind="stable"))

"""Tests on a graph, from the families that expose the usual mistakes."""

from functools import cached_property, partial
from itertools import pairwise

from crossleap.generate import graph_families
from crossleap.generate.graph_families import FAMILIES, Family, GraphDraft
from crossleap.generate.graph_fitting import Demands, disguised, fitted
from crossleap.generate.inputs.file_generator import FileGenerator
from crossleap.generate.inputs.generator import Recipe
from crossleap.generate.ranges import clamp
from crossleap.tasks.inputs import GraphInput
from crossleap.tasks.instance import Instance
from crossleap.tasks.language.spec import ENDS

SHARE_WITH_NO_TOUR_PLANTED = 0.3
LARGEST_FILLER = 2000
"""Beyond the planned extremes, no graph has more nodes: they are slow to make and to run."""


class GraphGenerator(FileGenerator):
    """Draws a graph of some family, and fits it to the task's limits and promises."""

    input: GraphInput

    @cached_property
    def _costs(self) -> range:
        return self.spec.limits.get("cost", range(1, 2))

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
                    edges = [(u, v, self.rng.choice(self._costs[:9])) for u, v in pairs]
                    drafts.append(GraphDraft(nodes, edges, 0, nodes - 1))
        return [self.first_valid(partial(self._test, draft), 3) for draft in drafts[:wanted]]

    def up_to(self, side: int, effort: int = 8) -> Instance | None:
        def draft() -> Instance:
            rng = self.rng
            nodes = clamp(rng.randint(side // 2 + 1, max(1, side)), self.spec.limits["nodes"])
            most = rng.choice((nodes, 2 * nodes, 2 * nodes, 3 * nodes, min(nodes, 30) * nodes))
            edges = clamp(rng.randint(most // 2, most), self._edges_allowed(nodes))
            return self._test(self._draft(graph_families.pick(rng), nodes, edges))

        return self.first_valid(draft)

    def extremes(self) -> list[Recipe]:
        def at_the_limits(family: Family, is_full: bool = False) -> list[Instance | None]:
            nodes = self.spec.limits["nodes"][-1]
            edges = self._edges_allowed(nodes)[-1]
            return [
                self.first_valid(lambda: self._test(self._draft(family, nodes, edges), is_full), 2)
            ]

        first, *others = FAMILIES.values()
        return [partial(at_the_limits, first, True), *(partial(at_the_limits, x) for x in others)]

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
        spec, rng, base = self.spec, self.rng, self.spec.file.base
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
        draft = disguised(rng, fitted(rng, draft, demands), self.input.is_directed, labels)
        edges = draft.edges
        if spec.has_matrix:  # in the order that it is read back
            edges = sorted(
                e if self.input.is_directed or e[0] < e[1] else (e[1], e[0], e[2]) for e in edges
            )
        columns = {
            "from": [u + base for u, _, _ in edges],
            "to": [v + base for _, v, _ in edges],
            "cost": [cost for _, _, cost in edges],
        }
        known = {"nodes": draft.nodes, spec.lists["from"]: len(edges)}
        known |= {"start": draft.start + base, "goal": draft.goal + base}
        values = self.fields.amounts(known, draft.nodes, is_full)
        return Instance((), numbers=self.fields.numbers(values, columns, is_full))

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

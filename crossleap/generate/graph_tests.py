"""Tests on a graph, from the families that expose the usual mistakes."""

from functools import cached_property, partial
from itertools import pairwise

from crossleap.generate import graph_families
from crossleap.generate.drafter import Draft
from crossleap.generate.graph_families import FAMILIES, Family, Sketch
from crossleap.generate.graph_fitting import Demands, disguised, fitted
from crossleap.generate.ranges import clamp
from crossleap.generate.toml_drafter import TomlDrafter
from crossleap.tasks.graphs import graph_promises
from crossleap.tasks.instance import Instance
from crossleap.tasks.promises import fixed_nodes
from crossleap.tasks.spec import ENDS

LARGEST_FILLER = 2000
"""Beyond the planned extremes, no graph has more nodes: they are slow to make and to run."""


class GraphDrafter(TomlDrafter):
    @cached_property
    def _directed(self) -> bool:
        return bool(self.spec.graph and self.spec.graph.directed)

    @cached_property
    def _costs(self) -> range:
        return self.spec.limits.get("cost", range(1, 2))

    def _edges_allowed(self, nodes: int) -> range:
        """Where repeats are ruled out, no more than there are pairs."""
        name, promises = self.spec.lists["from"], graph_promises(self.spec)
        allowed = self.spec.allowed(name, {"nodes": nodes}) or self.spec.limits[name]
        if "no repeats" not in promises:
            return allowed
        is_one_way = self._directed and "acyclic" not in promises
        pairs = nodes * (nodes - 1) // (1 if is_one_way else 2)
        pairs += 0 if {"no loops", "acyclic"} & promises else nodes
        return range(allowed[0], clamp(pairs, allowed) + 1)

    def least(self, wanted: int) -> list[Instance | None]:
        """Every graph on the fewest nodes, or a sample where they are too many."""
        sketches = []
        for nodes in self.spec.limits["nodes"][:4]:
            if nodes <= (3 if self._directed else 4):
                graphs = list(graph_families.every_graph(nodes, self._directed))
                for pairs in self.rng.sample(graphs, min(len(graphs), max(1, wanted // 2))):
                    edges = [(u, v, self.rng.choice(self._costs[:9])) for u, v in pairs]
                    sketches.append(Sketch(nodes, edges, 0, nodes - 1))
        return [self.first_valid(partial(self._test, sketch), 3) for sketch in sketches[:wanted]]

    def up_to(self, side: int, effort: int = 8) -> Instance | None:
        def draft() -> Instance:
            rng = self.rng
            nodes = clamp(rng.randint(side // 2 + 1, max(1, side)), self.spec.limits["nodes"])
            most = rng.choice((nodes, 2 * nodes, 2 * nodes, 3 * nodes, min(nodes, 30) * nodes))
            edges = clamp(rng.randint(most // 2, most), self._edges_allowed(nodes))
            return self._test(self._sketch(graph_families.pick(rng), nodes, edges))

        return self.first_valid(draft)

    def extremes(self) -> list[Draft]:
        def at_the_limits(family: Family, is_full: bool = False) -> list[Instance | None]:
            nodes = self.spec.limits["nodes"][-1]
            edges = self._edges_allowed(nodes)[-1]
            return [
                self.first_valid(lambda: self._test(self._sketch(family, nodes, edges), is_full), 2)
            ]

        first, *others = FAMILIES.values()
        return [partial(at_the_limits, first, True), *(partial(at_the_limits, x) for x in others)]

    def of_any_size(self, number: int) -> Instance | None:
        most = min(LARGEST_FILLER, self.spec.limits["nodes"][-1])
        return self.up_to(max(4, round(most ** self.rng.random())))

    def _sketch(self, family: Family, nodes: int, edges: int) -> Sketch:
        sketch = family(self.rng, nodes, edges, self._costs)
        sketch = sketch._replace(nodes=clamp(sketch.nodes, self.spec.limits["nodes"]))
        if self.spec.file.kind != "tour" or self.rng.random() < 0.3:
            return sketch
        inner = [node for node in range(sketch.nodes) if node not in (sketch.start, sketch.goal)]
        order = [sketch.start, *self.rng.sample(inner, len(inner)), sketch.goal]
        planted = pairwise([*order, sketch.start] if self.spec.file.closed else order)
        return sketch._replace(edges=[(u, v, self._costs[-1]) for u, v in planted] + sketch.edges)

    def _test(self, sketch: Sketch, is_full: bool = False) -> Instance:
        """Return a test that may still have a flaw. One that `is_full` is at every limit."""
        spec, rng, base = self.spec, self.rng, self.spec.file.base
        if is_full:
            sketch = sketch._replace(nodes=spec.limits["nodes"][-1])
        sketch, labels = self._with_ends(sketch)
        allowed = self._edges_allowed(sketch.nodes)
        demands = Demands(
            allowed[-1:] if is_full else allowed, self._costs, self._directed, graph_promises(spec)
        )
        sketch = disguised(rng, fitted(rng, sketch, demands), self._directed, labels)
        edges = sketch.edges
        if spec.has_matrix:  # in the order that it is read back
            edges = sorted(
                e if self._directed or e[0] < e[1] else (e[1], e[0], e[2]) for e in edges
            )
        columns = {
            "from": [u + base for u, _, _ in edges],
            "to": [v + base for _, v, _ in edges],
            "cost": [cost for _, _, cost in edges],
        }
        known = {"nodes": sketch.nodes, spec.lists["from"]: len(edges)}
        known |= {"start": sketch.start + base, "goal": sketch.goal + base}
        values = self.fields.amounts(known, sketch.nodes, is_full)
        return Instance((), numbers=self.fields.numbers(values, columns, is_full))

    def _with_ends(self, sketch: Sketch) -> tuple[Sketch, dict[int, int]]:
        """Return it with ends that differ where they must, and the names that the task gives
        them."""
        bare = Instance((), numbers=(("nodes", (sketch.nodes,)),))
        fixed = {
            end: [node - self.spec.file.base for node in fixed_nodes(self.spec, end, bare)]
            for end in ENDS
        }
        if fixed["start"] and fixed["start"] == fixed["goal"]:
            sketch = sketch._replace(goal=sketch.start)
        elif sketch.start == sketch.goal and (self.spec.distinct or fixed["goal"]):
            sketch = sketch._replace(goal=(sketch.start + 1) % sketch.nodes)
        labels = {getattr(sketch, end): name for end in ENDS for name in fixed[end]}
        return sketch, {node: name for node, name in labels.items() if 0 <= name < sketch.nodes}

"""A graph of any family is made to keep its promises."""

from random import Random

import networkx as nx
import pytest

from crossleap.harness.generate.graph_families import FAMILIES
from crossleap.harness.generate.graph_fitting import Demands, disguised, fitted


@pytest.mark.parametrize("edges", [range(299, 300), range(1, 700), range(600, 601)])
@pytest.mark.parametrize(
    ("directed", "promises"),
    [
        (True, {"reachable"}),
        (True, {"path", "no repeats"}),
        (True, {"reachable", "acyclic"}),
        (False, {"connected", "no repeats", "no loops"}),
    ],
)
def test_every_family_keeps_the_promises(directed, promises, edges):
    for name, family in FAMILIES.items():
        rng, costs = Random(name), range(1, 10**18)
        draft = family(rng, 300, 600, costs)._replace(nodes=300)
        made = fitted(rng, draft, Demands(edges, costs, directed, promises))
        made = disguised(rng, made, directed, {draft.start: 7})
        graph = nx.empty_graph(300, nx.MultiDiGraph if directed else nx.MultiGraph)
        graph.add_edges_from(zip(made.tails.tolist(), made.heads.tolist(), strict=True))
        reached = nx.descendants(graph, made.start) | {made.start}
        assert (made.start, len(graph)) == (7, 300)
        assert len(made.costs) in edges, name
        assert all(cost in costs for cost in made.costs.tolist())
        assert made.goal in reached if "path" in promises else len(reached) == 300, name
        assert "acyclic" not in promises or nx.is_directed_acyclic_graph(graph)
        assert "no loops" not in promises or not nx.number_of_selfloops(graph)
        assert "no repeats" not in promises or all(key == 0 for *_, key in graph.edges)

"""The calls that `stress_graphs` makes: a problem, and its graph as networkx holds it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from crossleap.api import solve
from crossleap.errors import InputError, plural, unknown
from crossleap.generate import graph_families, grounds
from crossleap.generate.graph_families import Sketch
from crossleap.generate.graph_fitting import disguised
from crossleap.model import Graph, Node, Problem
from crossleap.model.questions import QUESTIONS
from crossleap.shrink.loop import minimise, thinned
from crossleap.shrink.problems import shrink

COSTS = (range(1, 10), range(1, 10), range(1, 30), range(4), range(1, 10**10))
Items = tuple[Any, ...]


class Wish(NamedTuple):
    question: str
    closed: bool
    directed: bool
    weighted: bool
    asked: Mapping[str, Any]

    def problem(self, graph: Graph, start: Node, goal: Node, rng: Random) -> Problem:
        if self.question not in QUESTIONS or self.question == "reach":
            raise unknown("question", str(self.question), [x for x in QUESTIONS if x != "reach"])
        question: Any = QUESTIONS[self.question]
        asked = {**self.asked, **({"closed": True} if self.closed else {})}
        for name in asked.keys() - question.keys.keys():
            raise InputError(f"{name} means nothing for the question {self.question}; leave it out")
        if asked.pop("clues", False):
            route = solve(question(graph, **asked)).path or rng.sample(
                list(graph.nodes), graph.size
            )
            asked["clues"] = dict(
                rng.sample(list(enumerate(route, 1)), rng.randint(1, (graph.size + 1) // 2))
            )
        if question.repeats_nodes:
            asked |= {"start": start, "goals": [goal]}
        elif not (question.visits_all or self.closed):
            asked |= {"start": start, "end": goal}
        problem: Problem = question(graph, **asked)
        return problem

    @property
    def fewest_nodes(self) -> int:
        """Below this, conventions differ."""
        return 3 if self.closed else 1 if self.question in ("path", "tour") else 2


@dataclass(frozen=True)
class GraphCase:
    problem: Problem
    wish: Wish = field(compare=False)
    own: Any = field(default=None, compare=False)
    """The user's graph that it is a part of, whose attributes the function may need."""

    @property
    def _graph(self) -> Graph:
        assert self.problem.graph
        return self.problem.graph

    def graph(self) -> Any:
        """Return a new networkx graph, which the function may change."""
        g = self._graph.to_networkx()
        if self.own is not None:
            g.graph.update(self.own.graph)
            g.add_nodes_from((node, self.own.nodes[node]) for node in list(g))
            for u, v, data in [] if self.own.is_multigraph() else g.edges(data=True):
                data.update(self.own.edges[u, v] | data)
        return g

    @property
    def arguments(self) -> Items:
        clues = getattr(self.problem, "clues", ())
        return (
            (dict(clues),)
            if self.wish.asked.get("clues")
            else (*self.problem.starts, *self.problem.finishes)
        )

    def as_python(self, function: str) -> str:
        g = self.graph()
        has_data = any(data for _, data in g.nodes(data=True))
        lines = ["import networkx", f"g = networkx.{type(g).__name__}()"]
        lines.append(f"g.add_nodes_from({list(g.nodes(data=has_data))!r})")
        if all(data.keys() == {"weight"} for _, _, data in g.edges(data=True)):
            lines.append(f"g.add_weighted_edges_from({list(g.edges(data='weight'))!r})")
        else:
            lines.append(f"g.add_edges_from({list(g.edges(data=True))!r})")
        return "\n".join([*lines, f"{function}({', '.join(['g', *map(repr, self.arguments)])})"])

    def shrunk(self, fails: Callable[["GraphCase"], bool], seconds: float) -> "GraphCase":
        """The user's own graph only loses nodes and edges, as the others must keep their
        attributes."""

        def problem_fails(problem: Problem) -> bool:
            smaller = replace(self, problem=problem)
            return self._asks_the_same(smaller) and fails(smaller)

        if self.own is None:
            return replace(self, problem=shrink(self.problem, problem_fails, seconds))
        kinds = [_without_nodes, _without_edges]
        return replace(self, problem=minimise(self.problem, problem_fails, kinds, _size, seconds))

    def _asks_the_same(self, other: "GraphCase") -> bool:
        def form(case: GraphCase) -> object:
            given = case.problem.arguments().items()
            plain = {
                name: x for name, x in given if case.problem.keys[name].holds in ("flag", "number")
            }
            return plain, case._graph.directed, len(case.arguments)

        return form(self) == form(other) and other._graph.size >= self.wish.fewest_nodes


def _size(problem: Problem) -> tuple[int, int]:
    assert problem.graph
    return problem.graph.size, len(problem.graph.costs)


def _part(problem: Problem, nodes: Items, edges: Items) -> Problem:
    assert problem.graph
    kept = set(nodes)
    return problem.but(
        board=Graph(nodes, [e for e in edges if kept.issuperset(e[:2])], problem.graph.directed)
    )


def _without_nodes(problem: Problem) -> Iterator[Callable[[], Problem]]:
    assert problem.graph
    edges = tuple(problem.graph.edges)
    return (partial(_part, problem, fewer, edges) for fewer in thinned(problem.graph.nodes))


def _without_edges(problem: Problem) -> Iterator[Callable[[], Problem]]:
    assert problem.graph
    nodes = tuple(problem.graph.nodes)
    return (partial(_part, problem, nodes, fewer) for fewer in thinned(list(problem.graph.edges)))


def generated(wish: Wish, rng: Random, cases: int) -> Iterator[GraphCase]:
    """Yield small graphs first. Only a path and a plain tour get large ones."""
    largest = {"path": 150, "tour": 9 if wish.asked else 300}.get(wish.question, 9)
    for number in range(cases):
        progress = number / cases
        most = (
            4 + round(8 * progress)
            if progress < 0.8
            else round(12 * (largest / 12) ** (5 * progress - 4))
        )
        nodes = max(wish.fewest_nodes, rng.randint(min(most, largest) // 2, min(most, largest)))
        sketch = _sketch(wish, rng, nodes)
        edges = ((u, v, cost if wish.weighted else 1) for u, v, cost in sketch.edges)
        graph = Graph(
            range(sketch.nodes),
            [e for e in edges if e[0] != e[1] or wish.question == "path"],
            wish.directed,
        )
        goal = (
            sketch.goal
            if wish.question == "path" or sketch.goal != sketch.start
            else sketch.start - 1
        )
        yield GraphCase(wish.problem(graph, sketch.start, goal % sketch.nodes, rng), wish)


def _sketch(wish: Wish, rng: Random, nodes: int) -> Sketch:
    costs = rng.choice(COSTS)
    if wish.question == "tour" and (
        nodes > 12 or (nodes > 4 and not wish.asked and rng.random() < 0.4)
    ):
        graph = grounds.hard_for_a_tour(rng, nodes, ["one-way"] if wish.directed else [])
        edges = [(u, v, rng.choice(costs)) for u, v in zip(graph.tails, graph.heads, strict=True)]
        return Sketch(graph.size, edges, 0, 0)
    density = rng.choice((2, 3, 4) if wish.question == "path" else (2, 4, nodes))
    sketch = graph_families.pick(rng)(rng, nodes, rng.randint(nodes, density * nodes), costs)
    return disguised(
        rng, sketch._replace(nodes=max(sketch.nodes, wish.fewest_nodes)), wish.directed, {}
    )


def on_own(wish: Wish, rng: Random, cases: int, graphs: Iterable[Any]) -> Iterator[GraphCase]:
    """Yield a case on each graph. Where the ends can vary, more follow on those, up to `cases`."""
    if hasattr(graphs, "is_directed") or not isinstance(graphs, Iterable):
        raise InputError("graphs must be a list of networkx graphs, even if there is only one")
    seen: list[tuple[Any, Graph]] = []

    def case_on(g: Any, graph: Graph) -> GraphCase:
        ends = (
            rng.choices(graph.nodes, k=2) if wish.fewest_nodes == 1 else rng.sample(graph.nodes, 2)
        )
        return GraphCase(wish.problem(graph, ends[0], ends[1], rng), wish, g)

    for given in graphs if isinstance(graphs, Sized) else islice(graphs, cases):
        g = given.to_networkx() if isinstance(given, Graph) else given
        if not hasattr(g, "is_directed") or len(g) >= wish.fewest_nodes:
            seen.append((g, Graph.from_networkx(g, "weight" if wish.weighted else None)))
            yield (last := case_on(*seen[-1]))
    if not seen:
        raise InputError(
            f"graphs holds no graph of {plural(wish.fewest_nodes, 'node')} or more, so "
            "nothing was tested"
        )
    for pair in islice(cycle(seen), max(0, cases - len(seen)) if last.arguments else 0):
        yield case_on(*pair)

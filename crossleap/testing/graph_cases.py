"""The calls that `stress_graphs` makes: a problem, and its graph as networkx holds it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from crossleap.api import solve
from crossleap.errors import InputError, plural, unknown
from crossleap.generate import grounds
from crossleap.model import Graph, Node, Problem
from crossleap.model.questions import QUESTIONS
from crossleap.shrink.problems import shrink

Items = tuple[Any, ...]


class Signature(NamedTuple):
    """What the user says that the function takes and answers."""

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
    """One call of the function."""

    problem: Problem
    signature: Signature = field(compare=False)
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
            if self.signature.asked.get("clues")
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
            is_a_part = self.own is None or set(smaller._graph.edges) <= set(self._graph.edges)
            return self._asks_the_same(smaller) and is_a_part and fails(smaller)

        is_own = self.own is not None
        return replace(self, problem=shrink(self.problem, problem_fails, seconds, is_own))

    def _asks_the_same(self, other: "GraphCase") -> bool:
        def form(case: GraphCase) -> object:
            given = case.problem.arguments().items()
            plain = {
                name: x for name, x in given if case.problem.keys[name].holds in ("flag", "number")
            }
            return plain, case._graph.directed, len(case.arguments)

        return form(self) == form(other) and other._graph.size >= self.signature.fewest_nodes


def generated(signature: Signature, rng: Random, cases: int) -> Iterator[GraphCase]:
    """Yield small graphs first. Only a path and a plain tour get large ones."""
    largest = {"path": 150, "tour": 9 if signature.asked else 300}.get(signature.question, 9)
    for number in range(cases):
        progress = number / cases
        most = (
            4 + round(8 * progress)
            if progress < 0.8
            else round(12 * (largest / 12) ** (5 * progress - 4))
        )
        nodes = max(
            signature.fewest_nodes, rng.randint(min(most, largest) // 2, min(most, largest))
        )
        wanted = [
            name
            for name, x in (("one-way", signature.directed), ("costs", signature.weighted))
            if x
        ]
        is_plain_tour = signature.question == "tour" and not signature.asked
        graph, start, goal = grounds.for_functions(
            rng, nodes, wanted, signature.question, is_plain_tour
        )
        yield GraphCase(signature.problem(graph, start, goal, rng), signature)


def on_own(
    signature: Signature, rng: Random, cases: int, graphs: Iterable[Any]
) -> Iterator[GraphCase]:
    """Yield a case on each graph. Where the ends can vary, more follow on those, up to `cases`."""
    if hasattr(graphs, "is_directed") or not isinstance(graphs, Iterable):
        raise InputError("graphs must be a list of networkx graphs, even if there is only one")
    seen: list[tuple[Any, Graph]] = []

    def case_on(g: Any, graph: Graph) -> GraphCase:
        ends = (
            rng.choices(graph.nodes, k=2)
            if signature.fewest_nodes == 1
            else rng.sample(graph.nodes, 2)
        )
        return GraphCase(signature.problem(graph, ends[0], ends[1], rng), signature, g)

    for given in graphs if isinstance(graphs, Sized) else islice(graphs, cases):
        g = given.to_networkx() if isinstance(given, Graph) else given
        if not hasattr(g, "is_directed") or len(g) >= signature.fewest_nodes:
            seen.append((g, Graph.from_networkx(g, "weight" if signature.weighted else None)))
            yield (last := case_on(*seen[-1]))
    if not seen:
        raise InputError(
            f"graphs holds no graph of {plural(signature.fewest_nodes, 'node')} or more, so "
            "nothing was tested"
        )
    for pair in islice(cycle(seen), max(0, cases - len(seen)) if last.arguments else 0):
        yield case_on(*pair)

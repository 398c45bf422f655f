"""Pictures with no grid: a graph, or a route on the endless board."""

from collections.abc import Sequence
from itertools import islice, pairwise
from math import cos, hypot, sin, tau
from typing import Any

from crossleap.formats.notation import Notation
from crossleap.model import Graph, Node, Result, Tour
from crossleap.pictures.scene import (
    GOAL,
    MARGIN,
    ROUTE,
    START,
    Canvas,
    Disc,
    Line,
    Point,
    Shape,
    Text,
)

SIZE, EDGE, NODE = 640, "#b9bec7", "#6b7480"
LEAST_END = 5
MOST_SPRUNG, MOST_EDGES, MOST_NAMED = 499, 20_000, 120


class Diagram(Canvas):
    """Nodes at given places, which are scaled alike both ways to fill the picture."""

    def __init__(self, places: dict[Node, Point], caption: Sequence[str]) -> None:
        xs, ys = zip(*places.values(), strict=True)
        scale = (SIZE - 60) / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
        super().__init__(caption, SIZE + 2 * MARGIN, round((max(ys) - min(ys)) * scale) + 60)
        left = (self.width - (max(xs) - min(xs)) * scale) / 2
        x0, y0 = min(xs), min(ys)
        self.points = {
            node: (round(left + (x - x0) * scale, 1), round(self.top + 24 + (y - y0) * scale, 1))
            for node, (x, y) in places.items()
        }
        self.radius = max(1.5, min(15, 90 / len(places) ** 0.5))

    def link(
        self, a: Node, b: Node, colour: str, width: float, arrow: bool, label: str = ""
    ) -> list[Shape]:
        (x, y), (to_x, to_y) = self.points[a], self.points[b]
        if not (length := hypot(to_x - x, to_y - y)):  # a loop
            r = self.radius
            return [
                Line(
                    [(x + r * sin(t * tau / 12), y - r - r * cos(t * tau / 12)) for t in range(13)],
                    colour,
                    width,
                )
            ]
        dx, dy = (to_x - x) / length, (to_y - y) / length
        shapes: list[Shape] = [Line([(x, y), (to_x, to_y)], colour, width)]
        if arrow:
            tip_x, tip_y, barb = (
                to_x - dx * self.radius,
                to_y - dy * self.radius,
                max(3, self.radius * 0.6),
            )
            wings = [
                (tip_x - barb * (dx + side * dy), tip_y - barb * (dy - side * dx))
                for side in (-0.5, 0.5)
            ]
            shapes.append(Line([wings[0], (tip_x, tip_y), wings[1]], colour, width))
        if label:  # nearer its end, so that those of two opposite moves stay apart
            shapes.append(
                Text(
                    (x + 0.58 * length * dx + 10 * dy, y + 0.58 * length * dy - 10 * dx), label, 11
                )
            )
        return shapes

    def node(self, node: Node, colour: str, name: str, least: float = 0) -> list[Shape]:
        (x, y), radius = self.points[node], max(least, self.radius)
        disc = Disc((x, y), round(radius, 1), colour)
        if len(name) <= 3 and radius >= 10:
            return [
                disc,
                Text((x, y), name, round(radius * (1 if len(name) < 3 else 0.8), 1), "#ffffff"),
            ]
        return [disc, Text((x, y + radius + 8), name[:44], 11)] if name else [disc]


def _places(graph: Graph, route: Sequence[Node]) -> dict[Node, Point]:
    """Where its file puts them; or by springs; or if they are too many, round a circle."""
    if graph.positions is not None:
        return {
            node: (x, -y)
            for node, (x, y) in zip(graph.nodes, graph.positions.tolist(), strict=True)
        }
    if graph.size > MOST_SPRUNG:
        order = dict.fromkeys([*route, *graph.nodes])
        return {
            node: (sin(i * tau / len(order)), -cos(i * tau / len(order)))
            for i, node in enumerate(order)
        }
    import networkx as nx

    drawn: Any = nx.empty_graph(graph.size)
    drawn.add_edges_from(zip(graph.tails, graph.heads, strict=True))
    places = nx.spring_layout(drawn, seed=1, iterations=300, k=1.2 / graph.size**0.5)
    return {graph.at(i): (float(x), float(y)) for i, (x, y) in places.items()}


def draw_graph(
    graph: Graph,
    caption: Sequence[str],
    route: Sequence[Node],
    colours: dict[Node, str],
    notes: dict[Node, str] | None = None,
) -> Diagram:
    diagram, notation = Diagram(_places(graph, route), caption), Notation(graph)
    small = graph.size <= MOST_NAMED
    # Where every two nodes are joined, the edges would only hide the route.
    is_complete = len(graph.costs) >= max(MOST_NAMED // 2, graph.size * (graph.size - 1) // 2)
    for a, b, cost in () if is_complete else islice(graph.edges, MOST_EDGES):
        label = str(cost) if graph.weighted and len(graph.costs) <= MOST_NAMED else ""
        diagram.shapes += diagram.link(
            a, b, EDGE, 1.2 if small else 0.4, graph.directed and small, label
        )
    for a, b in dict.fromkeys(pairwise(route)):
        diagram.shapes += diagram.link(a, b, ROUTE, 3 if small else 1.5, small)
    for node in graph.nodes if graph.size <= MOST_EDGES else colours:
        name = notation.name(node) + (f": {notes[node]}" if notes and node in notes else "")
        is_end = colours.get(node) in (START, GOAL)
        diagram.shapes += diagram.node(
            node,
            colours.get(node, NODE),
            name if small or is_end else "",
            LEAST_END if is_end else 0,
        )
    return diagram


def draw_leaps(result: Result, caption: Sequence[str], notation: Notation) -> Diagram:
    """A long route on the endless board: a stretch for each leap, with how often it is made."""
    problem, leaps = result.problem, result.leaps or ()
    assert problem and not isinstance(problem, Tour)
    down, right = (sum(leap[axis] * leap[2] for leap in leaps) for axis in (0, 1))
    corners = [s for s in problem.starts if (s[0] + down, s[1] + right) in problem.finishes][:1]
    for r, c, times in leaps:
        corners.append((corners[-1][0] + r * times, corners[-1][1] + c * times))
    diagram = Diagram(
        {s: (s[1], s[0]) for s in (*corners, *problem.starts, *problem.finishes)}, caption
    )
    diagram.radius = 7
    for a, b in pairwise(corners):
        diagram.shapes += (
            diagram.link(a, b, ROUTE, 3, True) if diagram.points[a] != diagram.points[b] else []
        )
    for squares, colour in ((problem.finishes, GOAL), (problem.starts, START)):
        diagram.shapes += [
            s for square in squares for s in diagram.node(square, colour, notation.name(square))
        ]
    return diagram

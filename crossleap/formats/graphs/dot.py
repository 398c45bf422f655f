"""Graphviz's DOT, which pydot parses."""

import re
from collections.abc import Mapping
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

from crossleap.errors import InputError
from crossleap.formats.graphs.attributed import Edge, file_of
from crossleap.formats.graphs.columns import COST, MEASURE, NO_COSTS, matching
from crossleap.formats.graphs.found import GraphFile, as_nodes
from crossleap.formats.notes import AmbiguityError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import is_number

Statement = Mapping[str, Any]
"""As pydot holds a node, an edge or a graph."""
_WITHOUT_PORT = re.compile(r'"(?:[^"\\]|\\.)*"|[^:]+', re.DOTALL)
_LABELS = ("label", "xlabel")


class _Drawing:
    """The nodes and the edges of a graph, in the order of its statements."""

    def __init__(self, is_directed: bool) -> None:
        self.is_directed = is_directed
        self.nodes: dict[str, None] = {}
        self.edges: list[tuple[str, str, dict[str, str]]] = []

    def read(self, graph: Statement, usual: dict[str, str]) -> list[str]:
        """Read a graph or a part of one, whose edges have the `usual` attributes. Return its
        nodes."""
        kinds = (graph[kind].values() for kind in ("nodes", "edges", "subgraphs"))
        statements = [one for kind in kinds for several in kind for one in several]
        own: list[str] = []
        for statement in sorted(statements, key=lambda one: one["sequence"]):
            given = {
                name: _unquoted(value or "") for name, value in statement["attributes"].items()
            }
            if statement["type"] == "edge":
                tails, heads = (self._ends(end, usual) for end in statement["points"])
                self.edges += [(tail, head, usual | given) for tail in tails for head in heads]
                own += tails + heads
            elif statement["type"] != "node":
                own += self.read(statement, usual)
            elif statement["name"].lower() == "edge":
                usual = usual | given
            elif statement["name"].lower() not in ("node", "graph"):
                own += self._ends(statement["name"], usual)
        return list(dict.fromkeys(own))

    def _ends(self, end: str | Statement, usual: dict[str, str]) -> list[str]:
        if not isinstance(end, str):
            return self.read(end, usual)
        name = _unquoted(_WITHOUT_PORT.findall(end)[0])
        self.nodes[name] = None
        return [name]


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('\\"', '"') if is_quoted else text


def parse_dot(text: str, reading: Reading) -> GraphFile:
    import pydot

    with redirect_stdout(complaint := StringIO()):
        graphs = pydot.graph_from_dot_data(text)
    if not graphs or len(graphs) > 1:
        said = complaint.getvalue().strip().rpartition("\n")[2][:200]
        raise InputError(f"it is not valid DOT ({said})" if said else "it must hold just one graph")
    drawing = _Drawing(graphs[0].get_type() == "digraph")
    drawing.read(graphs[0].obj_dict, {})
    if not drawing.nodes:
        raise InputError("it holds no node")
    node = dict(zip(drawing.nodes, as_nodes(list(drawing.nodes)), strict=True))
    listed = _merged(drawing) if graphs[0].get_strict() else drawing.edges
    edges = []
    for tail, head, attributes in listed:
        arrows = attributes.get("dir", "forward" if drawing.is_directed else "none")
        ends = (head, tail) if arrows == "back" and not drawing.is_directed else (tail, head)
        if arrows == "back" and drawing.is_directed and reading.one_way is None:
            raise AmbiguityError(
                f"the arrow of {tail} -> {head} is drawn backward",
                choice("each edge leads as it is written", "--one-way"),
            )
        is_one_way = arrows in ("forward", "back")
        edges.append(Edge(node[ends[0]], node[ends[1]], is_one_way, _measures(attributes, reading)))
    _require_plain_labels(listed, reading)
    return file_of([(name, {}) for name in dict.fromkeys(node.values())], edges, reading)


def _merged(drawing: _Drawing) -> list[tuple[str, str, dict[str, str]]]:
    """In a strict graph, an edge that is stated again only gets more attributes."""
    merged: dict[object, tuple[str, str, dict[str, str]]] = {}
    for tail, head, attributes in drawing.edges:
        key = (tail, head) if drawing.is_directed else frozenset((tail, head))
        merged.setdefault(key, (tail, head, {}))[2].update(attributes)
    return list(merged.values())


def _measures(attributes: dict[str, str], reading: Reading) -> dict[str, str]:
    """Return those that could be a cost, and are not about the drawing."""
    names = list(attributes)
    kept = [names[place] for place in matching(names, f"{COST}|{MEASURE}")]
    return {
        name: attributes[name]
        for name in names
        if name in (*kept, reading.weight, *reading.limited)
    }


def _require_plain_labels(edges: list[tuple[str, str, dict[str, str]]], reading: Reading) -> None:
    """A label with a number may be the cost, unless it only repeats a weight."""
    if reading.weight or reading.wanted == "any route":
        return
    for name in _LABELS:
        for _, _, attributes in edges:
            words = attributes.get(name, "").split()
            if any(map(is_number, words)) and words != [attributes.get("weight")]:
                others = [choice("the weights are", "--weight", "weight")]
                raise AmbiguityError(
                    "its edges' labels could be their costs",
                    choice("they are", "--weight", name),
                    *(others if "weight" in attributes else [NO_COSTS]),
                )

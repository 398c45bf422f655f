"""Pajek's networks. networkx reads each section alone, as it would mix up arcs and edges."""

import re
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.graphs.attributed import Edge, file_of
from crossleap.formats.graphs.found import GraphFile, as_nodes
from crossleap.formats.options import Reading
from crossleap.limits import MAX_NODES
from crossleap.model import Node
from crossleap.model.ground import whole
from crossleap.text import integer


def parse_pajek(text: str, reading: Reading) -> GraphFile:
    nodes: dict[str, Node] = {}
    edges: list[Edge] = []
    for section in re.split(r"(?m)^[ \t]*\*", re.sub(r"(?m)^[ \t]*%.*", "", text))[1:]:
        opening, *lines = [line for line in section.split("\n") if line.strip()] or ["*"]
        kind, *words = opening.lower().split()
        if kind == "vertices" and not nodes:
            count = integer("".join(words[:1]), "the number of vertices")
            nodes = _nodes(whole(count, "the number of vertices", 1, MAX_NODES), lines, reading)
        elif kind.removesuffix("list") in ("arcs", "edges"):
            edges += _edges(kind, lines, nodes)
        elif kind != "network":
            raise InputError(f"its section {quote(f'*{kind}')} is not read; keep arcs and edges")
    return file_of([(node, {}) for node in nodes.values()], edges, reading)


def _parsed(lines: list[str]) -> Any:
    import networkx

    try:
        return networkx.parse_pajek(lines)
    except ValueError as error:
        raise InputError(f"it is not a valid Pajek file ({str(error)[:100]})") from None


def _nodes(count: int, lines: list[str], reading: Reading) -> dict[str, Node]:
    """Return the node of each number: its label, unless the question goes by the numbers."""
    numbers: dict[str, Node] = {str(number): number for number in range(1, count + 1)}
    labelled = [line for line in lines if len(line.split()) > 1]
    named = _parsed([f"*vertices {len(labelled)}", *labelled]).nodes(data="id")
    labels = {number: label for label, number in named}
    asked = set(reading.asked_nodes)
    asks_numbers = asked <= set(numbers) and not asked <= set(labels.values())
    if labels.keys() != numbers.keys() or asks_numbers:
        return numbers
    return dict(zip(labels, as_nodes(list(labels.values())), strict=True))


def _edges(kind: str, lines: list[str], nodes: dict[str, Node]) -> list[Edge]:
    if kind.endswith("list"):
        rows = map(str.split, lines)
        lines = [f"{row[0]} {other}" for row in rows for other in row[1:]]
    for words in map(str.split, lines):
        if len(words) < 2 or not nodes.keys() >= set(words[:2]):
            raise InputError(f"{quote(' '.join(words))} does not join two of its vertices")
        if words[2:] and re.fullmatch(r"[\d.]*,[\d.,]*", words[2]):
            raise InputError(f"the cost {quote(words[2])} needs a decimal point")
    arcs = _parsed(["*vertices 0", "*arcs", *lines]).edges(data="weight", default=1)
    is_one_way = kind.startswith("arcs")
    return [Edge(nodes[u], nodes[v], is_one_way, {"weight": cost}) for u, v, cost in arcs]

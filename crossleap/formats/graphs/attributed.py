"""Formats whose nodes and edges have named attributes: GraphML, GML and node-link JSON.

networkx's readers are not used, as they forget which end was the source, cut `5e-05` to 5, and
merge some repeated edges.
"""

import html
import re
from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple
from xml.etree import ElementTree

from crossleap.errors import InputError, quote, unknown
from crossleap.formats.graphs import columns
from crossleap.formats.graphs.adjacency import read_dict
from crossleap.formats.graphs.direction import require_two_way
from crossleap.formats.graphs.found import GraphFile, amounts_in, costs_in, graph_of
from crossleap.formats.graphs.table import SAMPLE
from crossleap.formats.options import Reading
from crossleap.formats.tables.lists import literal
from crossleap.formats.tables.numbers import Number, is_number
from crossleap.model import Node
from crossleap.model.ground import frozen

Attributes = Mapping[Any, Any]
_PLACES = (("x", "y"), ("lon", "lat"), ("Longitude", "Latitude"))
_GML_WORD = re.compile(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]"]+|"')


class Edge(NamedTuple):
    """An edge as its file states it."""

    source: Node
    target: Node
    is_one_way: bool
    attributes: Attributes


def parse_graphml(data: str | bytes, reading: Reading) -> GraphFile:
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"it is not valid GraphML ({error})") from None
    if len(graphs := root.findall("{*}graph")) != 1:
        raise InputError("it holds several graphs; keep one" if graphs else "it holds no graph")
    if root.findall(".//{*}node/{*}graph") or root.findall(".//{*}hyperedge"):
        raise InputError("it has a nested graph or a hyperedge; keep only plain nodes and edges")
    keys = root.findall("{*}key")
    names = {key.get("id"): key.get("attr.name", key.get("id")) for key in keys}

    def attributes(element: ElementTree.Element, kind: str) -> Attributes:
        own = [key for key in keys if key.get("for", "all") in (kind, "all")]
        defaults = {names[key.get("id")]: key.findtext("{*}default") for key in own}
        given = {
            names.get(x.get("key"), x.get("key")): x.text and x.text.strip()
            for x in element.findall("{*}data")
        }
        return {name: text for part in (defaults, given) for name, text in part.items() if text}

    usual = "true" if graphs[0].get("edgedefault") == "directed" else "false"
    nodes = [(node.get("id"), attributes(node, "node")) for node in graphs[0].findall("{*}node")]
    edges = [
        Edge(
            x.get("source"),
            x.get("target"),
            x.get("directed", usual) in ("true", "1"),
            attributes(x, "edge"),
        )
        for x in graphs[0].findall("{*}edge")
    ]
    return file_of(nodes, edges, reading)


def parse_gml(text: str, reading: Reading) -> GraphFile:
    graphs = [value for key, value in _gml_pairs(text) if key == "graph"]
    if len(graphs) != 1 or not isinstance(graphs[0], list):
        raise InputError("it is not valid GML, or holds several graphs")
    parts = [(key, dict(value)) for key, value in graphs[0] if isinstance(value, list)]
    nodes = [data for key, data in parts if key == "node"]
    labels = [data.get("label") for data in nodes]
    has_labels = all(isinstance(x, str | int) for x in labels) and len(set(labels)) == len(labels)
    names = {frozen(data.get("id")): data.get("label" if has_labels else "id") for data in nodes}
    edges = []
    for data in (data for key, data in parts if key == "edge"):
        source, target = (frozen(data.pop(end, None)) for end in ("source", "target"))
        ends = (names.get(end, f"id {end}") for end in (source, target))
        edges.append(Edge(next(ends), next(ends), ("directed", 1) in graphs[0], data))
    return file_of([(names[frozen(data.get("id"))], data) for data in nodes], edges, reading)


def _gml_pairs(text: str) -> list[tuple[str, Any]]:
    """Return GML's keys with their values. A value in brackets is such a list itself."""
    open_lists: list[list[tuple[str, Any]]] = [[]]
    words = (word for word in _GML_WORD.findall(text) if word[0] != "#")
    for key in words:
        if key == "]" and open_lists[1:]:
            open_lists.pop()
        elif not key.isidentifier() or (word := next(words, "]")) in ("]", '"'):
            raise InputError(f"it is not valid GML, at {quote(key)}")
        elif word == "[":
            open_lists[-1].append((key, inner := list[tuple[str, Any]]()))
            open_lists.append(inner)
        else:
            is_whole = re.fullmatch(r"[-+]?[0-9]{1,30}", word)
            open_lists[-1].append((key, int(word) if is_whole else html.unescape(word.strip('"'))))
    if open_lists[1:]:
        raise InputError("it is not valid GML, as a bracket is not closed; it may be cut short")
    return open_lists[0]


def parse_node_link(text: str, reading: Reading) -> GraphFile:
    value = literal(re.sub(r"\A\s*\w+\s*=", "", text).strip().rstrip(";"))
    if isinstance(value, dict) and "nodes" not in value:
        return read_dict(value, reading)
    try:
        nodes = [(frozen(data.get("id", n)), data) for n, data in enumerate(value["nodes"])]
        edges = [
            Edge(frozen(x.pop("source")), frozen(x.pop("target")), _is_one_way(x, value), x)
            for x in value["edges" if "edges" in value else "links"]
        ]
        found = file_of(nodes, edges, reading)
        is_declared = "directed" in value or any("directed" in edge.attributes for edge in edges)
        if reading.one_way is None and not is_declared:
            require_two_way(found.only(), None)
        return found
    except (KeyError, TypeError, AttributeError):
        raise InputError(
            "node-link JSON has nodes, each with an id, and edges or links, each with a source "
            "and a target"
        ) from None


def _is_one_way(edge: Attributes, graph: Attributes) -> bool:
    return str(edge.get("directed", graph.get("directed"))).lower() in ("true", "1")


def file_of(nodes: list[tuple[Node, Attributes]], edges: list[Edge], reading: Reading) -> GraphFile:
    index = {node: place for place, (node, _) in enumerate(nodes)}
    for stray in (end for edge in edges for end in edge[:2] if end not in index):
        raise InputError(f"an edge names {quote(stray)}, which is no id among its nodes")

    def place(edge: int) -> str:
        return f"the edge from {quote(edges[edge].source)} to {quote(edges[edge].target)}"

    costs = costs_of([edge.attributes for edge in edges], place, reading)
    tails, heads = (array("i", [index[edge[end]] for edge in edges]) for end in (0, 1))
    names = tuple(node for node, _ in nodes)
    resources = resources_of([edge.attributes for edge in edges], place, reading)
    one_way = [edge.is_one_way for edge in edges]
    graph = graph_of((names, tails, heads), costs, one_way, reading, resources)
    graph.positions = _positions([data for _, data in nodes])
    return GraphFile([graph])


def costs_of(
    attributes: Sequence[Attributes], place: Callable[[int], str], reading: Reading
) -> list[Number | None] | None:
    """Return each edge's cost, or None if all cost 1."""
    samples = {key: value for data in reversed(attributes) for key, value in data.items()}
    keys, names = list(samples), list(map(str, samples))
    if reading.weight and reading.weight.lower() not in ("none", *map(str.lower, names)):
        raise unknown("edge attribute", reading.weight, [*names, "none"])
    labels = columns.matching(names, r"(.*)id|key|label|name|directed")
    numeric = [n for n, key in enumerate(keys) if n not in labels and _has_numbers(attributes, key)]
    if (chosen := columns.cost_among(names, numeric, reading)) is None:
        return None
    return costs_in([_text(data.get(keys[chosen])) for data in attributes], place, reading)


def resources_of(
    attributes: Sequence[Attributes], place: Callable[[int], str], reading: Reading
) -> dict[str, list[Number]]:
    keys = list(dict.fromkeys(key for data in attributes for key in data))
    resources = {}
    for name, chosen in columns.resources_among(list(map(str, keys)), reading).items():
        cells = [_text(data.get(keys[chosen])) for data in attributes]
        resources[name] = amounts_in(cells, place, reading, name, ",")
    return resources


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()


def _has_numbers(attributes: Sequence[Attributes], key: object) -> bool:
    values = (str(data[key]).strip() for data in attributes if key in data)
    return any(map(is_number, islice(values, SAMPLE)))


def _positions(nodes: list[Attributes]) -> Any:
    import numpy as np

    for x, y in _PLACES:
        try:
            return np.array([(float(data[x]), float(data[y])) for data in nodes])
        except (KeyError, TypeError, ValueError):
            continue
    return None

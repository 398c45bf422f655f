"""Formats whose edges have named attributes, which networkx reads: GraphML, GML and node-link."""

import re
import warnings
from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from crossleap.errors import InputError, plural, quote, unknown
from crossleap.formats.graphs.adjacency import read_dict
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.notes import Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.lists import literal
from crossleap.formats.tables.numbers import is_number, read_costs
from crossleap.model import Graph
from crossleap.model.ground import frozen

COST_NAMES = ("weight", "cost")
MOST_OFFERED = 4
_PLACES = (("x", "y"), ("lon", "lat"), ("Longitude", "Latitude"))


def parse_attributed(text: str, reading: Reading) -> GraphFile:
    notes = Notes()
    if reading.graph_format == "graphml":
        g = _graphml(text.strip())
    elif reading.graph_format == "gml":
        g = _gml(text, notes)
    else:
        value = literal(re.sub(r"\A\s*\w+\s*=", "", text).strip().rstrip(";"))
        if not isinstance(value, dict):
            raise InputError("node-link JSON is an object with nodes, and edges or links")
        if "nodes" not in value:
            return read_dict(value, reading)
        g = _node_link(value, reading, notes)
    index = {node: place for place, node in enumerate(g)}
    edges, defaults = list(g.edges(data=True)), g.graph.get("edge_default", {})

    def place(edge: int) -> str:
        return f"the edge from {quote(edges[edge][0])} to {quote(edges[edge][1])}"

    costs = costs_of([defaults | data for _, _, data in edges], place, reading, notes)
    tails, heads = (array("i", [index[edge[end]] for edge in edges]) for end in (0, 1))
    graph = Graph.of_indexes(tuple(map(frozen, g)), tails, heads, costs, g.is_directed())
    graph.positions = _positions([data for _, data in g.nodes(data=True)])
    return GraphFile([graph], notes)


def costs_of(
    attributes: Sequence[Mapping[Any, Any]],
    place: Callable[[int], str],
    reading: Reading,
    notes: Notes,
) -> list[Any] | None:
    """Return each edge's cost, or None if all cost 1. Other attributes that could be costs are
    noted."""
    if reading.ignores_costs:
        return None
    samples = {name: value for data in reversed(attributes) for name, value in data.items()}
    wanted = [reading.weight.lower()] if reading.weight else COST_NAMES
    named = sorted(name for name in samples if str(name).lower() in wanted)
    weight = reading.weight if reading.weight in samples else next(iter(named), None)
    if reading.weight and weight is None:
        raise unknown("edge attribute", reading.weight, [*map(str, samples), "none"])
    if not reading.weight:
        _note_unused(samples, weight, notes)
    if weight is None:
        return None
    if missing := len([data for data in attributes if weight not in data]):
        notes.add(f"{quote(weight)} is missing on {plural(missing, 'edge')}, where the cost is 1")
    cells = [str(data.get(weight, 1)).strip() for data in attributes]
    return read_costs(cells, place, reading.decimal_mark or "point", notes)


def _note_unused(samples: Mapping[Any, Any], weight: str | None, notes: Notes) -> None:
    numeric = [
        str(n) for n, value in samples.items() if n not in (weight, "id") and is_number(str(value))
    ]
    if numeric:
        numeric.sort(key=lambda name: not re.search("(?i)len|dist|time|cost|weight|value", name))
        offered = numeric[:MOST_OFFERED]
        kept = f"costs come from {quote(weight)}" if weight else "every edge costs 1"
        notes.add(
            f"{kept}, and the edges' {', '.join(map(quote, numeric))} "
            f"{'is' if len(numeric) == 1 else 'are'} not used",
            *(choice("that is the cost", "--weight", name) for name in offered),
        )


def _by_networkx(read: Callable[[Any], Any], what: str) -> Any:
    import networkx

    try:
        with warnings.catch_warnings(action="ignore"):
            return read(networkx)
    except Exception as error:  # its readers raise whatever their parsers do
        raise InputError(f"it is not valid {what} ({str(error)[:200]})") from None


def _graphml(text: str) -> Any:
    g = _by_networkx(lambda nx: nx.parse_graphml(text), "GraphML")
    root = ElementTree.fromstring(text)
    graphs = root.findall(".//{*}graph")
    has_all = len(root.findall(".//{*}edge")) == g.number_of_edges()
    if len(graphs) > 1 and not (has_all and len(root.findall(".//{*}node")) == len(g)):
        if len(root.findall("{*}graph")) > 1:
            raise InputError("it holds several graphs; keep one")
        raise InputError(
            f"it has a nested graph, {quote(graphs[1].get('id', ''))}, inside a node; move that "
            "graph's nodes and edges to the top level"
        )
    if not has_all:
        raise InputError("two edges between the same nodes have the same id; give each its own")
    return g


def _gml(text: str, notes: Notes) -> Any:
    # networkx takes only ASCII, and repeated edges only if it is told to expect them.
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    if not re.search(r"\bmultigraph\s+1", text):
        text = re.sub(r"(?m)^\s*graph\s*\[|\bmultigraph\s+0", _as_multigraph, text)
    g = _by_networkx(lambda nx: nx.parse_gml(text, label="id"), "GML")
    labels = {node: label for node, label in g.nodes(data="label") if isinstance(label, str | int)}
    if len(set(labels.values())) == len(g):
        return _by_networkx(lambda nx: nx.relabel_nodes(g, labels), "GML")
    if labels:
        notes.add("some labels are missing or repeated, so the nodes go by their ids")
    return g


def _as_multigraph(match: re.Match[str]) -> str:
    return f"{match[0]} multigraph 1 " if match[0].endswith("[") else ""


def _node_link(value: dict[str, Any], reading: Reading, notes: Notes) -> Any:
    key = "edges" if "edges" in value else "links"
    if "directed" not in value and not reading.one_way:
        notes.add(
            "it does not say whether it is directed, and edges are read as leading both ways",
            choice("each leads only from its source", "--one-way"),
        )
    told = {"multigraph": True, "directed": bool(value.get("directed")) or reading.one_way}
    g = _by_networkx(lambda nx: nx.node_link_graph(value | told, edges=key), "node-link JSON")
    if len(g) > len(value["nodes"]):
        stray = list(g)[len(value["nodes"])]
        raise InputError(f"an edge names {quote(stray)}, which is no id among its nodes")
    return g


def _positions(nodes: list[Mapping[str, Any]]) -> Any:
    for x, y in _PLACES:
        try:
            return [(float(data[x]), float(data[y])) for data in nodes]
        except (KeyError, TypeError, ValueError):
            continue
    return None

"""Graph files: which format a file has, and the reader for each."""

import re
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from crossleap.errors import InputError
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.options import AS_IT_LOOKS, Reading
from crossleap.formats.tables.workbooks import read_table_bytes
from crossleap.model import Graph
from crossleap.text import PathLike, decode, suffix_of

FORMATS = (
    *("edges", "counted", "matrix", "adjacency", "points", "dimacs", "hcp", "tsp"),
    *("mtx", "graphml", "gml", "node-link", "graph6", "dot", "pajek", "geojson"),
    *("tsptw", "sop", "rcsp"),
)
SUFFIXES = {
    **dict.fromkeys((".col", ".gr", ".dimacs", ".clq"), "dimacs"),
    **dict.fromkeys((".g6", ".s6", ".graph6"), "graph6"),
    **dict.fromkeys((".tsp", ".atsp"), "tsp"),
    ".sop": "sop",
    ".tw": "tsptw",
    **dict.fromkeys((".adj", ".adjlist"), "adjacency"),
    **dict.fromkeys((".edge", ".edges", ".edgelist"), ""),
    **dict.fromkeys((".dot", ".gv"), "dot"),
    **dict.fromkeys((".geojson", ".geojsonl"), "geojson"),
    ".hcp": "hcp",
    ".mtx": "mtx",
    ".graphml": "graphml",
    ".gml": "gml",
}
"""The endings that mark a graph file, with its format if that follows."""

_ONLY_FOR = {
    "columns": ("", "edges", "counted", "points", "geojson"),
    "metric": ("", "points", "geojson"),
    "window_columns": ("", "points", "geojson"),
    "no_edge": ("", "matrix", "mtx"),
    "one_way": ("", *(form for form in FORMATS if form not in ("points", "geojson", "graph6"))),
}
"""The formats that each flag is for. The empty one is any table."""
_HEAD = 4000
_NOT_READ = {
    r"(>>digraph6<<)?&[?-~]+\s*$": "digraph6",
    r"(?s)<.*<gexf\b": "GEXF",
    r"LEDA\.GRAPH": "LEDA's format",
    r"(?i)<(NUMBER OF|FIRST THRU)": "TNTP",
}
_OPENINGS = {
    r"(?si)(\s|(//|#)[^\n]*+|/\*.*?\*/)*+(strict\s+)?(di)?graph\b[^\n\[]*\s*\{": "dot",
    r"(?is)(%[^\n]*\n\s*)*\*(vertices|network)\b": "pajek",
    r'(?s)\x1e?[\[{].*"type"\s*:\s*"(Feature|FeatureCollection|MultiPoint)"': "geojson",
    r"<[?!]|<(\w+:)?graphml": "graphml",
    r"(?i)%+MatrixMarket": "mtx",
    r"(?i)(NAME|TYPE|COMMENT|DIMENSION)\s*:": "tsp",
    r"(?is)((#|creator\b|version\b)[^\n]*\n\s*)*graph\s*\[": "gml",
    r"(\w+\s*=\s*)?\{\s*([\"'}]|-?\d+\s*:)": "node-link",
    r"(?s)(.*\n)?[ \t]*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+": "dimacs",
}

_READERS = {
    "hcp": ("tsplib", "parse_tsplib"),
    "tsp": ("tsplib", "parse_tsplib"),
    "sop": ("tsplib", "parse_tsplib"),
    "tsptw": ("limited", "parse_tsptw"),
    "rcsp": ("limited", "parse_rcsp"),
    "dimacs": ("dimacs", "parse_dimacs"),
    "mtx": ("matrix_market", "parse_matrix_market"),
    "graph6": ("graph6", "parse_graph6"),
    "graphml": ("attributed", "parse_graphml"),
    "gml": ("attributed", "parse_gml"),
    "node-link": ("attributed", "parse_node_link"),
    "dot": ("dot", "parse_dot"),
    "pajek": ("pajek", "parse_pajek"),
    "geojson": ("geojson", "parse_geojson"),
}
"""The module and the function that read each format. Any other is a table."""

__all__ = ["FORMATS", "SUFFIXES", "GraphFile", "load_graphs", "parse_graphs"]


def load_graphs(path: PathLike, reading: Reading = AS_IT_LOOKS) -> GraphFile:
    return parse_graphs(*read_table_bytes(path, reading), suffix_of(path))


def parse_graphs(data: str | bytes, reading: Reading = AS_IT_LOOKS, suffix: str = "") -> GraphFile:
    """Return the graphs in a file. Unless `reading` gives the format, its suffix or text tells."""
    form = _named_or_seen(data, reading, suffix)
    for flag, forms in _ONLY_FOR.items():
        if getattr(reading, flag) and form not in forms:
            raise InputError(f"--{flag.replace('_', '-')} means nothing for {form}; leave it out")
    # XML names its own encoding.
    text: Any = data if isinstance(data, str) or form == "graphml" else decode(data)
    if not form:
        from crossleap.formats.graphs.limited import format_of

        form = format_of(text)
    reading = replace(reading, graph_format=form or None)
    if reading.skips_missing_costs and reading.wanted == "any route":  # they decide the edges
        reading = replace(reading, wanted="best route")
    found = _reader(form)(text, reading)
    if reading.one_way is not None or reading.ignores_costs:
        found.graphs = (_as_told(graph, reading) for graph in found.graphs)
    return found


def _named_or_seen(data: str | bytes, reading: Reading, suffix: str) -> str:
    head = data[:_HEAD] if isinstance(data, str) else decode(data[:_HEAD], lenient=True)
    form = reading.graph_format or SUFFIXES.get(suffix) or _format_of(head.lstrip())
    if not form and suffix == ".json" and "{" in head and not head.lstrip().startswith("["):
        form = "node-link"
    if form == "adjacency" and head.lstrip().startswith("{"):
        form = "node-link"
    return form


def _format_of(head: str) -> str:
    """Return a format's name, or nothing for a table, whose shape will tell more."""
    from crossleap.formats.graphs.graph6 import is_graph6

    for pattern, name in _NOT_READ.items():
        if re.match(pattern, head.partition("\n")[0] if name == "digraph6" else head):
            raise InputError(
                f"it is {name}, which crossleap does not read; save it as GraphML or an edge list"
            )
    sniffed = (form for pattern, form in _OPENINGS.items() if re.match(pattern, head))
    return "graph6" if is_graph6(head) else next(sniffed, "")


def _reader(form: str) -> Callable[[str, Reading], GraphFile]:
    """Each is imported only when it is needed, as some need heavy libraries."""
    module, function = _READERS.get(form, ("tabular", "parse_table"))
    readers = import_module(f"{__name__}.{module}")
    reader: Callable[[str, Reading], GraphFile] = getattr(readers, function)
    return reader


def _as_told(graph: Graph, reading: Reading) -> Graph:
    changed = graph if reading.one_way is None else graph.but(directed=reading.one_way)
    return changed.without_costs() if reading.ignores_costs else changed

"""Graph files: which format a file has, and the reader for each."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from crossleap.errors import InputError
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.options import AS_IT_LOOKS, Reading
from crossleap.model import Graph
from crossleap.text import PathLike, decode, read_text_bytes, suffix_of

FORMATS = (
    *("edges", "counted", "matrix", "adjacency", "points", "dimacs", "hcp", "tsp"),
    *("mtx", "graphml", "gml", "node-link", "graph6"),
)
SUFFIXES = {
    **dict.fromkeys((".col", ".gr", ".dimacs", ".clq"), "dimacs"),
    **dict.fromkeys((".g6", ".s6", ".graph6"), "graph6"),
    **dict.fromkeys((".tsp", ".atsp"), "tsp"),
    **dict.fromkeys((".adj", ".adjlist"), "adjacency"),
    **dict.fromkeys((".edge", ".edges", ".edgelist"), ""),
    ".hcp": "hcp",
    ".mtx": "mtx",
    ".graphml": "graphml",
    ".gml": "gml",
}
"""The endings that mark a graph file, with its format if that follows."""

_ONLY_FOR = {
    "columns": ("", "edges", "counted", "points"),
    "metric": ("", "points"),
    "no_edge": ("", "matrix", "mtx"),
    "one_way": ("", *(form for form in FORMATS if form not in ("points", "graph6"))),
}
"""The formats that each flag is for. The empty one is any table."""
_HEAD = 4000
_NOT_READ = {
    r"(?s)(\s|//[^\n]*|/\*.*?\*/)*(strict\s+)?(di)?graph\b[^\n\[]*\s*\{": "Graphviz's DOT",
    r"(>>digraph6<<)?&[?-~]+\s*$": "digraph6",
    r"(?is)(%[^\n]*\n\s*)*\*(vertices|network)\b": "Pajek's format",
    r"(?s)<.*<gexf\b": "GEXF",
    r"LEDA\.GRAPH": "LEDA's format",
    r"(?i)<(NUMBER OF|FIRST THRU)": "TNTP",
}
_OPENINGS = {
    r"<[?!]|<(\w+:)?graphml": "graphml",
    r"(?i)%+MatrixMarket": "mtx",
    r"(?i)(NAME|TYPE|COMMENT|DIMENSION)\s*:": "tsp",
    r"(?is)((#|creator\b|version\b)[^\n]*\n\s*)*graph\s*\[": "gml",
    r"(\w+\s*=\s*)?\{\s*([\"'}]|-?\d+\s*:)": "node-link",
    r"(?s)(.*\n)?[ \t]*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+": "dimacs",
}

__all__ = ["FORMATS", "SUFFIXES", "GraphFile", "load_graphs", "parse_graphs"]


def load_graphs(path: PathLike, reading: Reading = AS_IT_LOOKS) -> GraphFile:
    return parse_graphs(read_text_bytes(path), reading, suffix_of(path))


def parse_graphs(data: str | bytes, reading: Reading = AS_IT_LOOKS, suffix: str = "") -> GraphFile:
    """Return the graphs in a file. Unless `reading` gives the format, its suffix or text tells."""
    head = data[:_HEAD] if isinstance(data, str) else decode(data[:_HEAD], lenient=True)
    form = reading.graph_format or SUFFIXES.get(suffix) or _format_of(head.lstrip())
    if not form and suffix == ".json" and "{" in head and not head.lstrip().startswith("["):
        form = "node-link"
    if form == "adjacency" and head.lstrip().startswith("{"):
        form = "node-link"
    for flag, forms in _ONLY_FOR.items():
        if getattr(reading, flag) and form not in forms:
            raise InputError(f"--{flag.replace('_', '-')} means nothing for {form}; leave it out")
    reading = replace(reading, graph_format=form or None)
    # XML names its own encoding.
    text: Any = data if isinstance(data, str) or form == "graphml" else decode(data)
    found = _reader(form)(text, reading)
    if reading.one_way is not None or reading.ignores_costs:
        found.graphs = (_as_told(graph, reading) for graph in found.graphs)
    return found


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
    match form:
        case "hcp" | "tsp":
            from crossleap.formats.graphs.tsplib import parse_tsplib as reader
        case "dimacs":
            from crossleap.formats.graphs.dimacs import parse_dimacs as reader
        case "mtx":
            from crossleap.formats.graphs.matrix_market import parse_matrix_market as reader
        case "graph6":
            from crossleap.formats.graphs.graph6 import parse_graph6 as reader
        case "graphml" | "gml" | "node-link":
            from crossleap.formats.graphs import attributed

            readers = {"graphml": attributed.parse_graphml, "gml": attributed.parse_gml}
            return readers.get(form, attributed.parse_node_link)
        case _:
            from crossleap.formats.graphs.tabular import parse_table as reader
    return reader


def _as_told(graph: Graph, reading: Reading) -> Graph:
    changed = graph if reading.one_way is None else graph.but(directed=reading.one_way)
    return changed.without_costs() if reading.ignores_costs else changed

"""Graph files: which format a file has, and the reader for each."""

import re
from collections.abc import Callable
from dataclasses import replace

from crossleap.errors import InputError
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.options import AS_IT_LOOKS, Reading
from crossleap.model import Graph
from crossleap.text import PathLike, read_text, suffix_of

FORMATS = (
    *("edges", "counted", "matrix", "adjacency", "dimacs", "hcp", "tsp"),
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

_HEAD = 4000
_NOT_READ = {
    r"(?s)(\s|//[^\n]*|/\*.*?\*/)*(strict\s+)?(di)?graph\b[^\n\[]*\s*\{": "Graphviz's DOT",
    r"(>>digraph6<<)?&[?-~]+\s*$": "digraph6",
    r"(?is)(%[^\n]*\n\s*)*\*(vertices|network)\b": "Pajek's format",
    r"(?s)<.*<gexf\b": "GEXF",
    r"LEDA\.GRAPH": "LEDA's format",
}
_OPENINGS = {
    r"<": "graphml",
    r"(?i)%+MatrixMarket": "mtx",
    r"(?i)(NAME|TYPE|COMMENT|DIMENSION)\s*:": "tsp",
    r"(?is)((#|creator\b|version\b)[^\n]*\n\s*)*graph\s*\[": "gml",
    r"(\w+\s*=\s*)?\{": "node-link",
    r"(?s)(.*\n)?[ \t]*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+": "dimacs",
}

__all__ = ["FORMATS", "SUFFIXES", "GraphFile", "load_graphs", "parse_graphs"]


def load_graphs(path: PathLike, reading: Reading = AS_IT_LOOKS) -> GraphFile:
    return parse_graphs(read_text(path), reading, suffix_of(path))


def parse_graphs(text: str, reading: Reading = AS_IT_LOOKS, suffix: str = "") -> GraphFile:
    """Return the graphs in a text. Unless `reading` gives the format, the text or suffix tells."""
    form = reading.graph_format or _format_of(text[:_HEAD].lstrip(), suffix)
    if reading.columns and form not in ("", "edges", "counted"):
        raise InputError(f"--columns is for a table of edges, and this is {form}; leave it out")
    found = _reader(form)(text, replace(reading, graph_format=form or None))
    if reading.one_way or reading.ignores_costs:
        found.graphs = (_as_told(graph, reading) for graph in found.graphs)
    return found


def _format_of(head: str, suffix: str) -> str:
    """Return a format's name, or nothing for a table, whose shape will tell more."""
    for pattern, name in _NOT_READ.items():
        if re.match(pattern, head.partition("\n")[0] if name == "digraph6" else head):
            raise InputError(
                f"it is {name}, which crossleap does not read; save it as GraphML or an edge list"
            )
    for pattern, form in _OPENINGS.items():
        if re.match(pattern, head):
            return form
    from crossleap.formats.graphs.graph6 import is_graph6

    return "graph6" if is_graph6(head) else SUFFIXES.get(suffix, "")


def _reader(form: str) -> Callable[[str, Reading], GraphFile]:
    """Each is imported only when it is needed, as some need heavy libraries."""
    match form:
        case "hcp" | "tsp":
            from crossleap.formats.graphs.tsplib import parse_tsplib as reader
        case "dimacs":
            from crossleap.formats.graphs.dimacs import parse_dimacs as reader
        case "mtx":
            from crossleap.formats.graphs.matrices import parse_matrix_market as reader
        case "graph6":
            from crossleap.formats.graphs.graph6 import parse_graph6 as reader
        case "graphml" | "gml" | "node-link":
            from crossleap.formats.graphs.attributed import parse_attributed as reader
        case _:
            from crossleap.formats.graphs.tabular import parse_table as reader
    return reader


def _as_told(graph: Graph, reading: Reading) -> Graph:
    changed = graph.but(directed=graph.directed or reading.one_way)
    return changed.without_costs() if reading.ignores_costs else changed

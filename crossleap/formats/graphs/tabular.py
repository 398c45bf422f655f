"""Which kind of table a graph file is. Each kind says whether the rows fit it, and none is the
fallback."""

from collections import Counter
from contextlib import suppress

from crossleap.errors import InputError
from crossleap.formats.graphs import adjacency, edge_lists, matrices, point_lists
from crossleap.formats.graphs.columns import has_known_names
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.graphs.table import (
    Fit,
    NeedsEveryLineError,
    Table,
    UnevenRowsError,
    read_table,
)
from crossleap.formats.notes import AmbiguityError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.tokenizer import as_declared
from crossleap.model import Graph

KINDS = {
    "adjacency": (adjacency, "each line lists a node's neighbours"),
    "matrix": (matrices, "it is a matrix"),
    "edges": (edge_lists, "each line is an edge"),
    "points": (point_lists, "each line is a place"),
}
"""The first whose own marks the table has is the one."""


def parse_table(text: str, reading: Reading) -> GraphFile:
    reading = as_declared(text, reading)
    if reading.graph_format in (None, "edges", "counted"):
        with suppress(NeedsEveryLineError):
            return _parse_mended(read_table(text, reading, at_once=True), reading)
    return _parse_mended(read_table(text, reading, at_once=False), reading)


def _parse_mended(table: Table, reading: Reading) -> GraphFile:
    try:
        return _parse(table, reading)
    except UnevenRowsError:
        if table.more is not None:
            raise NeedsEveryLineError from None
        mended = table.without_stray_separators()
        with suppress(UnevenRowsError):
            if mended and (reading.graph_format or _kind_of(mended, reading)) == "edges":
                return _parse(mended, reading)
        raise


def _parse(table: Table, reading: Reading) -> GraphFile:
    if not table.rows:
        raise InputError("it holds no edge; write two nodes a line, and perhaps a cost")
    if table.height == 1 and reading.header is not False and has_known_names(table.rows[0].cells):
        raise AmbiguityError(
            "it has a heading and no rows", choice("that is an edge", "--no-header")
        )
    form = "edges" if reading.graph_format == "counted" else reading.graph_format
    kind = form or _kind_of(table, reading)
    found: GraphFile = KINDS[kind][0].read(table, reading)
    is_stated = form or reading.columns or has_known_names(table.rows[0].cells)
    is_in_doubt = kind in ("edges", "adjacency") and not is_stated
    if is_in_doubt and reading.wanted == "cheapest tour" and _is_no_network(found.only()):
        raise AmbiguityError(
            "its rows do not join up as edges, and places need a column for each coordinate",
            choice(KINDS[kind][1], "--graph-format", kind),
        )
    return found


def _is_no_network(graph: Graph) -> bool:
    """Rows that each describe one place, if taken for edges, give little but dead ends."""
    fewest_pieces = graph.size - len(graph.tails)
    could_be_roads = fewest_pieces < 1 or (fewest_pieces == 1 and graph.weighted)
    if could_be_roads or not isinstance(graph.nodes[0], str):
        return False
    degrees = Counter([*graph.tails, *graph.heads])
    dead_ends = [node for node, degree in degrees.items() if degree == 1]
    return len(dead_ends) > max(2, graph.size / 2)


def _kind_of(table: Table, reading: Reading) -> str:
    if reading.metric or reading.window_columns:
        return "points"
    if reading.no_edge:
        return "matrix"
    fitting, objections = [], []
    for name, (kind, _) in KINDS.items():
        try:
            fit = kind.fit(table, reading)
        except InputError as objection:
            if isinstance(objection, AmbiguityError) and name == "matrix":
                raise
            objections.append(objection)
            fit = Fit.YES if isinstance(objection, AmbiguityError) and name == "edges" else Fit.NO
        if fit is Fit.DECLARED:
            return name
        if fit is Fit.YES:
            fitting.append(name)
    if len(fitting) > 1:
        choices = [choice(KINDS[name][1], "--graph-format", name) for name in fitting]
        if fitting[-1] == "points":
            choices[-1:] = point_lists.METRICS
        raise AmbiguityError(f"it could be read as {' or '.join(fitting)}", *choices)
    if not fitting and objections:
        raise objections[0]
    if not fitting:
        raise InputError(
            "its rows are no list of edges, no matrix and no list of places; say what they are "
            "with --graph-format, and with --columns which columns matter"
        )
    return fitting[0]

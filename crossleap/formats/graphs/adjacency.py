"""Adjacency lists: a node and then its neighbours, each perhaps with a cost."""

import re
from collections.abc import Mapping
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.graphs.found import DIRECTIONS, GraphFile, costs_in, named_ends
from crossleap.formats.graphs.table import SAMPLE, Fit, Table
from crossleap.formats.notes import AmbiguityError
from crossleap.formats.options import Reading
from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line
from crossleap.model import Graph

OPENING = re.compile(r"\s*([^\s:,;]+(?: [^\s:,;]+)*?)\s*(?::(?=\s|$)|->|→)(.*)")
"""A line that sets its node apart from the neighbours."""
_BRACKETED = re.compile(r"\(\s*([^(),]+?)\s*,\s*([^()]+?)\s*\)|([^\s(),;]+)\s*\(([^()]+)\)")
_WITH_COST = re.compile(r"([^,:=]+)[,:=]([-+0-9.eE]+)")

Entry = tuple[str, str, str | None, str]
"""A node, a neighbour, the cost if there is one, and where that stands."""


def fit(table: Table, reading: Reading) -> Fit:
    """Without a colon after each node, the rows fit if each edge stands at both of its ends."""
    texts = [table.texts.get(row.line, "") for row in table.rows[:SAMPLE]]
    openings = map(OPENING.fullmatch, texts)
    if all(opening and ":" in opening[0] and "{" not in opening[1] for opening in openings):
        return Fit.DECLARED
    if table.more is not None or len(set(table.column(0))) < table.height:
        return Fit.NO
    if _lists_costs(table):
        return Fit.DECLARED
    if table.width < 3:
        return Fit.NO
    arcs = {(row.cells[0], other) for row in table.rows for other in row.cells[1:] if other}
    return Fit.YES if arcs and all(u != v and (v, u) in arcs for u, v in arcs) else Fit.NO


def _lists_costs(table: Table) -> bool:
    """Return whether rows of several lengths each have a node, and then other rows' nodes, each
    joined to a cost."""
    nodes = set(table.column(0))
    pairs = (_WITH_COST.fullmatch(cell) for row in table.rows for cell in row.cells[1:] if cell)
    is_ragged = len({len(list(filter(None, row.cells))) for row in table.rows}) > 1
    return is_ragged and all(pair and pair[1] in nodes for pair in pairs)


def read(table: Table, reading: Reading) -> GraphFile:
    nodes, entries = [], list[Entry]()
    for line, cells in table.rows:
        text = re.sub(r"\s#(\s.*)?$", "", table.texts.get(line) or " ".join(cells))
        node, neighbours = _read_line(text, reading.separator)
        nodes.append(node)
        entries += [(node, other, cost, f"line {line}") for other, cost in neighbours]
    return _graph(nodes, entries, reading)


def _read_line(text: str, separator: str | None) -> tuple[str, list[tuple[str, str | None]]]:
    opening = OPENING.fullmatch(text)
    rest = re.sub(r"[\[\]{}]", " ", opening[2]) if opening else text
    if opening and _BRACKETED.search(rest) and not _BRACKETED.sub("", rest).strip(" \t,;"):
        return opening[1], [(a or c, b or d) for a, b, c, d in _BRACKETED.findall(rest)]
    if separator is None:
        # Between words that spaces part, a comma joins a neighbour to its cost.
        commas_join = len(rest.split()) > 1 and not re.search(r",\s", rest)
        separator = separator_of([Line(1, rest)], ";" if commas_join else ";,")
    words = [
        cell for row in tokenizer.split([Line(1, rest)], separator) for cell in row.cells if cell
    ]
    node = opening[1] if opening else words.pop(0)
    pairs = (_WITH_COST.fullmatch(word) or (word, word, None) for word in words)
    return node, [(str(pair[1]), pair[2]) for pair in pairs]


def read_dict(value: Mapping[Any, Any], reading: Reading) -> GraphFile:
    """Return the graph of a dict from each node to a list of neighbours, or a dict of their
    costs."""
    entries: list[Entry] = []
    for node, neighbours in value.items():
        place = f"the node {quote(node)}"
        if not isinstance(neighbours, dict | list | tuple | set):
            raise InputError(f"{place} needs a list of its neighbours, not {quote(neighbours)}")
        for item in neighbours.items() if isinstance(neighbours, dict) else neighbours:
            other, cost = (
                item if isinstance(item, list | tuple) and len(item) == 2 else (item, None)
            )
            if isinstance(cost, dict):
                cost = cost.get(reading.weight or "weight", cost or None)
            entries.append((str(node), str(other), None if cost is None else str(cost), place))
    return _graph(list(map(str, value)), entries, reading)


def _graph(nodes: list[str], entries: list[Entry], reading: Reading) -> GraphFile:
    if not nodes:
        raise InputError("it holds no node; write a node and its neighbours on each line")
    cells = [cost or "" for _, _, cost, _ in entries]
    costs = costs_in(cells, lambda i: entries[i][3], reading) if any(cells) else None
    arcs = [(u, v, costs[edge] if costs else 1) for edge, (u, v, _, _) in enumerate(entries)]
    arcs = [arc for arc in arcs if arc[2] is not None]
    listed = set(arcs)
    if not reading.one_way and all((v, u, cost) in listed for u, v, cost in arcs):
        arcs = [(u, v, cost) for u, v, cost in arcs if u <= v]
    elif reading.one_way is None:
        raise AmbiguityError("some edges are listed at one end only", *DIRECTIONS)
    ends = named_ends([arc[0] for arc in arcs], [arc[1] for arc in arcs], nodes)
    return GraphFile([Graph.of_indexes(*ends, [arc[2] for arc in arcs], bool(reading.one_way))])

"""Adjacency lists: a node and then its neighbours, each perhaps with a cost."""

import re
from collections.abc import Mapping
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.graphs.found import GraphFile, named_ends
from crossleap.formats.notes import Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.numbers import read_costs
from crossleap.formats.tables.tokenizer import Line
from crossleap.model import Graph

OPENING = re.compile(r"\s*([^\s:,;]+(?: [^\s:,;]+)*?)\s*(?::(?=\s|$)|->|→)(.*)")
"""A line that sets its node apart from the neighbours."""
_BRACKETED = re.compile(r"\(\s*([^(),]+?)\s*,\s*([^()]+?)\s*\)|([^\s(),;]+)\s*\(([^()]+)\)")
_WITH_COST = re.compile(r"([^,:=]+)[,:=]([-+0-9.eE]+)")

Entry = tuple[str, str, str | None, str]
"""A node, a neighbour, the cost if there is one, and where that stands."""


def read_lists(lines: list[Line], reading: Reading, notes: Notes) -> GraphFile:
    nodes, entries = [], list[Entry]()
    for line in lines:
        node, neighbours = _read_line(line.text, reading.separator)
        nodes.append(node)
        entries += [(node, other, cost, f"line {line.number}") for other, cost in neighbours]
    return _graph(nodes, entries, reading, notes)


def _read_line(text: str, separator: str | None) -> tuple[str, list[tuple[str, str | None]]]:
    opening = OPENING.fullmatch(text)
    rest = re.sub(r"[\[\]{}]", " ", opening[2]) if opening else text
    if opening and _BRACKETED.search(rest) and not _BRACKETED.sub("", rest).strip(" \t,;"):
        return opening[1], [(a or c, b or d) for a, b, c, d in _BRACKETED.findall(rest)]
    if separator is None:
        # Between words that spaces part, a comma joins a neighbour to its cost.
        commas_join = len(rest.split()) > 1 and not re.search(r",\s", rest)
        separator = tokenizer.separator_of([Line(1, rest)], ";" if commas_join else ";,")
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
    return _graph(list(map(str, value)), entries, reading, Notes())


def _graph(nodes: list[str], entries: list[Entry], reading: Reading, notes: Notes) -> GraphFile:
    if not nodes:
        raise InputError("it holds no node; write a node and its neighbours on each line")
    costs: Any = [1] * len(entries)
    if not reading.ignores_costs and any(cost is not None for _, _, cost, _ in entries):
        cells = [cost or "" for _, _, cost, _ in entries]
        costs = read_costs(cells, lambda i: entries[i][3], reading.decimal_mark, notes)
    arcs = [(u, v, cost) for (u, v, _, _), cost in zip(entries, costs, strict=True)]
    listed, directed = set(arcs), reading.one_way
    if not directed and all((v, u, cost) in listed for u, v, cost in arcs):
        arcs = [(u, v, cost) for u, v, cost in arcs if u <= v]
    elif not directed:
        notes.add(
            "some edges are listed at one end only, and are read as leading both ways",
            choice("each leads only from its line's node", "--one-way"),
        )
    ends = named_ends([arc[0] for arc in arcs], [arc[1] for arc in arcs], nodes)
    return GraphFile([Graph.of_indexes(*ends, [arc[2] for arc in arcs], directed)], notes)

"""Tables with an edge in each row, perhaps after the numbers of nodes and edges."""

import unicodedata
from array import array
from collections.abc import Sequence
from typing import Any

from crossleap.errors import InputError, at, plural, quote
from crossleap.formats.graphs.attributed import costs_of
from crossleap.formats.graphs.columns import Columns, columns_of, heading_of
from crossleap.formats.graphs.found import (
    Ends,
    GraphFile,
    as_whole_number,
    named_ends,
    numbered_ends,
)
from crossleap.formats.graphs.table import Table
from crossleap.formats.notes import Notes, QuestionError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.lists import literal
from crossleap.formats.tables.numbers import read_costs
from crossleap.formats.tables.tokenizer import Row
from crossleap.limits import MAX_NODES
from crossleap.model import Graph, Node
from crossleap.model.ground import whole


def read_edges(table: Table, reading: Reading, notes: Notes) -> GraphFile:
    attributes = _take_attributes(table)
    count, table = _node_count(table, reading, notes)
    heading = None
    if table.rows and count is None:
        heading, table = heading_of(table, reading, notes)
    if not table.rows:
        if count is None:
            raise InputError("it holds no edge; write two nodes a line, and perhaps a cost")
        return GraphFile([Graph(count, [], reading.one_way)], notes)
    like = heading or table.rows[0]
    table.require_width(len(like.cells), like.line)
    columns = columns_of(heading, table, Reading() if attributes else reading, notes)
    ends = _ends(table, columns)
    _note_twins(ends[0], notes)
    if attributes:
        costs = costs_of(attributes, lambda i: f"line {table.rows[i].line}", reading, notes)
    else:
        costs = _costs(table, columns.cost, reading, notes)
    if count is not None:
        ends = _among_all_nodes(ends, count, reading, notes)
    return GraphFile([Graph.of_indexes(*ends, costs, reading.one_way)], notes)


def _note_twins(nodes: Sequence[Node], notes: Notes) -> None:
    """Names that differ only in letter case or a final stop may be one node, typed in two ways."""
    spellings: dict[str, str] = {}
    for name in nodes if isinstance(nodes[0], str) else ():
        plain = unicodedata.normalize("NFKC", name).casefold().strip(" .")
        if (first := spellings.setdefault(plain, name)) != name:
            notes.add(f"{quote(first)} and {quote(name)} are read as two different nodes")
            return


def _take_attributes(table: Table) -> list[dict[Any, Any]]:
    """Cut off the dict that networkx writes after each edge, and return those dicts."""
    if not table.lines or not all(line.text.rstrip().endswith("}") for line in table.lines):
        return []
    attributes = []
    for place, (line, row) in enumerate(zip(table.lines, table.rows, strict=False)):
        with at(f"line {line.number}"):
            value = literal(line.text[line.text.find("{") :])
            if not isinstance(value, dict) or not "".join(row.cells[2:]).startswith("{"):
                raise InputError("expected two nodes and a dict of attributes")
        attributes.append(value)
        table.rows[place] = Row(row.line, row.cells[:2])
    return attributes


def _opening_counts(table: Table) -> tuple[list[int], Table]:
    """Return the numbers of the first line or two, if they are all whole, and what follows."""
    on_two_lines = [len(row.cells) for row in table.rows[:2]] == [1, 1]
    lines = 2 if on_two_lines else 1
    cells = [cell for row in table.rows[:lines] for cell in row.cells]
    counts = [number for number in map(as_whole_number, cells) if number is not None]
    if len(counts) < len(cells):
        counts = []
    elif len(counts) == 3 and counts[0] == counts[1]:  # as a matrix's size is given
        counts = counts[1:]
    return counts, table.after(lines)


def _node_count(table: Table, reading: Reading, notes: Notes) -> tuple[int | None, Table]:
    """Return the number of nodes, if the first line or two give it, and the rest of the table."""
    form, first = reading.graph_format, table.rows[0]
    if form == "edges" or reading.header is not None or reading.columns:
        return None, table
    counts, rest = _opening_counts(table)
    is_like_an_edge = not rest.rows or len(first.cells) == len(rest.rows[0].cells)
    if len(counts) == 1 and rest.rows:
        notes.add(f"line {first.line} is read as the number of nodes")
        return whole(counts[0], "the number of nodes", 1, MAX_NODES), rest
    is_pair = len(counts) == 2
    if is_pair and counts[1] == rest.height and _are_numbered_up_to(rest, counts[0]):
        if form != "counted" and is_like_an_edge and rest.rows:
            raise QuestionError(
                f"line {first.line} could be an edge, or the numbers of nodes and edges",
                choice("it is an edge", "--graph-format", "edges"),
                choice("it is those numbers", "--graph-format", "counted"),
            )
        return whole(counts[0], "the number of nodes", 1, MAX_NODES), rest
    if form == "counted" or (is_pair and not is_like_an_edge):
        raise InputError(
            f"line {first.line}: expected the numbers of nodes and of edges, and "
            f"{plural(rest.height, 'edge')} follow; the file may be cut short"
        )
    if len(counts) > 2:
        _note_possible_counts(first.line, counts, rest, notes)
    return None, table


def _note_possible_counts(line: int, counts: list[int], rest: Table, notes: Notes) -> None:
    """A contest's first line may have a start or a number of queries after the two counts."""
    if counts[1] == rest.height and _are_numbered_up_to(rest, counts[0]):
        notes.add(
            f"line {line} is read as an edge, though it could begin with the numbers of nodes "
            "and edges",
            choice("it is no edge", "--header"),
        )


def _are_numbered_up_to(table: Table, count: int) -> bool:
    numbers = (as_whole_number(cell) for row in table.rows for cell in row.cells[:2])
    return all(number is not None and 0 <= number <= count for number in numbers)


def _among_all_nodes(ends: Ends, count: int, reading: Reading, notes: Notes) -> Ends:
    """Return the same edges in a graph of `count` nodes, of which some may have no edge."""
    used, tails, heads = ends
    base = reading.base
    if base is None:
        base = 0 if used[0] == 0 else 1
        if used[-1] != count:
            other = choice(f"they count from {1 - base}", "--base", str(1 - base))
            notes.add(f"the nodes count from {base}", *([other] if base else []))
    nodes = range(base, base + count)
    if stray := [node for node in (used[0], used[-1]) if node not in nodes]:
        raise InputError(
            f"it has the node {quote(stray[0])}, and says that they are {base} to {nodes[-1]}"
        )
    if len(used) == count:
        return nodes, tails, heads
    places = [node - base for node in used]
    return nodes, *(array("i", map(places.__getitem__, column)) for column in (tails, heads))  # type: ignore[return-value]


def _ends(table: Table, columns: Columns) -> Ends:
    tails, heads = ([row.cells[place] for row in table.rows] for place in columns[:2])
    for names in (tails, heads):
        if "" in names:
            raise InputError(f"line {table.rows[names.index('')].line}: a node's name is missing")
    if table.more is None:
        return named_ends(tails, heads)
    import numpy as np

    more = table.more[:, list(columns[:2])]
    numbers = [list(map(as_whole_number, names)) for names in (tails, heads)]
    if any(n is None or abs(n) >= 2**62 for n in (*numbers[0], *numbers[1])) or (more % 1).any():
        texts = [[f"{x:.17g}" for x in column] for column in more.T.tolist()]
        return named_ends(tails + texts[0], heads + texts[1])
    return numbered_ends(*np.concatenate([numbers, more.T.astype(np.int64)], axis=1))


def _costs(table: Table, place: int | None, reading: Reading, notes: Notes) -> Any:
    if place is None:
        return None
    cells = [row.cells[place] for row in table.rows]
    costs = read_costs(cells, lambda i: f"line {table.rows[i].line}", reading.decimal_mark, notes)
    if table.more is None:
        return costs
    import numpy as np

    is_whole = all(type(cost) is int and abs(cost) < 2**62 for cost in costs)
    return np.r_[np.array(costs, np.int64 if is_whole else float), table.more[:, place]]

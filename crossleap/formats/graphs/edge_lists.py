"""Tables with an edge in each row, perhaps after the numbers of nodes and edges."""

import re
from array import array
from contextlib import suppress
from dataclasses import replace
from typing import Any

from crossleap.arrays import Numbers
from crossleap.errors import InputError, at, plural, quote
from crossleap.formats.graphs import columns, found
from crossleap.formats.graphs.attributed import costs_of, resources_of
from crossleap.formats.graphs.direction import require_two_way
from crossleap.formats.graphs.found import Ends, GraphFile, as_whole_number
from crossleap.formats.graphs.table import SAMPLE, Fit, NeedsEveryLineError, Table, UnevenRowsError
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.lists import literal
from crossleap.formats.tables.numbers import Number, is_number, settled_mark
from crossleap.formats.tables.tokenizer import Row
from crossleap.limits import MAX_NODES
from crossleap.model import Graph
from crossleap.model.ground import whole

_SAYS_DIRECTED = re.compile(r"(?i)(?<!un)directed\b|\basym\b")
_SAYS_UNDIRECTED = re.compile(r"(?i)\bundirected\b|\bsym\b")
_ONE_WAY_WORDS = {
    r"type|direction": {"directed": True, "undirected": False, "mutual": False},
    r"(is )?(one ?way|directed)": {"true": True, "yes": True, "1": True}
    | dict.fromkeys(("false", "no", "0", ""), False),
}
"""For the names of a column that says which edges are one-way, what each of its words means."""
_AMOUNT = re.compile(r"\W{0,3}[-\d.,]*\d\W?[^\W\d]{0,7}")


def fit(table: Table, reading: Reading) -> Fit:
    counts, rest = _opening_counts(table)
    if _attributes(table) or counts[1:2] == [rest.height]:
        return Fit.YES
    if len(table.rows[0].cells) == 1 and counts and rest.rows:
        table = rest
    if table.height == 1 and table.width > 3:
        return Fit.NO
    heading, body = columns.heading_of(table, reading, Notes())
    if heading and columns.names_the_ends(heading):
        return Fit.DECLARED
    if not body.rows or (heading and columns.named_axes(heading)):
        return Fit.YES if not body.rows or columns.matching(heading or (), columns.COST) else Fit.NO
    if not (ends := columns.ends_of(heading, body, reading)):
        return Fit.NO
    return Fit.YES if _could_be_ends(body, ends) else Fit.NO


def _could_be_ends(body: Table, ends: tuple[int, int]) -> bool:
    tails, heads = (body.column(place) for place in ends)
    names, loops = {*tails, *heads}, len(list(filter(None, map(str.__eq__, tails, heads))))
    is_unrelated = body.width > 3 and len(names) == 2 * len(tails) > 4
    if is_unrelated and body.more is not None:
        raise NeedsEveryLineError
    if is_unrelated or loops > max(2, len(tails) / 2):  # it describes one thing in each row
        return False
    return len(names) <= body.height + 1 or not any(map(_is_a_decimal, names))


def _is_a_decimal(name: str) -> bool:
    if name.startswith("0"):
        return bool(re.fullmatch(r"0[.,]\d*[1-9].*", name))
    return is_number(name) and as_whole_number(name) is None


def read(table: Table, reading: Reading) -> GraphFile:
    notes, attributes = Notes(), _attributes(table)
    if attributes:
        table = replace(table, rows=[Row(row.line, row.cells[:2]) for row in table.rows])
    count, table = _node_count(table, reading)
    heading = None
    if table.rows:
        told = reading if count is None and not attributes else replace(reading, header=False)
        heading, table = columns.heading_of(table, told, notes)
    if not table.rows:
        if count is None:
            raise InputError("it holds no edge; write two nodes a line, and perhaps a cost")
        return GraphFile([Graph(count, [], bool(reading.one_way))], notes)
    if not (places := columns.ends_of(heading, table, reading)):
        raise InputError(f"{table.place(0)}: an edge needs two nodes; name them with --columns")
    if max(places) > table.last_sure_column:
        raise UnevenRowsError
    ends, one_way = _ends(table, places), _one_way(heading, table, reading)
    if attributes:
        costs = costs_of(attributes, table.place, reading)
        resources = resources_of(attributes, table.place, reading)
    else:
        costs = _costs(table, _cost_column(heading, table, places, reading), reading)
        resources = _resources(heading, table, reading)
    if count is not None:
        ends = _among_all_nodes(ends, count, reading, notes)
    graph = found.graph_of(ends, costs, one_way, reading, resources)
    if reading.one_way is None and not one_way:
        require_two_way(graph, (heading[places[0]], heading[places[1]]) if heading else None)
    return GraphFile([graph], notes)


def _resources(
    heading: list[str] | None, table: Table, reading: Reading
) -> dict[str, list[Number]]:
    places = columns.resources_among(heading or columns.numbered(table.width), reading)
    return {
        name: found.amounts_in(
            table.whole_column(place), table.place, reading, name, table.separator
        )
        for name, place in places.items()
    }


def _attributes(table: Table) -> list[dict[Any, Any]]:
    """Return the dict that networkx writes after each edge, if every row has one."""
    if not all("".join(row.cells[2:3]).startswith("{") for row in table.rows) or not table.texts:
        return []
    attributes = []
    for line, text in ((row.line, table.texts[row.line]) for row in table.rows):
        with at(f"line {line}"):
            plain = re.sub(r"\bnp\.\w+\(([^()]*)\)", r"\1", text[text.find("{") :])
            if not isinstance(value := literal(plain), dict):
                raise InputError("expected two nodes and a dict of attributes")
        attributes.append(value)
    return attributes


def _opening_counts(table: Table) -> tuple[list[int], Table]:
    """Return the numbers of the first line or two, if they are all whole, and what follows."""
    lines = 2 if [len(row.cells) for row in table.rows[:2]] == [1, 1] else 1
    cells = [word for row in table.rows[:lines] for word in " ".join(row.cells).split()]
    counts = [number for number in map(as_whole_number, cells) if number is not None]
    if len(counts) < len(cells):
        counts = []
    elif len(counts) == 3 and counts[0] == counts[1] and counts[2] == table.height - 1:
        counts = counts[1:]  # as a matrix's size is given
    return counts, table.after(lines)


def _node_count(table: Table, reading: Reading) -> tuple[int | None, Table]:
    """Return the number of nodes, if the first line or two give it, and the rest of the table."""
    form, first = reading.graph_format, table.rows[0]
    counts, rest = _opening_counts(table)
    if form == "edges" or reading.header is not None or reading.columns:
        return None, rest if len(counts) == 1 and rest.rows else table
    is_like_an_edge = not rest.rows or len(first.cells) == len(rest.rows[0].cells)
    has_both = counts[1:2] == [rest.height] and _are_numbered_up_to(rest, counts[0])
    if has_both and is_like_an_edge and rest.rows and form != "counted":
        raise AmbiguityError(
            f"line {first.line} could be an edge, or the numbers of nodes and edges",
            choice("it is an edge", "--graph-format", "edges"),
            choice("it is those numbers", "--graph-format", "counted"),
        )
    counts_edges = counts == [rest.height] != [len({*rest.column(0), *rest.column(1)})]
    if counts_edges and form != "counted" and rest.rows:
        _require_named_nodes(rest, counts[0], first)
        return None, rest
    if has_both or (len(counts) == 1 and rest.rows):
        _require_room_for_the_nodes(rest, counts[0], first)
        return whole(counts[0], "the number of nodes", 1, MAX_NODES), rest
    if form == "counted" or (len(counts) == 2 and not is_like_an_edge):
        raise InputError(
            f"line {first.line}: expected the numbers of nodes and of edges, and "
            f"{plural(rest.height, 'edge')} follow; the file may be cut short"
        )
    return None, table


def _require_room_for_the_nodes(rest: Table, count: int, first: Row) -> None:
    if len(first.cells) == 1 and len({*rest.column(0), *rest.column(1)}) > count:
        raise AmbiguityError(
            f"line {first.line} has the number {count}, and the edges have more nodes than that",
            choice("that line is no part of the graph", "--graph-format", "edges"),
        )


def _require_named_nodes(rest: Table, count: int, first: Row) -> None:
    """Ask what a line counts that has the number of edges, if the nodes could be as many."""
    if rest.more is not None:
        raise NeedsEveryLineError
    if _are_numbered_up_to(rest, count):
        raise AmbiguityError(
            f"line {first.line} could be the number of nodes or of edges",
            choice("it counts the nodes", "--graph-format", "counted"),
            choice("it counts the edges", "--graph-format", "edges"),
        )


def _are_numbered_up_to(table: Table, count: int) -> bool:
    numbers = (as_whole_number(cell) for row in table.rows for cell in row.cells[:2])
    if table.more is not None and not table.has_more_numbers:
        raise NeedsEveryLineError
    rest = () if table.more is None else (table.more[:, :2].min(), table.more[:, :2].max())
    return all(number is not None and 0 <= number <= count for number in (*numbers, *rest))


def _among_all_nodes(ends: Ends, count: int, reading: Reading, notes: Notes) -> Ends:
    """Return the same edges in a graph of `count` nodes, of which some may have no edge."""
    used, tails, heads = ends
    if len(used) == count and isinstance(used[0], str):
        return ends
    base = reading.base
    if base is None:
        base = 0 if used[0] == 0 else 1
        if used[-1] != count:
            other = choice(f"they count from {1 - base}", "--base", str(1 - base))
            notes.add(f"the nodes count from {base}", *([other] if base else []))
    nodes = range(base, base + count)
    for stray in (node for node in (used[0], used[-1]) if node not in nodes):
        raise InputError(
            f"it has the node {quote(stray)}, and says that they are {base} to {nodes[-1]}"
        )
    if len(used) == count:
        return nodes, tails, heads
    place = [node - base for node in used].__getitem__
    return nodes, array("i", map(place, tails)), array("i", map(place, heads))


def _ends(table: Table, places: tuple[int, int]) -> Ends:
    tails, heads = map(table.column if table.has_more_numbers else table.whole_column, places)
    for names in (names for names in (tails, heads) if "" in names):
        if table.more is not None:  # the whole row may be empty
            raise NeedsEveryLineError
        raise InputError(f"{table.place(names.index(''))}: a node's name is missing")
    if not table.has_more_numbers:
        return found.named_ends(tails, heads)
    import numpy as np

    more = table.more[:, list(places)]
    numbers = [list(map(as_whole_number, names)) for names in (tails, heads)]
    is_fractional = more.dtype.kind == "f" and (more != more.round()).any()
    if is_fractional or any(n is None or abs(n) >= 2**62 for n in (*numbers[0], *numbers[1])):
        raise NeedsEveryLineError
    return found.numbered_ends(*np.concatenate([numbers, more.T.astype(np.int64)], axis=1))


def _one_way(heading: list[str] | None, table: Table, reading: Reading) -> list[bool]:
    """Return whether each edge is one-way, if a column says."""
    if reading.one_way is not None:
        return []
    meanings = [(1, {"->": True, "→": True, "--": False, "<->": False})] + [
        (place, words)
        for name, words in _ONE_WAY_WORDS.items()
        for place in columns.matching(heading or (), name)
    ]
    for place, words in meanings:
        if all(cell.lower() in words for cell in table.column(place, SAMPLE)):
            return [words.get(cell.lower(), True) for cell in table.whole_column(place)]
    for line in (line for line in table.comments if _SAYS_DIRECTED.search(line.text)):
        raise AmbiguityError(f"line {line.number} calls the edges directed", *found.DIRECTIONS)
    return [False] if any(_SAYS_UNDIRECTED.search(line.text) for line in table.comments) else []


def _cost_column(
    heading: list[str] | None, table: Table, ends: tuple[int, int], reading: Reading
) -> int | None:
    """A third column with no name is the cost, and so is the only one named as a measure."""
    names = heading or columns.numbered(table.width)
    not_costs = (
        columns.matching(names, "|".join([columns.INDEX, ".* id", *_ONE_WAY_WORDS]))
        if heading
        else []
    )
    is_unnamed = not heading or all(name.isdigit() for name in heading if name)
    amounts = [
        place
        for place in range(table.width)
        if place not in (*ends, *not_costs) and _holds_amounts(table, place, ends, is_unnamed)
    ]
    measures = [place for place in columns.matching(names, columns.MEASURE) if place not in ends]
    likely = (
        amounts if is_unnamed else [place for place in measures if place in amounts] or measures
    )
    likely = _unless_limited(likely, amounts, names, reading)
    if len(likely) == 1 and not reading.weight and not columns.matching(names, columns.COST):
        return likely[0]
    free = ["" if place in ends and not reading.weight else x for place, x in enumerate(names)]
    return columns.cost_among(free, amounts, reading)


def _unless_limited(
    likely: list[int], amounts: list[int], names: list[str], reading: Reading
) -> list[int]:
    """A column that is limited is the cost only if no other could be."""
    limited = set(columns.resources_among(names, reading).values())
    return likely if limited >= set(amounts) else [x for x in likely if x not in limited]


def _holds_amounts(table: Table, place: int, ends: tuple[int, int], is_unnamed: bool) -> bool:
    cells = table.column(place, SAMPLE)
    if place < min(ends) and columns.counts_rows(cells):
        return False
    if not is_unnamed and table.more is None and set(table.column(place)) == {"0"}:
        return False
    return table.is_numeric(place) or all(map(_AMOUNT.fullmatch, cells))


def _costs(table: Table, place: int | None, reading: Reading) -> Any:
    if place is None:
        return None
    cells = table.column(place)
    if table.more is None:
        return found.costs_in(cells, table.place, reading, table.separator)
    if table.has_more_numbers:
        return _many_costs(table, cells, table.more[:, place], reading)
    every = table.whole_column(place)
    more = tokenizer.numbers_in("\n".join(every[len(cells) :]), ",")
    if more is not None and more.shape == (len(table.more), 1):
        with suppress(NeedsEveryLineError):
            return _many_costs(table, cells, more[:, 0], reading)
    return found.costs_in(every, table.place, reading, table.separator)


def _many_costs(table: Table, cells: list[str], more: Numbers, reading: Reading) -> Numbers:
    """Return the costs in the first cells, and after them those that were read at once."""
    import numpy as np

    has_a_point = reading.decimal_mark == "point" or (
        not reading.decimal_mark and settled_mark(cells) == "."
    )
    is_whole = more.dtype.kind == "i" and all(map(str.isdigit, cells))
    if "" in cells or not (
        has_a_point or is_whole
    ):  # the other rows may have a say about the decimal mark
        raise NeedsEveryLineError
    first = found.costs_in(cells, table.place, reading, table.separator)
    kind = np.int64 if is_whole and len(max(cells, key=len)) < 19 else float
    return np.concatenate([np.array(first, kind), more])

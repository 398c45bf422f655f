"""Tables with a place in each row, of which every two are joined by their distance."""

import re
from collections import Counter
from dataclasses import replace

from crossleap.errors import InputError, quote
from crossleap.formats.graphs import columns
from crossleap.formats.graphs.found import GraphFile, as_nodes, as_whole_number
from crossleap.formats.graphs.table import Fit, Table
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import Number, is_number, read_numbers
from crossleap.formats.tables.tokenizer import Row
from crossleap.model import Graph
from crossleap.model.decimals import exact_arithmetic
from crossleap.model.resources import TIME
from crossleap.model.units import as_typed, exact_cost

FEWEST_PLACES = 3
_NAME = r"(.* )?(name|label)|city|town|place|stop|station|location|site|capital|address"
_ID = r"(.* )?(id|no|nr|number|code)|node|point|customer"
_DEMANDS = (
    r"(.* )?(ready|due|demands?|capacity|service|deadline|earliest|latest|window|tw)( .*)?"
    r"|(ready|due|service)(time|date)|(open|close|start|end)(s|ing)? time|opens|closes"
)
_OPENS, _CLOSES = r".*(ready|earliest|open|start|early).*", r".*(due|latest|clos|end|deadline).*"
_STAYS = r".*(service|stay).*"
_PAIR = re.compile(r"[(\[]? *(-?\d+(?:\.\d+)?)(?: *, *| +)(-?\d+(?:\.\d+)?) *[)\]]?")
_LIKE_A_PAIR = re.compile(r"\d\W+\d")
_LAST_TWO_WORDS = re.compile(r"(?i)([a-z]+)[\W_]+([a-z]+)\W*$")
AS_POINTS = ("--graph-format", "points")
METRICS = (
    choice("they are x and y", *AS_POINTS, "--metric", "euclidean"),
    choice("they are latitude and longitude", *AS_POINTS, "--metric", "great-circle"),
)


def _body(
    table: Table, reading: Reading, notes: Notes
) -> tuple[list[str] | None, Table, int | None]:
    """Return the heading, the rows, and where a column of pairs was parted in two. The first line
    may give the number of rows."""
    is_counted = list(table.rows[0].cells) == [str(table.height - 1)] and table.height > 1
    table = table.after(1) if is_counted else table
    title = 0 if reading.header is False else columns.title_rows(table)
    if (pairs := _column_of_pairs(table.after(title), reading)) is not None:
        table = table.without_title(title, notes)
        table = replace(table, rows=[_with_two_cells(row, pairs) for row in table.rows])
    return *columns.heading_of(table, reading, notes), pairs


def _column_of_pairs(table: Table, reading: Reading) -> int | None:
    """Return the only column whose cells hold both coordinates, such as `48.1, 11.6`."""
    below = table.after(1)
    if reading.columns or not below.rows:
        return None
    places = [place for place, cell in enumerate(below.rows[0].cells) if _PAIR.fullmatch(cell)]
    if len(places) != 1 or below.is_numeric(places[0]):
        return None
    first, *rest = table.column(places[0])
    could_be_a_heading = not _LIKE_A_PAIR.search(first)
    cells = rest if could_be_a_heading else [first, *rest]
    return places[0] if all(map(_PAIR.fullmatch, cells)) else None


def _with_two_cells(row: Row, place: int) -> Row:
    """Part a pair, or the heading above the pairs, which may name both coordinates."""
    if place >= len(row.cells):
        return row
    cell = row.cells[place]
    parts = _PAIR.fullmatch(cell) or _LAST_TWO_WORDS.search(cell)
    two = parts.groups() if parts else (cell, cell)
    return Row(row.line, [*row.cells[:place], *two, *row.cells[place + 1 :]])


def fit(table: Table, reading: Reading) -> Fit:
    heading, body, pairs = _body(table, reading, Notes())
    if heading and columns.named_axes(heading):
        return Fit.YES if columns.matching(heading, columns.COST) else Fit.DECLARED
    if pairs is not None:
        return Fit.YES
    if heading and columns.matching(heading, f"{columns.COST}|{columns.MEASURE}"):
        return Fit.NO
    if body.more is not None or body.height < FEWEST_PLACES or body.width not in (2, 3):
        return Fit.NO
    has_numbers = all(is_number(cell) for row in body.rows for cell in row.cells[-2:])
    has_names = body.width == 2 or len(set(body.column(0))) == body.height
    if not (has_numbers and has_names):
        return Fit.NO
    return Fit.NO if _are_plainly_edges(body, reading) else Fit.YES


def _are_plainly_edges(table: Table, reading: Reading) -> bool:
    """The ends of edges recur or run without many gaps, and coordinates do neither."""
    ends = [*table.column(0), *table.column(1)]
    numbers = [number for number in map(as_whole_number, set(ends)) if number is not None]
    if len(numbers) < len(set(ends)):
        return False
    if reading.wanted == "cheapest tour":  # of so few edges, only a ring or a chain is a tour
        is_a_chain = max(Counter(ends).values()) <= 2 and len(numbers) <= table.height + 1
        return is_a_chain and table.width == 3
    return len(numbers) <= table.height + 1 or max(numbers) - min(numbers) < 2 * len(numbers)


def read(table: Table, reading: Reading) -> GraphFile:
    notes = Notes()
    heading, table, pairs = _body(table, reading, notes)
    if not table.rows:
        raise InputError("it holds no place; write the coordinates of one on each line")
    if reading.one_way:
        raise InputError("--one-way means nothing for places; leave it out")
    metric, axes = _axes(heading, table, pairs, reading)
    _require_no_demands(heading or [], axes, reading)
    points = _numbers(table, axes, reading, "a coordinate")
    is_in_degrees = all(abs(point[0]) <= 90 and abs(point[1]) <= 180 for point in points)
    if not (metric or reading.graph_format) and is_in_degrees:
        raise AmbiguityError(
            "its rows are places, with two kinds of coordinates in range", *METRICS
        )
    names = _names(heading, table, axes)
    if names is None and reading.base is None:
        notes.add("the places count from 0", choice("they count from 1", "--base", "1"))
    first = reading.base or 0
    nodes = range(first, first + len(points)) if names is None else as_nodes(names)
    found = GraphFile([Graph.from_points(points, metric or "euclidean", nodes)], notes)
    return _with_windows(found, heading, table, reading) if reading.window_columns else found


def _with_windows(
    found: GraphFile, heading: list[str] | None, table: Table, reading: Reading
) -> GraphFile:
    """The first place is the start. A stay at a place adds to the time of each move from there."""
    names, graph = heading or columns.numbered(table.width), found.only()
    places = [columns.place_of(wanted, names) for wanted in reading.window_columns or ()]
    rows = _numbers(table, places, reading, "a time")
    windows = [(node, *row[:2]) for node, row in zip(graph.nodes, rows, strict=True)]
    if places[2:]:
        graph = _with_stays(graph, [row[2] for row in rows])
    return GraphFile(
        [graph], found.notes, asked={"tour": {"start": graph.nodes[0], "windows": windows}}
    )


def _with_stays(graph: Graph, stays: list[Number]) -> Graph:
    edges = [*graph.edges, *((v, u, cost) for u, v, cost in graph.edges)]
    with exact_arithmetic():
        times = [
            exact_cost(as_typed(cost) + as_typed(stays[graph.index(u)])) for u, _, cost in edges
        ]
    timed = Graph(graph.nodes, edges, directed=True, resources={TIME: times})
    timed.positions = graph.positions
    return timed


def _numbers(table: Table, places: list[int], reading: Reading, what: str) -> list[list[Number]]:
    """Return each row's numbers in some columns. They have no thousands, so 38.720 is sure."""
    cells, width = [row.cells[place] for row in table.rows for place in places], len(places)
    has_commas = all("." not in cell for cell in cells) and any("," in cell for cell in cells)
    mark = reading.decimal_mark or ("comma" if has_commas else "point")
    numbers = read_numbers(cells, lambda i: table.place(i // width), mark, what=what)
    return [numbers[at : at + width] for at in range(0, len(numbers), width)]


def _require_no_demands(heading: list[str], axes: list[int], reading: Reading) -> None:
    """Ask before a tour is found that would ignore some columns of its places."""
    demands = [heading[place] for place in columns.matching(heading, _DEMANDS)]
    unused = [name for name in demands if name not in (reading.window_columns or ())]
    if not unused or reading.columns or reading.wanted == "best route":
        return
    only_these = ("--columns", ",".join(heading[axis] for axis in axes))
    choices = [choice("they play no part", *only_these)]
    found = [columns.matching(heading, pattern) for pattern in (_OPENS, _CLOSES, _STAYS)]
    if all(found[:2]) and not reading.window_columns:
        named = ",".join(heading[places[0]] for places in found if places)
        choices.insert(0, choice("only those limit it", *only_these, "--window-columns", named))
    raise AmbiguityError(f"its {' and '.join(map(quote, unused))} may limit the route", *choices)


def _axes(
    heading: list[str] | None, table: Table, pairs: int | None, reading: Reading
) -> tuple[str | None, list[int]]:
    """Return the metric, if anything says, and the columns of the coordinates in its order."""
    names = heading or columns.numbered(table.width)
    given = [columns.place_of(wanted, names) for wanted in reading.columns or ()]
    if given:
        names = [name if place in given else "" for place, name in enumerate(names)]
    named = columns.named_axes(names)
    if not named:
        return reading.metric, given or _unnamed_axes(table, pairs)
    metric, places = _only_named_axes(names, named, reading)
    if metric == "euclidean" and reading.metric == "great-circle":
        x, y = places[:2]
        places = given or [y, x]  # y is the latitude
    return reading.metric or metric, places


def _only_named_axes(
    names: list[str], named: dict[str, list[list[int]]], reading: Reading
) -> tuple[str, list[int]]:
    """Return the metric and the columns that the heading names. If it names several, ask."""
    if len(named) > 1 and reading.metric:
        metric = "great-circle" if reading.metric == "great-circle" else "euclidean"
        named = {metric: named[metric]}
    options = [[axis[at] for axis in axes[:2]] for axes in named.values() for at in (0, -1)]
    options += [[axis[0] for axis in axes] for axes in named.values() if not reading.columns]
    offered = list(dict.fromkeys(",".join(names[place] for place in x) for x in options))
    if len(offered) > 1:
        choices = (choice("those are they", "--columns", option) for option in offered)
        raise AmbiguityError("several columns could hold the coordinates", *choices)
    ((metric, axes),) = named.items()
    return metric, [axis[0] for axis in axes]


def _unnamed_axes(table: Table, pairs: int | None) -> list[int]:
    """Return the two halves of the pairs, or the only two columns of numbers beside an id."""
    if pairs is not None:
        return [pairs, pairs + 1]
    numeric = [place for place in range(table.width) if table.is_numeric(place)]
    if len(numeric) == 2 or numeric == [0, 1, 2] == list(range(table.width)):
        return numeric[-2:]
    raise InputError("it is not plain which columns are the coordinates; add --columns X,Y")


def _names(heading: list[str] | None, table: Table, axes: list[int]) -> list[str] | None:
    """Return the first column that names each place apart: a name, an id, or any other words."""
    others = [place for place in range(table.width) if place not in axes]
    likely = [
        *columns.matching(heading or (), _NAME),
        *columns.matching(heading or (), _ID),
        *(place for place in others if not table.is_numeric(place)),
        *others[: 1 if 0 in others and (not heading or not heading[0]) else 0],
    ]
    for cells in (table.column(place) for place in likely if place in others):
        if all(cells) and len(set(as_nodes(cells))) == len(cells):
            return cells
    return None

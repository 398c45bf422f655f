"""Published formats that bring their own limits: tours with time windows, and OR-Library's paths
with resources (Beasley and Christofides, 1989)."""

from array import array
from collections.abc import Iterator
from itertools import islice

from crossleap.errors import InputError, plural, quote
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import Number, number
from crossleap.limits import MAX_LIMITED_NODES, MAX_LIMITS, MAX_SCHEDULED_NODES
from crossleap.model import Graph
from crossleap.model.ground import whole
from crossleap.text import filled_lines


def _rows(text: str) -> Iterator[list[str]]:
    return (line.split() for _, line in filled_lines(text) if not line.startswith("#"))


def format_of(text: str) -> str:
    """Return `tsptw` or `rcsp` if the text has just the shape of one, or else nothing."""
    first, second = [*islice(_rows(text), 2), [], []][:2]
    if not all(word.isdecimal() and len(word) < 9 for word in first):
        return ""
    if len(first) == 1 and len(second) == (size := int(first[0])) <= MAX_SCHEDULED_NODES:
        widths = [len(row) for row in islice(_rows(text), 1, 2 * size + 2)]
        return "tsptw" if widths == [size] * size + [2] * size and size > 2 else ""
    if len(first) == 3 and second == ["0"] * min(int(first[2]), MAX_LIMITS):
        return "rcsp" if len(text.split()) == _words_of_rcsp(*map(int, first)) else ""
    return ""


def _words_of_rcsp(nodes: int, arcs: int, resources: int) -> int:
    return 3 + (2 + nodes) * resources + arcs * (3 + resources)


def _numbers(text: str) -> list[Number]:
    numbers = []
    for word in (word for row in _rows(text) for word in row):
        if (value := number(word)) is None:
            raise InputError(f"{quote(word)} is no number")
        numbers.append(value)
    return numbers + [0] * (3 - len(numbers))


def _require_count(numbers: list[Number], due: int) -> None:
    if len(numbers) != due:
        raise InputError(f"it has {plural(len(numbers), 'number')}, and its sizes call for {due}")


def parse_tsptw(text: str, reading: Reading) -> GraphFile:
    """The size, a matrix of times, and each node's window. Node 0 is the depot."""
    numbers = _numbers(text)
    size = whole(numbers[0], "the number of nodes", 1, MAX_SCHEDULED_NODES)
    _require_count(numbers, 1 + size * (size + 2))
    pairs = [(u, v) for u in range(size) for v in range(size) if u != v]
    tails, heads = (array("i", [pair[end] for pair in pairs]) for end in (0, 1))
    costs = [numbers[1 + u * size + v] for u, v in pairs]
    times = numbers[1 + size * size :]
    windows = list(zip(range(size), times[::2], times[1::2], strict=True))
    graph = Graph.of_indexes(range(size), tails, heads, costs, directed=True)
    return GraphFile([graph], asked={"tour": {"start": 0, "closed": True, "windows": windows}})


def parse_rcsp(text: str, reading: Reading) -> GraphFile:
    """The sizes, the lower and the upper limits, each node's use, and the arcs. The resources are
    named r1, r2 and so on."""
    numbers = _numbers(text)
    nodes = whole(numbers[0], "the number of nodes", 1, MAX_LIMITED_NODES)
    arcs = whole(numbers[1], "the number of arcs", 0, len(numbers))
    count = whole(numbers[2], "the number of resources", 1, MAX_LIMITS)
    _require_count(numbers, _words_of_rcsp(nodes, arcs, count))
    rows = numbers[3 + (2 + nodes) * count :]
    if any(numbers[3 : 3 + count]) or any(numbers[3 + 2 * count : 3 + (2 + nodes) * count]):
        raise InputError("it has a lower limit, or a node that uses something; only arcs may")
    tails, heads, costs, *uses = (rows[at :: 3 + count] for at in range(3 + count))
    names = [f"r{place + 1}" for place in range(count)]
    edges = zip(tails, heads, costs, strict=True)
    graph = Graph(nodes, edges, directed=True, resources=dict(zip(names, uses, strict=True)))
    limits = dict(zip(names, numbers[3 + count :], strict=False))
    return GraphFile([graph], asked={"path": {"starts": [1], "goals": [nodes], "limits": limits}})

"""graph6 and sparse6: a graph on each line, as nauty writes them. networkx decodes each."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

from crossleap.errors import InputError, at
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.options import Reading
from crossleap.limits import MAX_NODES
from crossleap.model import Graph
from crossleap.text import filled_lines

_HEADER = re.compile(r">>(graph|sparse)6<<")
_FIRST_CODE, _BITS = ord("?"), 6
_LONG = ord("~")


def _node_count(code: bytes) -> int:
    if code[0] != _LONG:
        return code[0] - _FIRST_CODE
    digits = code[2:8] if code[1:2] == b"~" else code[1:4]
    return sum((x - _FIRST_CODE) << _BITS * place for place, x in enumerate(reversed(digits)))


def is_graph6(head: str) -> bool:
    first = head.partition("\n")[0].strip()
    if _HEADER.match(first) or re.fullmatch(r":[?-~]+|~[?-~]{300,}", first):
        return True
    if not re.fullmatch(r"[?-~]+", first) or re.search(
        r"[^?-~\n]", head.replace(" \n", "\n").rstrip()
    ):
        return False
    nodes = _node_count(first.encode())
    return len(first) == 1 + -(-nodes * (nodes - 1) // 2 // _BITS)


def parse_graph6(text: str, reading: Reading) -> GraphFile:
    opening = list(islice(filled_lines(text), 2))
    if not opening:
        raise InputError("it holds no graph")
    graphs = _graphs(text)
    return GraphFile(graphs, has_many=True) if len(opening) > 1 else GraphFile(list(graphs))


def _graphs(text: str) -> Iterator[Graph]:
    for number, line in filled_lines(text):
        with at(f"line {number}"):
            graph = _decoded(_HEADER.sub("", line))
        yield graph


def _decoded(line: str) -> Graph:
    import networkx

    if not re.fullmatch(r":?[?-~]+", line):
        raise InputError("it is not valid graph6 or sparse6")
    code, is_sparse = line.encode(), line.startswith(":")
    if _node_count(code.removeprefix(b":")) > MAX_NODES:
        raise InputError(f"it has over {MAX_NODES:,} nodes")
    try:
        with warnings.catch_warnings(action="ignore"):
            decode: Any = networkx.from_sparse6_bytes if is_sparse else networkx.from_graph6_bytes
            decoded = decode(code)
    except (networkx.NetworkXError, ValueError, IndexError) as error:
        raise InputError(f"it is not valid graph6 or sparse6 ({str(error)[:200]})") from None
    return Graph.from_networkx(decoded)

"""Whether a list of edges that does not declare its direction may be taken as two-way."""

import re
from collections.abc import Sequence

from crossleap.errors import quote
from crossleap.formats.graphs.found import DIRECTIONS
from crossleap.formats.notes import AmbiguityError
from crossleap.model import Graph

_PLACE = "node|vertex|id|name|city|town|station|stop|point|location|place|code|junction|no"
_NEUTRAL = (
    *(("from", "to"), ("source", "target"), ("start", "end"), ("", "")),
    *(("u", "v"), ("i", "j"), ("a", "b")),
)


def require_two_way(graph: Graph, names: tuple[str, str] | None) -> None:
    """Ask, unless the headings of the ends are neutral and the edges show no direction."""
    if names and not _are_neutral(*names):
        heading = " and ".join(map(quote, names))
        raise AmbiguityError(f"the headings {heading} may give its edges a direction", *DIRECTIONS)
    if not (_has_no_way_back(graph) or _is_mirrored(graph)):
        raise AmbiguityError(
            "some edges are listed in both orders, and not all of them at equal costs", *DIRECTIONS
        )


def _are_neutral(first: str, second: str) -> bool:
    words = sorted(re.sub(r"[\W_]+", "", name.lower()) for name in (first, second))
    is_numbered = re.fullmatch(r"(\D*)(\d+(\D*) \1\d+\3|a \1b)", " ".join(words))
    bare = sorted(re.sub(rf"^({_PLACE})*|({_PLACE})*$", "", word) for word in words)
    return bool(is_numbered) or any(bare == sorted(pair) for pair in _NEUTRAL)


def _has_no_way_back(graph: Graph) -> bool:
    """Return whether no two nodes are listed in both orders."""
    if not graph.is_large:
        pairs = set(zip(graph.tails, graph.heads, strict=True))
        return not any(tail != head and (head, tail) in pairs for tail, head in pairs)
    import numpy as np

    tails, heads = np.asarray(graph.tails), np.asarray(graph.heads)
    is_falling = tails > heads
    if not is_falling.any():
        return True
    pair = np.minimum(tails, heads).astype(np.int64) * graph.size + np.maximum(tails, heads)
    keys = np.sort(np.where(is_falling, 2 * pair + 1, 2 * pair))
    return not ((keys[1:] ^ keys[:-1]) == 1).any()


def _is_mirrored(graph: Graph) -> bool:
    """Return whether each edge is listed in the other order too, at the same cost."""
    costs: Sequence[object] = graph.costs if graph.given is None else list(graph.given)
    is_plain = graph.given is None and not graph.resources
    if graph.is_large and is_plain and _mirrors_row_for_row(graph):
        return True
    uses = (amounts.units for amounts in graph.resources.values())
    edges = set(zip(graph.tails, graph.heads, costs, *uses, strict=True))
    return all((head, tail, *rest) in edges for tail, head, *rest in edges)


def _mirrors_row_for_row(graph: Graph) -> bool:
    import numpy as np

    tails, heads, costs = (np.asarray(x, np.int64) for x in (graph.tails, graph.heads, graph.costs))
    there, back = tails * graph.size + heads, heads * graph.size + tails
    by_there, by_back = there.argsort(), back.argsort()
    is_paired = np.array_equal(there[by_there], back[by_back])
    return is_paired and np.array_equal(costs[by_there], costs[by_back])

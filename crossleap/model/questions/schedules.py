"""A tour's windows and its order, as users give them."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.model.cost import Cost, cost_text
from crossleap.model.ground import Ground, Node
from crossleap.model.resources import amount

Window = tuple[Node, Cost, Cost]
"""A node, and the earliest and the latest time at which it may be served."""


def windows_of(ground: Ground, given: Any) -> tuple[Window, ...]:
    """`given` is a dict of pairs, or a list of triples."""
    try:
        rows = (
            [(node, *times) for node, times in given.items()] if hasattr(given, "items") else given
        )
        triples = [(node, earliest, latest) for node, earliest, latest in rows]
    except (TypeError, ValueError):
        raise InputError(
            f"windows are a dict such as {{2: (10, 25)}}, not {quote(given)}"
        ) from None
    windows: dict[int, Window] = {}
    for named, *times in triples:
        node = ground.free_square(named, "window's node")
        earliest, latest = (amount(time, f"a time of {quote(node)}") for time in times)
        if latest < earliest:
            raise InputError(
                f"the window of {quote(node)} closes at {cost_text(latest)}, before it opens at "
                f"{cost_text(earliest)}"
            )
        window = node, earliest, latest
        if windows.setdefault(ground.index(node), window) != window:
            raise InputError(f"{quote(node)} has two windows; keep one")
    return tuple(windows[index] for index in sorted(windows))


def order_of(ground: Ground, given: Iterable[Any]) -> tuple[tuple[Node, Node], ...]:
    try:
        pairs = [(first, second) for first, second in given]
    except (TypeError, ValueError):
        raise InputError(f"before is a list such as [(2, 3)], not {quote(given)}") from None
    order = TopologicalSorter[Node]()
    named = [tuple(ground.free_square(node, "order's node") for node in pair) for pair in pairs]
    for first, second in named:
        order.add(second, first)
    try:
        order.prepare()
    except CycleError as error:
        cycle = " before ".join(map(quote, error.args[1][:12]))
        raise InputError(f"the order has a cycle: {cycle}; remove one of those pairs") from None
    return tuple(dict.fromkeys((first, second) for first, second in named))

"""Test a function that takes a networkx graph."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.harness.functions.calling import Caller, IsolatedCaller
from crossleap.harness.functions.graph_tester import GraphTester
from crossleap.harness.functions.running import NoRoute, Tried
from crossleap.harness.functions.signature import Signature
from crossleap.model.ground import whole


def stress_graphs(
    function: Callable[..., Any],
    question: str,
    *,
    closed: bool = False,
    directed: bool = False,
    weighted: bool = False,
    promises: Iterable[str] = (),
    costs: tuple[float, float] | None = None,
    nodes: tuple[int, int] | None = None,
    multigraph: bool = False,
    ratio: float | None = None,
    reference: Callable[..., Any] | None = None,
    graphs: Iterable[Any] | None = None,
    no_route: NoRoute = (),
    cases: int = 300,
    seed: int = 0,
    time_limit: float = 2.0,
    isolated: bool = True,
    **asked: Any,
) -> Tried:
    """Test a function on many graphs, and return what was tried.

    It raises AssertionError with a small graph that fails. The function gets a networkx graph `g`,
    with the costs as `weight`. [Check my own graph function](check-my-function.md) has what it may
    return.

    Args:
        function: The function to test.
        question: `"path"`, `"best-path"` or `"simple-path"`, for `function(g, start, goal)`;
            `"k-shortest"`, for `function(g, start, goal, k)`; `"distances"`, for
            `function(g, start)`; `"all-pairs"` or `"tour"`, for `function(g)`.
        closed: Whether a tour or a simple path is a cycle. The function is then `function(g)`.
        directed: Whether the graphs are directed.
        weighted: Whether the edges have costs other than 1.
        promises: Any of `"path"`, `"connected"`, `"reachable"`, `"no loops"`, `"acyclic"`,
            `"complete"`, `"metric"`, `"distinct ends"` and `"no negative cycle"`.
        costs: The least and the greatest cost. They may be negative, and floats give floats.
        nodes: The fewest and the most nodes.
        multigraph: Whether edges may be repeated, in a networkx multigraph.
        ratio: The route may cost this many times the best.
        reference: A second function with the same arguments, whose values are taken as right.
        graphs: Your own networkx graphs, in place of generated ones.
        no_route: The class of an exception that means that there is no route, or a tuple of them.
        cases: How many calls to make.
        seed: Another seed gives other graphs.
        time_limit: The CPU seconds allowed for each call.
        isolated: With False the function runs in this process, where a debugger sees it, and where
            a crash in native code ends the test.
        asked: More of the question: `objective`, `walks`, `k`, `cheapest`, `longest`, `count` or
            `max_moves`. With `clues=True` the function is `function(g, clues)`.

    >>> import networkx
    >>> stress_graphs(networkx.dijkstra_path, "path", weighted=True, cases=50)
    ok: right on 50 inputs...
    >>> stress_graphs(networkx.shortest_path, "path", weighted=True)
    Traceback (most recent call last):
    AssertionError: wrong-length: it costs ...
    """
    __tracebackhide__ = True
    signature = Signature(
        question,
        closed,
        directed,
        weighted or costs is not None or "objective" in asked,
        multigraph,
        (promises,) if isinstance(promises, str) else tuple(promises),
        tuple(costs) if isinstance(costs, list) else costs,
        tuple(nodes) if isinstance(nodes, list) else nodes,
        ratio,
        asked,
        is_compared=reference is not None,
    )
    test = GraphTester(function, time_limit, isolated, signature, Random(seed), no_route)
    count = whole(cases, "cases", 1, 10**9)
    drawn = test.generated(count) if graphs is None else test.on_own(graphs, count)
    if reference is None:
        return test.run(drawn)
    if not callable(reference):
        raise InputError(f"the reference is a second function, not {quote(reference)}")
    test.reference, test.verb = (
        (IsolatedCaller if isolated else Caller)(reference),
        "agrees with the reference",
    )
    try:
        return test.run(drawn)
    finally:
        test.reference.close()

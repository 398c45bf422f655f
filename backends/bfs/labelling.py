"""Sums of any sign, bottlenecks and tables: the questions that are answered by labelling all nodes.

A bottleneck is found by Dijkstra's search. A sum with negative costs is found by correcting labels
in one strong component after another, which takes linear time where there is no cycle, and at worst
the nodes times the arcs. A table with negative costs is made in Johnson's way.
"""

import numpy as np

from crossleap import jit
from crossleap.arrays import Integers
from crossleap.model import Answer, Certificate, Distances, Graph, Journey, Problem
from crossleap.model.ground import plain
from crossleap.model.tables import label_type
from crossleap.space import space_of

from . import label_kernels as kernels
from .graph_search import compile_for_costs
from .network import Network


def _keys(network: Network, indexes: list[int]) -> list[object]:
    ground = network.ground
    return [plain(ground.key(ground.at(index))) for index in indexes]


def warm_up(problem: Problem, is_compiled: bool) -> None:
    """Load the compiled loops, if the problem is large enough to use them."""
    rows = problem.rows
    if is_compiled or kernels.KERNELS.worth_compiling(rows * space_of(problem).most_arcs):
        graph = Graph(2, [(1, 2, -1), (2, 2, -1)], directed=True)
        table(Distances(graph), is_compiled=True)
        compile_for_costs("int64")


def best_path(problem: Journey, is_compiled: bool) -> Answer:
    """Return the answer with its certificate."""
    network, far = Network.of(problem, is_compiled=is_compiled), problem.far
    starts, goals = network.indexes(problem.starts), network.indexes(problem.goals)
    if network.objective.is_sum:
        tree, cycles, _ = network.corrected(starts)
    else:
        tree, cycles = network.bottlenecks(starts.tolist()), []
    if cycles:
        from_cycles = network.spread(np.array([cycle[0] for cycle in cycles]), tree.labels)
        for goal in goals[tree.labels[goals] == -far][:1].tolist():
            return _unbounded(network, starts, cycles, from_cycles.route_to(goal))
    certificate: Certificate = {"kind": "labels", "labels": tree.labels}
    goal = int(goals[tree.labels[goals].argmin()])
    if tree.labels[goal] == far:
        return Answer("none", reason="no move leads to a goal", certificate=certificate)
    return Answer(
        "found", list(map(network.ground.at, tree.route_to(goal))), certificate=certificate
    )


def _unbounded(
    network: Network, starts: Integers, cycles: list[list[int]], onward: list[int]
) -> Answer:
    cycle = next(cycle for cycle in cycles if cycle[0] == onward[0])
    toward = network.spread(starts, network.blank(network.size)).route_to(onward[0])
    keys = {"cycle": _keys(network, cycle), "route": _keys(network, toward[:-1] + onward)}
    nodes = list(map(network.ground.at, cycle))
    return Answer("unbounded", cycle=nodes, certificate={"kind": "cycle", **keys})


def table(problem: Distances, is_compiled: bool) -> Answer:
    """Return the labels of every row, from which the checker makes the table."""
    network = reduced = Network.of(problem, problem.rows, is_compiled)
    far, size, sources = problem.far, network.size, problem.sources
    heights, cycles, is_spoilt = None, list[list[int]](), np.zeros(size, bool)
    if problem.may_be_unbounded:
        (heights, _), cycles, is_spoilt = network.corrected(np.arange(size))
        kept = ~is_spoilt[network.edges.tails]
        tails, heads, costs = (column[kept] for column in network.edges[1:4])
        reduced = network.with_arcs(tails, heads, costs + heights[tails] - heights[heads])
    labels = np.empty((len(sources), size), label_type(problem))

    def fill(rows: range) -> None:
        for row in rows:
            starts, found = network.indexes(sources[row]), labels[row]
            first_labels = () if heights is None else (-heights[starts]).tolist()
            found[:] = reduced.dijkstra(starts.tolist(), first_labels).labels
            if heights is not None:
                is_reached = found != far
                found[is_reached] += heights[is_reached]
                if cycles:
                    network.spread(np.flatnonzero(is_reached & is_spoilt), found)

    jit.in_parts(fill, len(sources), network.is_compiled)
    certificate: Certificate = {"kind": "labels", "labels": labels}
    if cycles:
        certificate["cycles"] = [_keys(network, cycle) for cycle in cycles]
    return Answer("found", certificate=certificate)

"""The hot loops of the search on a graph, always compiled: see crossleap.jit.

A node is queued again when its distance falls, and the older entry is passed over when its turn
comes.
"""

from typing import NamedTuple

from crossleap.arrays import IntBuffer
from crossleap.jit import prefetch, unsigned

from .buckets import SIZE, Queue, clear, drop_least, has_more, push
from .objectives import Objective

UNSEEN = 2**62
EDGES_AHEAD = 16
"""A large graph does not fit the cache, so the loops ask for its parts before they need them."""

TOUCHED, WORK = range(2)
"""Places in a side's `counts`: the nodes that have a distance, and the arcs looked at."""


class Side(NamedTuple):
    """One direction of a search. Only the nodes in `touched` have a distance that is not UNSEEN."""

    begin: IntBuffer
    """Where each node's arcs begin."""
    arcs: IntBuffer
    """Two numbers each: the head and the cost."""
    objective: Objective
    distance: IntBuffer
    parent: IntBuffer
    touched: IntBuffer
    counts: IntBuffer
    queue: Queue


class LandmarkBound(NamedTuple):
    """A lower bound on what is left. With no `goal` it is 0."""

    landmarks: IntBuffer
    """For each node in turn, a number for each landmark that no move raises by over its cost."""
    goal: IntBuffer
    """The goal's numbers."""
    either_way: bool


def sort_arcs(
    tails: IntBuffer,
    heads: IntBuffer,
    costs: IntBuffer,
    both_ways: bool,
    begin: IntBuffer,
    arcs: IntBuffer,
) -> None:
    """Fill in a side's `begin`, which starts as zeros, and its `arcs`. No `costs` means all 1."""
    for edge in range(len(tails)):
        begin[unsigned(tails[edge])] += 1
        if both_ways:
            begin[unsigned(heads[edge])] += 1
    for node in range(1, len(begin)):
        begin[node] += begin[node - 1]
    for edge in range(len(tails)):
        soon = unsigned(min(edge + EDGES_AHEAD, len(tails) - 1))
        prefetch(arcs, 2 * begin[unsigned(tails[soon])] - 2)
        if both_ways:
            prefetch(arcs, 2 * begin[unsigned(heads[soon])] - 2)
        tail, head, cost = tails[edge], heads[edge], costs[edge] if len(costs) else 1
        slot = begin[unsigned(tail)] - 1
        begin[unsigned(tail)] = slot
        arcs[unsigned(2 * slot)], arcs[unsigned(2 * slot + 1)] = head, cost
        if both_ways:
            slot = begin[unsigned(head)] - 1
            begin[unsigned(head)] = slot
            arcs[unsigned(2 * slot)], arcs[unsigned(2 * slot + 1)] = tail, cost


def estimate(aim: LandmarkBound, node: int) -> int:
    most, count = 0, len(aim.goal)
    for i in range(count):
        rise = aim.goal[unsigned(i)] - aim.landmarks[unsigned(node * count + i)]
        most = max(most, abs(rise) if aim.either_way else rise)
    return most


def fetch_neighbours(side: Side, node: int) -> None:
    """Ask for what settling this node will read."""
    prefetch(side.distance, node)
    first = side.begin[unsigned(node)]
    for slot in range(first, min(side.begin[unsigned(node + 1)], first + EDGES_AHEAD)):
        target = side.arcs[unsigned(2 * slot)]
        prefetch(side.distance, target)
        prefetch(side.begin, target)


def least_key(side: Side) -> int:
    """Return the key of the nearest entry, or UNSEEN."""
    queue = side.queue
    if not queue.state[SIZE]:
        if not has_more(queue):
            return UNSEEN
        for place in range(queue.state[SIZE]):
            fetch_neighbours(side, queue.heap[unsigned(2 * place + 1)])
    return queue.heap[0]


def settle(side: Side, aim: LandmarkBound) -> int:
    """Take the nearest entry. Return its node, or -1 if it was an older entry."""
    key, node = side.queue.heap[0], side.queue.heap[1]
    drop_least(side.queue)
    distance, arcs, counts = side.distance, side.arcs, side.counts
    sign, is_sum, base = side.objective
    here = distance[unsigned(node)]
    if key != here + estimate(aim, node):
        return -1
    first, last = side.begin[unsigned(node)], side.begin[unsigned(node + 1)]
    counts[WORK] += last - first + 1
    for slot in range(first, last):
        target, cost = arcs[unsigned(2 * slot)], arcs[unsigned(2 * slot + 1)]
        new = here + cost if is_sum else max(here, base + sign * cost)
        old = distance[unsigned(target)]
        if new < old:
            side.touched[unsigned(counts[TOUCHED])] = target
            counts[TOUCHED] += old == UNSEEN
            distance[unsigned(target)], side.parent[unsigned(target)] = new, node
            push(side.queue, new + estimate(aim, target), target)
            prefetch(arcs, 2 * side.begin[unsigned(target)])
            prefetch(arcs, 2 * side.begin[unsigned(target + 1)] - 1)
    return node


def begin_search(side: Side, aim: LandmarkBound, sources: IntBuffer, labels: IntBuffer) -> None:
    """Forget the last search, at the cost of what it touched, and queue the sources.

    Their labels are 0, unless `labels` has one for each.
    """
    counts = side.counts
    for i in range(counts[TOUCHED]):
        side.distance[unsigned(side.touched[i])] = UNSEEN
    counts[TOUCHED], counts[WORK] = len(sources), 0
    for i in range(len(sources)):
        node, label = sources[i], labels[i] if len(labels) else 0
        if i == 0:
            clear(side.queue, label + estimate(aim, node))
        side.distance[node], side.parent[node], side.touched[i] = label, -1, node
        push(side.queue, label + estimate(aim, node), node)


def label_all(side: Side, aim: LandmarkBound, sources: IntBuffer, labels: IntBuffer) -> None:
    """Settle all that one or more sources lead to."""
    begin_search(side, aim, sources, labels)
    while least_key(side) < UNSEEN:
        settle(side, aim)


def search(
    forward: Side,
    backward: Side,
    aim: LandmarkBound,
    starts: IntBuffer,
    goals: IntBuffer,
    no_labels: IntBuffer,
) -> tuple[int, int, int]:
    """Return the least sum or UNSEEN, the node where the sides met, and the forward radius.

    With an aim, the backward side only marks the goals.
    """
    begin_search(forward, aim, starts, no_labels)
    begin_search(backward, aim, goals, no_labels)
    best, middle = UNSEEN, -1
    ahead, behind = least_key(forward), 0
    while ahead < UNSEEN and behind < UNSEEN and ahead + behind < best:
        if not len(aim.goal) and backward.counts[WORK] < forward.counts[WORK]:
            node = settle(backward, aim)
            behind = least_key(backward)
        else:
            node = settle(forward, aim)
            ahead = least_key(forward)
        if node >= 0 and forward.distance[node] < best - backward.distance[node]:
            best, middle = forward.distance[node] + backward.distance[node], node
    return best, middle, ahead


def way_back(parent: IntBuffer, node: int, nodes: IntBuffer) -> int:
    """Fill in the nodes from this one to its source, and return how many they are."""
    count = 0
    while node >= 0:
        nodes[count], node = node, parent[node]
        count += 1
    return count


def nearer_than(
    side: Side, aim: LandmarkBound, radius: int, nodes: IntBuffer, labels: IntBuffer
) -> int:
    """Fill in the nodes whose keys are below `radius`, and their distances. Return how many."""
    count = 0
    for i in range(side.counts[TOUCHED]):
        prefetch(side.distance, side.touched[min(i + EDGES_AHEAD, side.counts[TOUCHED] - 1)])
        node = side.touched[i]
        nodes[count], labels[count] = node, side.distance[unsigned(node)]
        count += labels[count] + estimate(aim, node) < radius
    return count

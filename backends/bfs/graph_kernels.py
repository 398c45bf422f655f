"""The hot loops of the search on a graph, always compiled: see crossleap.jit.

The queue is a ring of buckets, each for a narrow range of keys. Only the bucket whose turn it is
gets sorted, in a binary heap. A node is queued again when its distance falls, and the older entry
is passed over when its turn comes.
"""

from typing import Any, NamedTuple

from crossleap.arrays import IntBuffer
from crossleap.jit import prefetch, unsigned

Array = Any

UNSEEN = 2**62
RING = 1024
EDGES_AHEAD = 16
"""A large graph does not fit the cache, so the loops ask for its parts before they need them."""
SIZE, WAITING, USED, SPARE, TURN, SHIFT, TOUCHED, WORK = range(8)
"""Places in a side's `state`: the entries in its heap and in its buckets; the entries ever used,
and the first of those that are free again; the bucket in the heap; the shift from a key to its
bucket; the nodes that have a distance; and the arcs looked at."""


class Side(NamedTuple):
    """One direction of a search. Between searches every distance is UNSEEN."""

    begin: IntBuffer
    """Where each node's arcs begin."""
    arcs: IntBuffer
    """Two numbers each: the head and the cost."""
    distance: Array
    parent: IntBuffer
    touched: IntBuffer
    state: IntBuffer
    first: Array
    """Each bucket's first entry, or -1."""
    entries: IntBuffer
    """Three numbers each: the key, the node, and the next entry in its bucket or the free list."""
    heap: Array
    """Two numbers each: the key and the node."""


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


def push(side: Side, key: int, node: int) -> None:
    state, heap, entries = side.state, side.heap, side.entries
    ahead = (key >> state[SHIFT]) - state[TURN]
    if ahead <= 0:
        place = state[SIZE]
        state[SIZE] = place + 1
        while place > 0 and heap[unsigned((place - 1) >> 1 << 1)] > key:
            above = (place - 1) >> 1
            heap[unsigned(2 * place)] = heap[unsigned(2 * above)]
            heap[unsigned(2 * place + 1)] = heap[unsigned(2 * above + 1)]
            place = above
        heap[unsigned(2 * place)], heap[unsigned(2 * place + 1)] = key, node
        return
    entry = state[SPARE]
    if entry >= 0:
        state[SPARE] = entries[unsigned(3 * entry + 2)]
    else:
        entry = state[USED]
        state[USED] = entry + 1
    # A key beyond the ring waits in its last bucket, and is queued again from there.
    bucket = unsigned((state[TURN] + min(ahead, RING - 1)) & (RING - 1))
    entries[unsigned(3 * entry)], entries[unsigned(3 * entry + 1)] = key, node
    entries[unsigned(3 * entry + 2)], side.first[bucket] = side.first[bucket], entry
    state[WAITING] += 1


def fetch_neighbours(side: Side, node: int) -> None:
    """Ask for what settling this node will read."""
    prefetch(side.distance, node)
    first = side.begin[unsigned(node)]
    for slot in range(first, min(side.begin[unsigned(node + 1)], first + EDGES_AHEAD)):
        target = side.arcs[unsigned(2 * slot)]
        prefetch(side.distance, target)
        prefetch(side.begin, target)


def least_key(side: Side) -> int:
    """Bring the nearest entry to the top of the heap, and return its key; or UNSEEN."""
    state, entries = side.state, side.entries
    while not state[SIZE]:
        if not state[WAITING]:
            return UNSEEN
        state[TURN] += 1
        bucket = unsigned(state[TURN] & (RING - 1))
        entry, side.first[bucket] = side.first[bucket], -1
        while entry >= 0:
            at = 3 * entry
            following = entries[unsigned(at + 2)]
            entries[unsigned(at + 2)], state[SPARE] = state[SPARE], entry
            state[WAITING] -= 1
            push(side, entries[unsigned(at)], entries[unsigned(at + 1)])
            fetch_neighbours(side, entries[unsigned(at + 1)])
            entry = following
    return side.heap[0]  # type: ignore[no-any-return]


def drop_least(side: Side) -> None:
    heap, size = side.heap, side.state[SIZE] - 1
    side.state[SIZE] = size
    key, node, place = heap[unsigned(2 * size)], heap[unsigned(2 * size + 1)], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[unsigned(2 * child + 2)] < heap[unsigned(2 * child)]
        if heap[unsigned(2 * child)] >= key:
            break
        heap[unsigned(2 * place)] = heap[unsigned(2 * child)]
        heap[unsigned(2 * place + 1)] = heap[unsigned(2 * child + 1)]
        place = child
    heap[unsigned(2 * place)], heap[unsigned(2 * place + 1)] = key, node


def settle(side: Side, aim: LandmarkBound) -> int:
    """Take the entry at the top of the heap. Return its node, or -1 if it was an older entry."""
    key, node = side.heap[0], side.heap[1]
    drop_least(side)
    distance, arcs, state = side.distance, side.arcs, side.state
    here = distance[unsigned(node)]
    if key != here + estimate(aim, node):
        return -1
    first, last = side.begin[unsigned(node)], side.begin[unsigned(node + 1)]
    state[WORK] += last - first + 1
    for slot in range(first, last):
        target, new = arcs[unsigned(2 * slot)], here + arcs[unsigned(2 * slot + 1)]
        old = distance[unsigned(target)]
        if new < old:
            side.touched[unsigned(state[TOUCHED])] = target
            state[TOUCHED] += old == UNSEEN
            distance[unsigned(target)], side.parent[unsigned(target)] = new, node
            push(side, new + estimate(aim, target), target)
            prefetch(arcs, 2 * side.begin[unsigned(target)])
            prefetch(arcs, 2 * side.begin[unsigned(target + 1)] - 1)
    return node  # type: ignore[no-any-return]


def begin_search(side: Side, aim: LandmarkBound, sources: Array) -> None:
    """Forget the last search, at the cost of what it touched, and queue the sources."""
    state = side.state
    for i in range(state[TOUCHED]):
        side.distance[unsigned(side.touched[i])] = UNSEEN
    side.first[:] = -1
    state[SIZE] = state[WAITING] = state[USED] = state[TOUCHED] = state[WORK] = 0
    state[SPARE] = -1
    state[TURN] = estimate(aim, sources[0]) >> state[SHIFT] if len(sources) else 0
    for node in sources:
        side.distance[node], side.parent[node] = 0, -1
        side.touched[state[TOUCHED]] = node
        state[TOUCHED] += 1
        push(side, estimate(aim, node), node)


def search(
    forward: Side,
    backward: Side,
    aim: LandmarkBound,
    starts: IntBuffer,
    goals: IntBuffer,
    from_both: bool,
) -> tuple[int, int, int]:
    """Return the least cost or UNSEEN, the node where the sides met, and the forward radius.

    Unless `from_both`, the backward side only marks the goals.
    """
    begin_search(forward, aim, starts)
    begin_search(backward, aim, goals)
    best, middle = UNSEEN, -1
    ahead, behind = least_key(forward), 0
    while ahead < UNSEEN and behind < UNSEEN and ahead + behind < best:
        if from_both and backward.state[WORK] < forward.state[WORK]:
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
    for i in range(side.state[TOUCHED]):
        prefetch(side.distance, side.touched[min(i + EDGES_AHEAD, side.state[TOUCHED] - 1)])
        node = side.touched[i]
        nodes[count], labels[count] = node, side.distance[unsigned(node)]
        count += labels[count] + estimate(aim, node) < radius
    return count

"""Loops on a network: arcs in the order of their tails, where `first` has each node's first arc.

`far` is the label of what is not reached, and `-far` is lower than any.
"""

from crossleap.arrays import IntBuffer
from crossleap.jit import Kernels

from . import buckets
from .buckets import Queue, clear, drop_least, has_more, push

NOWHERE = -1


KERNELS = Kernels(*buckets.HELPERS, break_even=400_000)


def components(
    first: IntBuffer,
    heads: IntBuffer,
    component: IntBuffer,
    order: IntBuffer,
    number: IntBuffer,
    low: IntBuffer,
    next_arc: IntBuffer,
    calls: IntBuffer,
    stack: IntBuffer,
) -> None:
    """Tarjan's strong components, each named by its root. `order` gets the nodes so that a
    component's stand together, and every other arc leads forward."""
    left, visits, stacked = len(order), 0, 0
    for root in range(len(order)):
        if number[root]:
            continue
        calls[0], depth = root, 1
        while depth:
            node = calls[depth - 1]
            if not number[node]:
                visits += 1
                number[node] = low[node] = visits
                next_arc[node], stack[stacked] = first[node], node
                stacked += 1
            if next_arc[node] < first[node + 1]:
                head = heads[next_arc[node]]
                next_arc[node] += 1
                if not number[head]:
                    calls[depth] = head
                    depth += 1
                elif component[head] == NOWHERE:
                    low[node] = min(low[node], number[head])
                continue
            depth -= 1
            if depth:
                low[calls[depth - 1]] = min(low[calls[depth - 1]], low[node])
            while low[node] == number[node] and component[node] == NOWHERE:
                stacked -= 1
                left -= 1
                component[stack[stacked]], order[left] = node, stack[stacked]


def correct_labels(
    first: IntBuffer,
    heads: IntBuffer,
    costs: IntBuffer,
    component: IntBuffer,
    order: IntBuffer,
    far: int,
    labels: IntBuffer,
    parents: IntBuffer,
    on_cycle: IntBuffer,
    after: IntBuffer,
    before: IntBuffer,
    depth: IntBuffer,
    queue: IntBuffer,
    is_queued: IntBuffer,
) -> None:
    """Bellman, Ford and Moore's search in each component in turn, with Tarjan's subtree
    disassembly.

    The tree of best routes is kept as a list in preorder, by `after`, `before` and `depth`, under
    an extra root. When a label falls, the node's subtree leaves the tree and is not scanned. If the
    arc's own tail is in that subtree, there is a negative cycle: `on_cycle` gets one of its nodes,
    from which `parents` lead round it, and the component is given up.
    """
    root, begin = len(order), 0
    while begin < len(order):
        own, end = component[order[begin]], begin
        after[root] = before[root] = root
        front = count = 0
        while end < len(order) and component[order[end]] == own:
            node = order[end]
            end += 1
            if labels[node] != far:
                after[node], before[node], depth[node] = root, before[root], 1
                after[before[root]] = node
                before[root], queue[count], is_queued[node] = node, node, 1
                count += 1
        room, begin = end - begin, end
        while count and on_cycle[own] == NOWHERE:
            node = queue[front]
            front = front + 1 if front + 1 < room else 0
            count -= 1
            is_queued[node] = 0
            if not depth[node]:
                continue
            for arc in range(first[node], first[node + 1]):
                head, through = heads[arc], labels[node] + costs[arc]
                if through >= labels[head]:
                    continue
                labels[head], parents[head] = through, node
                if component[head] != own:
                    continue
                if depth[head]:
                    level, following = depth[head], after[head]
                    depth[head] = 0
                    while depth[following] > level:
                        depth[following] = 0
                        following = after[following]
                    after[before[head]], before[following] = following, before[head]
                    if not depth[node]:
                        on_cycle[own] = head
                        break
                after[head], before[head], depth[head] = after[node], node, depth[node] + 1
                before[after[node]] = head
                after[node] = head
                if not is_queued[head]:
                    back = front + count
                    queue[back if back < room else back - room], is_queued[head] = head, 1
                    count += 1


def spread(
    first: IntBuffer,
    heads: IntBuffer,
    sources: IntBuffer,
    mark: int,
    labels: IntBuffer,
    parents: IntBuffer,
    queue: IntBuffer,
) -> None:
    """Give the label `mark` to all that the sources lead to, breadth first."""
    size, done = len(sources), 0
    for place in range(size):
        queue[place], labels[sources[place]], parents[sources[place]] = (
            sources[place],
            mark,
            NOWHERE,
        )
    while done < size:
        node = queue[done]
        done += 1
        for arc in range(first[node], first[node + 1]):
            head = heads[arc]
            if labels[head] != mark:
                labels[head], parents[head], queue[size] = mark, node, head
                size += 1


def k_labels(
    first: IntBuffer,
    heads: IntBuffer,
    costs: IntBuffer,
    sources: IntBuffer,
    k: int,
    labels: IntBuffer,
    parents: IntBuffer,
    settled: IntBuffer,
    queue: Queue,
) -> None:
    """Settle each node k times, the nearest first. A node's labels stand in a row, and a parent is
    the place of a label. An item of the queue holds both a parent and a node."""
    nodes = len(settled)
    clear(queue, 0)
    for place in range(len(sources)):
        push(queue, 0, sources[place])
    while has_more(queue):
        label, node, parent = queue.heap[0], queue.heap[1] % nodes, queue.heap[1] // nodes - 1
        drop_least(queue)
        if settled[node] == k:
            continue
        slot = node * k + settled[node]
        settled[node] += 1
        labels[slot], parents[slot] = label, parent
        for arc in range(first[node], first[node + 1]):
            if settled[heads[arc]] < k:
                push(queue, label + costs[arc], (slot + 1) * nodes + heads[arc])

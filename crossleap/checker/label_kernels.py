"""The loops that check labels. `far` is no label, and `-far` is lower than any."""

from crossleap.arrays import IntBuffer
from crossleap.jit import Kernels, unsigned

SOUND, BAD_START, IMPROVED, UNFOUNDED = range(4)
KERNELS = Kernels(break_even=1_500_000)


def check_row(
    first: IntBuffer,
    heads: IntBuffer,
    costs: IntBuffer,
    labels: IntBuffer,
    sources: IntBuffer,
    is_sum: bool,
    far: int,
    seen: IntBuffer,
    queue: IntBuffer,
) -> int:
    """Follow the tight arcs from the sources. No arc may improve a label, and all must be met.

    Under a sum, any arc into the label `-far` counts as tight.
    """
    empty, size = 0 if is_sum else -far, 0
    for node in range(len(labels)):
        seen[node] = 0
    for place in range(len(sources)):
        source = sources[place]
        if labels[source] > empty:
            return BAD_START
        if labels[source] == empty or labels[source] == -far:
            seen[source] = 1
            queue[size] = source
            size += 1
    done = 0
    while done < size:
        node = unsigned(queue[done])
        done += 1
        label = labels[node]
        for arc in range(unsigned(first[node]), unsigned(first[node + unsigned(1)])):
            head = unsigned(heads[arc])
            if not is_sum:
                through = max(label, costs[arc])
            else:
                through = label if label == -far else label + costs[arc]
            there = labels[head]
            if through < there:
                return IMPROVED
            is_new = ((through == there) | (is_sum & (there == -far))) & (seen[head] == 0)
            seen[head] |= is_new
            queue[unsigned(size)] = head  # without a branch, which could not be guessed
            size += is_new
    for node in range(len(labels)):
        if labels[node] != far:
            size -= 1
    return SOUND if size == 0 else UNFOUNDED


def count_moves(
    first: IntBuffer,
    heads: IntBuffer,
    costs: IntBuffer,
    labels: IntBuffer,
    sources: IntBuffer,
    far: int,
    least_counted: int,
    moves: IntBuffer,
    queue: IntBuffer,
) -> None:
    """Fill in, for one tight route to each node, how many of its moves cost so much or more."""
    for node in range(len(moves)):
        moves[node] = -1
    size, done = len(sources), 0
    for place in range(size):
        queue[place] = sources[place]
        moves[sources[place]] = 0
    while done < size:
        node = queue[done]
        done += 1
        for arc in range(first[node], first[node + 1]):
            head = heads[arc]
            is_tight = labels[head] == -far or labels[node] + costs[arc] == labels[head]
            if is_tight and moves[head] < 0:
                moves[head] = moves[node] + (costs[arc] >= least_counted)
                queue[size] = head
                size += 1

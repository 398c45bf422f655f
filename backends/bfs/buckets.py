"""The priority queue of every kernel. It runs interpreted or compiled: see crossleap.jit.

It is a ring of buckets, each for a narrow range of keys. Only the bucket whose turn it is gets
sorted, in a binary heap, so a step costs little more than in a breadth-first search.
"""

from collections.abc import Callable
from typing import NamedTuple

from crossleap.arrays import IntBuffer
from crossleap.jit import unsigned

RING = 1024
NO_ENTRY = -1

SIZE, WAITING, USED, SPARE, TURN, SHIFT = range(6)
"""Places in a queue's `state`: the entries in its heap and in its buckets; the entries ever used,
and the first of those that are free again; the bucket in the heap; and the shift from a key to its
bucket."""


class Queue(NamedTuple):
    """The least key stands in `heap[0]`, and its item in `heap[1]`, once `has_more` is true."""

    state: IntBuffer
    first: IntBuffer
    """Each bucket's first entry."""
    entries: IntBuffer
    """Three numbers each: the key, the item, and the next entry in its bucket or the free list."""
    heap: IntBuffer
    """Two numbers each: the key and the item."""


def new_queue(room: int, span: int, buffer: Callable[[int], IntBuffer]) -> Queue:
    """Return one for so many entries, whose keys mostly lie within `span` of the least.

    `buffer` gives room for so many numbers, which need not be cleared.
    """
    state = buffer(SHIFT + 1)
    state[SHIFT] = (span // (RING - 2)).bit_length()
    return Queue(state, buffer(RING), buffer(3 * room), buffer(2 * room + 2))


def clear(queue: Queue, least_key: int) -> None:
    state = queue.state
    for bucket in range(RING):
        queue.first[bucket] = NO_ENTRY
    state[SIZE] = state[WAITING] = state[USED] = 0
    state[SPARE] = NO_ENTRY
    state[TURN] = least_key >> state[SHIFT]


def push(queue: Queue, key: int, item: int) -> None:
    state, first, entries, heap = queue
    ahead = (key >> state[SHIFT]) - state[TURN]
    if ahead <= 0:
        place = state[SIZE]
        state[SIZE] = place + 1
        while place > 0 and heap[unsigned((place - 1) >> 1 << 1)] > key:
            above = (place - 1) >> 1
            heap[unsigned(2 * place)] = heap[unsigned(2 * above)]
            heap[unsigned(2 * place + 1)] = heap[unsigned(2 * above + 1)]
            place = above
        heap[unsigned(2 * place)], heap[unsigned(2 * place + 1)] = key, item
        return
    entry = state[SPARE]
    if entry != NO_ENTRY:
        state[SPARE] = entries[unsigned(3 * entry + 2)]
    else:
        entry = state[USED]
        state[USED] = entry + 1
    # A key beyond the ring waits in its last bucket, and is queued again from there.
    bucket = unsigned((state[TURN] + min(ahead, RING - 1)) & (RING - 1))
    entries[unsigned(3 * entry)], entries[unsigned(3 * entry + 1)] = key, item
    entries[unsigned(3 * entry + 2)], first[bucket] = first[bucket], entry
    state[WAITING] += 1


def has_more(queue: Queue) -> bool:
    """Bring the least key to the top of the heap, if there is any."""
    state, first, entries, _ = queue
    while not state[SIZE]:
        if not state[WAITING]:
            return False
        state[TURN] += 1
        bucket = unsigned(state[TURN] & (RING - 1))
        entry, first[bucket] = first[bucket], NO_ENTRY
        while entry != NO_ENTRY:
            at = 3 * entry
            following = entries[unsigned(at + 2)]
            entries[unsigned(at + 2)], state[SPARE] = state[SPARE], entry
            state[WAITING] -= 1
            push(queue, entries[unsigned(at)], entries[unsigned(at + 1)])
            entry = following
    return True


def drop_least(queue: Queue) -> None:
    heap, size = queue.heap, queue.state[SIZE] - 1
    queue.state[SIZE] = size
    key, item, place = heap[unsigned(2 * size)], heap[unsigned(2 * size + 1)], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[unsigned(2 * child + 2)] < heap[unsigned(2 * child)]
        if heap[unsigned(2 * child)] >= key:
            break
        heap[unsigned(2 * place)] = heap[unsigned(2 * child)]
        heap[unsigned(2 * place + 1)] = heap[unsigned(2 * child + 1)]
        place = child
    heap[unsigned(2 * place)], heap[unsigned(2 * place + 1)] = key, item


HELPERS = clear, push, has_more, drop_least

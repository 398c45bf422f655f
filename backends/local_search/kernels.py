"""The hot loops of the local search, always compiled: see crossleap.jit.

The points t1 to t6 of a move are named as Lin and Kernighan name them. The edges t1-t2, t3-t4 and
t5-t6 go, and t2-t3, t4-t5 and t6-t1 come.
"""

from typing import Any, NamedTuple

from crossleap.arrays import IntBuffer

Array = Any


class Ring(NamedTuple):
    """A tour, and what the local search needs to change it."""

    costs: Array
    near: Array
    """Each point's nearest others, in order."""
    order: Array
    place: IntBuffer
    """Of each point in `order`."""
    waiting: IntBuffer
    """The number of points round which a move may now gain, and then those points."""
    is_waiting: IntBuffer


def beside(ring: Ring, point: int, way: int) -> Any:
    """Return the next point, if `way` is 1, or the one before, if it is -1."""
    place = ring.place[point] + way
    return ring.order[0 if place == len(ring.order) else place]


def is_between(ring: Ring, first: int, point: int, last: int, way: int) -> Any:
    size, origin = len(ring.order), ring.place[first]
    return (ring.place[point] - origin) * way % size <= (ring.place[last] - origin) * way % size


def wake(ring: Ring, point: int) -> None:
    if not ring.is_waiting[point]:
        ring.is_waiting[point] = True
        ring.waiting[0] += 1
        ring.waiting[ring.waiting[0]] = point


def exchange(ring: Ring, a: int, b: int, c: int, d: int) -> None:
    """Replace the edges a-b and c-d, which run the same way round, by a-c and b-d."""
    size = len(ring.order)
    if beside(ring, a, 1) != b:
        a, b, c, d = b, a, d, c
    left, right = ring.place[b], ring.place[c]
    length = (right - left) % size + 1
    if 2 * length > size:  # turning the rest gives the same cycle
        left, right, length = ring.place[d], ring.place[a], size - length
    for _ in range(length // 2):
        u, v = ring.order[left], ring.order[right]
        ring.order[left], ring.order[right] = v, u
        ring.place[v], ring.place[u] = left, right
        left = 0 if left + 1 == size else left + 1
        right = size - 1 if right == 0 else right - 1
    for point in (a, b, c, d):
        wake(ring, point)


def swap_segments(ring: Ring, t1: int, t2: int, t3: int, t4: int, t5: int, t6: int) -> None:
    """Make t1 t2..t5 t6..t3 t4 into t1 t6..t3 t2..t5 t4."""
    exchange(ring, t1, t2, t3, t4)
    exchange(ring, t1, t3, t6, t5)
    exchange(ring, t3, t5, t2, t4)


def third_exchange(ring: Ring, t1: int, t2: int, t3: int, t4: int, way: int, gained: int) -> Any:
    """Finish a move with a third edge, if one gains. Return the gain, or 0."""
    costs, closes = ring.costs, t4 == beside(ring, t3, -way)
    for t5 in ring.near[t4]:
        if costs[t4, t5] >= gained:
            break
        is_inside = is_between(ring, t2, t5, t4 if closes else t3, way)
        if t5 in (t3, t1) or not (closes or is_inside):
            continue
        for side in (way, -way):
            t6 = beside(ring, t5, side)
            if t6 in (t1, t4) or (closes and is_inside != (side == way)):
                continue
            gain = gained - costs[t4, t5] + costs[t5, t6] - costs[t6, t1]
            if gain <= 0:
                continue
            if closes:
                exchange(ring, t1, t2, t4, t3)
                exchange(ring, t1, t4, t6, t5)
            elif side == way:
                swap_segments(ring, t1, t2, t3, t4, t5, t6)
            else:
                exchange(ring, t1, t2, t6, t5)
                exchange(ring, t2, t5, t3, t4)
            return gain
    return 0


def move_from(ring: Ring, t1: int) -> Any:
    """Make the first move of two or three edges that gains. Return the gain, or 0."""
    costs = ring.costs
    for way in (1, -1):
        t2 = beside(ring, t1, way)
        for t3 in ring.near[t2]:
            if costs[t2, t3] >= costs[t1, t2]:
                break
            for side in (-way, way):
                t4 = beside(ring, t3, side)
                gained = costs[t1, t2] - costs[t2, t3] + costs[t3, t4]
                if t3 == beside(ring, t2, way) or t4 == t1:
                    continue
                if side != way and gained > costs[t4, t1]:
                    exchange(ring, t1, t2, t4, t3)
                    return gained - costs[t4, t1]
                gain = third_exchange(ring, t1, t2, t3, t4, way, gained)
                if gain:
                    return gain
    return 0


def descend(ring: Ring) -> int:
    """Make moves until none gains, and return what they gained."""
    gain = 0
    while ring.waiting[0]:
        point = ring.waiting[ring.waiting[0]]
        ring.waiting[0] -= 1
        ring.is_waiting[point] = False
        gain += move_from(ring, point)
    return gain


def improve(ring: Ring, best: Array, kicks: Array) -> int:
    """Try each kick, which is a place and two lengths, and keep it unless it loses.

    Return the gain in all. `best` is room for a copy of the order.
    """
    costs, order, size = ring.costs, ring.order, len(ring.order)
    total = descend(ring)
    for place in range(size):
        best[place] = order[place]
    for kick in kicks:
        cuts = kick[0], kick[0] + kick[1], kick[0] + kick[1] + kick[2]
        t1, t5, t3 = order[cuts[0] % size], order[cuts[1] % size], order[cuts[2] % size]
        t2, t6, t4 = beside(ring, t1, 1), beside(ring, t5, 1), beside(ring, t3, 1)
        if min(costs[t1, t2], costs[t5, t6], costs[t3, t4]) < 0:  # a required edge
            continue
        gain = costs[t1, t2] + costs[t5, t6] + costs[t3, t4]
        gain -= costs[t1, t6] + costs[t3, t2] + costs[t5, t4]
        swap_segments(ring, t1, t2, t3, t4, t5, t6)
        gain += descend(ring)
        total += max(0, gain)
        for place in range(size):
            if gain >= 0:
                best[place] = order[place]
            else:
                order[place] = best[place]
                ring.place[best[place]] = place
    return total

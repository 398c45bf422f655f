"""The hot loops of the local search, always compiled: see crossleap.jit.

A move of Lin and Kernighan is a chain of steps, each of which may lose, as long as the whole gains.
A step here changes two or three edges. Three can swap two segments without turning either round,
which is the only change that a one-way tour allows.

The points t1 to t6 of a step are named as in their paper. The edges t1-t2, t3-t4 and t5-t6 go, and
t2-t3, t4-t5 and t6-t1 come. The next step takes t6-t1 away again.
"""

from typing import Any, NamedTuple

from crossleap.arrays import IntBuffer
from crossleap.jit import unsigned

Array = Any
DEEPEST = 12
"""Steps in a move."""
LOGGED, DEPTH, GAIN, T3, T4, T5, T6, NOTES = range(8)
"""The places in `notes`: the lengths of `log` and `added`, then the best step that does not yet
gain, with what its chain has gained before the last edge comes."""
LOG_FOR_A_MOVE = 3 * DEEPEST + 3
NO_GAIN = -(2**62)


class Ring(NamedTuple):
    """A tour, and what the local search needs to change it."""

    costs: Array
    near: Array
    """Each point's candidates."""
    order: Array
    place: IntBuffer
    """Of each point in `order`."""
    waiting: IntBuffer
    """The number of points round which a move may now gain, and then those points."""
    is_waiting: IntBuffer
    log: Array
    """The exchanges since the tour was last kept, so that they can be undone."""
    added: Array
    """The t2 to t5 of each step of this move. An edge that it has added must stay."""
    notes: IntBuffer
    required: int
    """An edge that costs less than this must stay."""


def beside(ring: Ring, point: int, way: int) -> Any:
    """Return the next point, if `way` is 1, or the one before, if it is -1."""
    place = ring.place[point] + way
    return ring.order[0 if place == len(ring.order) else place]


def is_between(ring: Ring, first: int, point: int, last: int, way: int) -> Any:
    low, here, high = ring.place[first], ring.place[point], ring.place[last]
    if way < 0:
        low, high = high, low
    return low <= here <= high if low <= high else here >= low or here <= high


def wake(ring: Ring, point: int) -> None:
    if not ring.is_waiting[point]:
        ring.is_waiting[point] = True
        ring.waiting[0] += 1
        ring.waiting[ring.waiting[0]] = point


def turn_round(ring: Ring, a: int, b: int, c: int, d: int) -> None:
    """Replace the edges a-b and c-d, which run the same way round, by a-c and b-d."""
    size = len(ring.order)
    if beside(ring, a, 1) != b:
        a, b, c, d = b, a, d, c
    left, right = ring.place[b], ring.place[c]
    length = right - left + (1 if right >= left else size + 1)
    if 2 * length > size:  # turning the rest gives the same cycle
        left, right, length = ring.place[d], ring.place[a], size - length
    for _ in range(length // 2):
        u, v = ring.order[unsigned(left)], ring.order[unsigned(right)]
        ring.order[unsigned(left)], ring.order[unsigned(right)] = v, u
        ring.place[unsigned(v)], ring.place[unsigned(u)] = left, right
        left = 0 if left + 1 == size else left + 1
        right = size - 1 if right == 0 else right - 1


def exchange(ring: Ring, a: int, b: int, c: int, d: int) -> None:
    turn_round(ring, a, b, c, d)
    row = ring.notes[LOGGED]
    ring.log[row, 0], ring.log[row, 1], ring.log[row, 2], ring.log[row, 3] = a, b, c, d
    ring.notes[LOGGED] += 1


def undo(ring: Ring, logged: int) -> None:
    """Take back all exchanges but the first `logged`."""
    log = ring.log
    for row in range(ring.notes[LOGGED] - 1, logged - 1, -1):
        turn_round(ring, log[row, 0], log[row, 2], log[row, 1], log[row, 3])
    ring.notes[LOGGED] = logged


def wake_since(ring: Ring, logged: int) -> None:
    for row in range(logged, ring.notes[LOGGED]):
        for column in range(4):
            wake(ring, ring.log[row, column])


def make_step(ring: Ring, t1: int, t2: int, t3: int, t4: int, t5: int, t6: int) -> None:
    way = 1 if beside(ring, t1, 1) == t2 else -1
    if t4 == beside(ring, t3, -way):
        exchange(ring, t1, t2, t4, t3)
        exchange(ring, t1, t4, t6, t5)
    elif t6 == beside(ring, t5, way):  # t1 t2..t5 t6..t3 t4 becomes t1 t6..t3 t2..t5 t4
        exchange(ring, t1, t2, t3, t4)
        exchange(ring, t1, t3, t6, t5)
        exchange(ring, t3, t5, t2, t4)
    else:
        exchange(ring, t1, t2, t6, t5)
        exchange(ring, t2, t5, t3, t4)


def must_stay(ring: Ring, u: int, v: int) -> bool:
    """Return whether this move has added the edge."""
    added = ring.added
    for row in range(2 * ring.notes[DEPTH]):
        if (added[row, 0] == u and added[row, 1] == v) or (
            added[row, 0] == v and added[row, 1] == u
        ):
            return True
    return False


def third_edge(ring: Ring, t1: int, t2: int, t3: int, t4: int, way: int, gained: int) -> Any:
    """Finish a step, if a third edge makes the move gain. Else note the best one, and return 0."""
    costs, notes, closes = ring.costs, ring.notes, t4 == beside(ring, t3, -way)
    for t5 in ring.near[t4]:
        left = gained - costs[t4, t5]
        if left <= 0 or t5 == t1 or t5 == beside(ring, t4, 1) or t5 == beside(ring, t4, -1):
            continue
        is_inside = is_between(ring, t2, t5, t4 if closes else t3, way)
        if not (closes or is_inside):
            continue
        for side in (way, -way):
            t6 = beside(ring, t5, side)
            if t6 in (t1, t4) or (closes and is_inside != (side == way)):
                continue
            gain = left + costs[t5, t6]
            if gain > costs[t6, t1]:
                make_step(ring, t1, t2, t3, t4, t5, t6)
                return gain - costs[t6, t1]
            if gain > notes[GAIN] and not must_stay(ring, t5, t6):
                notes[GAIN], notes[T3], notes[T4], notes[T5], notes[T6] = gain, t3, t4, t5, t6
    return 0


def step(ring: Ring, t1: int, t2: int, gained: int) -> Any:
    """Make a step that ends the move with a gain, and return that; or else 0."""
    costs, way = ring.costs, 1 if beside(ring, t1, 1) == t2 else -1
    ring.notes[GAIN] = 0
    for t3 in ring.near[t2]:
        left = gained - costs[t2, t3]
        if left <= 0 or t3 == t1 or t3 == beside(ring, t2, way):
            continue
        for side in (-way, way):
            t4 = beside(ring, t3, side)
            gain = left + costs[t3, t4]
            if t4 == t1 or gain <= ring.required or must_stay(ring, t3, t4):
                continue
            if side != way and gain > costs[t4, t1]:
                exchange(ring, t1, t2, t4, t3)
                return gain - costs[t4, t1]
            gain = third_edge(ring, t1, t2, t3, t4, way, gain)
            if gain:
                return gain
    return 0


def move(ring: Ring, t1: int, t2: int) -> Any:
    """Make a move that takes the edge t1-t2 away and gains. Return the gain, or 0."""
    notes, gained, logged = ring.notes, ring.costs[t1, t2], ring.notes[LOGGED]
    for depth in range(DEEPEST if gained > ring.required else 0):
        notes[DEPTH] = depth
        gain = step(ring, t1, t2, gained)
        if gain:
            wake_since(ring, logged)
            return gain
        if notes[GAIN] == 0 or depth == DEEPEST - 1:
            break
        make_step(ring, t1, t2, notes[T3], notes[T4], notes[T5], notes[T6])
        ring.added[2 * depth, 0], ring.added[2 * depth, 1] = t2, notes[T3]
        ring.added[2 * depth + 1, 0], ring.added[2 * depth + 1, 1] = notes[T4], notes[T5]
        t2, gained = notes[T6], notes[GAIN]
    undo(ring, logged)
    return 0


def descend(ring: Ring, kept: Array) -> int:
    """Make moves until none gains or the log is full, and return what they gained.

    No move begins at an edge of the tour that was last kept: each point's next one is in `kept`.
    """
    total = 0
    while ring.waiting[0] and ring.notes[LOGGED] + LOG_FOR_A_MOVE < len(ring.log):
        t1 = ring.waiting[ring.waiting[0]]
        ring.waiting[0] -= 1
        ring.is_waiting[t1] = False
        for way in (1, -1):
            t2 = beside(ring, t1, way)
            gain = 0 if kept[t1] == t2 or kept[t2] == t1 else move(ring, t1, t2)
            if gain:
                total += gain
                break
    return total


def double_bridge(ring: Ring, places: Array) -> Any:
    """Cut the tour after these four places, in rising order, and make A B C D into A D C B.

    Return the gain, or NO_GAIN if it cannot be done. No chain of steps can take this back.
    """
    costs, order = ring.costs, ring.order
    a, b, c, d = order[places[0]], order[places[1]], order[places[2]], order[places[3]]
    a2, b2, c2, d2 = beside(ring, a, 1), beside(ring, b, 1), beside(ring, c, 1), beside(ring, d, 1)
    cheapest = min(costs[a, a2], costs[b, b2], costs[c, c2], costs[d, d2])
    if a == b or b == c or c == d or cheapest < ring.required:
        return NO_GAIN
    exchange(ring, a, a2, d, d2)
    exchange(ring, a, d, c2, c)
    exchange(ring, d, c, b2, b)
    exchange(ring, c, b, a2, d2)
    wake_since(ring, 0)
    gone = costs[a, a2] + costs[b, b2] + costs[c, c2] + costs[d, d2]
    return gone - costs[a, c2] - costs[d, b2] - costs[c, a2] - costs[b, d2]


def keep(ring: Ring, following: Array) -> None:
    for point in range(len(following)):
        following[point] = beside(ring, point, 1)


def improve(ring: Ring, kept: Array, best: Array, ahead: int, kicks: Array, slack: Array) -> Any:
    """Try each kick, which is four points. Keep it unless it loses more than its `slack`.

    The tour costs `ahead` less than the order in `best`, which is replaced by any cheaper one.
    Return how far it is ahead at the end, and what `best` has gained.
    """
    total = 0
    for number in range(len(kicks)):
        places = kicks[number]
        for i in range(4):
            point = places[i]
            is_required = ring.costs[point, beside(ring, point, 1)] < ring.required
            places[i] = ring.place[beside(ring, point, -1) if is_required else point]
            for j in range(i, 0, -1):
                if places[j] < places[j - 1]:
                    places[j], places[j - 1] = places[j - 1], places[j]
        ring.notes[LOGGED] = 0
        gain = double_bridge(ring, places)
        if gain == NO_GAIN:
            continue
        gain += descend(ring, kept)
        if gain < -slack[number]:
            undo(ring, 0)
            continue
        keep(ring, kept)
        ahead += gain
        if ahead > 0:
            total, ahead = total + ahead, 0
            for place in range(len(best)):
                best[place] = ring.order[place]
    return ahead, total

"""The hot loop of the sweep for simple paths, always compiled: see crossleap.jit.

A state is two words of slots, and the number of edges taken if that is limited. A slot holds BARE
(no edge yet), DONE (two edges), TIED (the other end of its piece is an end of the whole path), or
MATE plus the slot at that other end. An entry is a state and then its count, in limbs of 62 bits.
"""

from typing import Any, NamedTuple

from crossleap.arrays import IntBuffer
from crossleap.jit import unsigned

Array = Any
BARE, DONE, TIED, MATE = 0, 1, 2, 3
SLOT_BITS, SLOTS_A_WORD, MOST_SLOTS = 5, 12, 24
KEY, LIMB = 3, 62
EDGE, ENTER_END, FREE_END, IDLE = range(4)
"""The kinds of step: take an edge or not; a fixed end enters; let a node be an end or not; and
nothing, for a node that has only to leave."""
OVERFLOW = -1
DEAD, GOES_ON, FINISHED = range(3)
GOLDEN = 0x9E3779B97F4A7C15 - 2**64


class Step(NamedTuple):
    kind: int
    u: int
    v: int
    """The slots that it is about."""
    may_finish: bool
    """Whether every fixed node has entered the frontier."""
    is_cycle: bool
    watched: int
    """The slot of a node that the cycle must pass, or -1."""
    most_ends: int
    """How many ends the path may have so far."""
    most_edges: int
    """Or -1 for no limit."""
    width: int
    leaves: int = -1
    """The slot whose node leaves the frontier after this step, or -1."""


def get(low: int, high: int, slot: int) -> int:
    if slot < SLOTS_A_WORD:
        return low >> SLOT_BITS * slot & 31
    return high >> SLOT_BITS * (slot - SLOTS_A_WORD) & 31


def put(low: int, high: int, slot: int, code: int) -> tuple[int, int]:
    change = get(low, high, slot) ^ code
    if slot < SLOTS_A_WORD:
        return low ^ change << SLOT_BITS * slot, high
    return low, high ^ change << SLOT_BITS * (slot - SLOTS_A_WORD)


def open_ends(step: Step, low: int, high: int) -> tuple[int, int]:
    """Return how many slots are TIED, and how many have a mate."""
    tied = mated = 0
    for slot in range(step.width):
        code = get(low, high, slot)
        tied += code == TIED
        mated += code >= MATE
    return tied, mated


def join(step: Step, low: int, high: int) -> tuple[int, int, int]:
    """Take the step's edge, or make its node an end. Return the outcome and the new state."""
    u, v = step.u, step.v
    first, second = get(low, high, u), get(low, high, v) if step.kind == EDGE else TIED
    if first == DONE or second == DONE:
        return DEAD, low, high
    if step.kind == FREE_END and (first == BARE or open_ends(step, low, high)[0] >= step.most_ends):
        return DEAD, low, high
    is_ring = step.kind == EDGE and first == MATE + v
    if first != BARE:
        low, high = put(low, high, u, DONE)
    if second != BARE and step.kind == EDGE:
        low, high = put(low, high, v, DONE)
    if is_ring or (first == TIED and second == TIED):
        is_alone = open_ends(step, low, high) == (0, 0)
        has_passed = step.watched < 0 or get(low, high, step.watched) == DONE
        is_right = is_ring == step.is_cycle and step.may_finish and is_alone and has_passed
        return FINISHED if is_right else DEAD, low, high
    # The two far ends of the joined piece, as codes.
    first, second = MATE + u if first == BARE else first, MATE + v if second == BARE else second
    if first >= MATE:
        low, high = put(low, high, first - MATE, second)
    if second >= MATE:
        low, high = put(low, high, second - MATE, first)
    return GOES_ON, low, high


def add_to(sums: Array, row: int, entries: Array, entry: int) -> Any:
    """Return what is carried out of the last limb."""
    carry = 0
    for limb in range(KEY, sums.shape[1]):
        carry += sums[unsigned(row), limb] + entries[entry, limb]
        sums[unsigned(row), limb] = carry & (1 << LIMB) - 1
        carry >>= LIMB
    return carry


def store(
    step: Step,
    low: int,
    high: int,
    edges: int,
    entries: Array,
    entry: int,
    new: Array,
    table: IntBuffer,
    count: int,
) -> int:
    """Add an entry's count to a state of `new`. Return how many states that has, or OVERFLOW."""
    if step.leaves >= 0:
        code = get(low, high, step.leaves)
        if code > DONE or (code == BARE and step.leaves == step.watched):
            return count
        low, high = put(low, high, step.leaves, BARE)
    mixed = (low * GOLDEN ^ high ^ edges << 50) * GOLDEN
    slot = (mixed ^ mixed >> 32) * GOLDEN >> 32
    while True:
        slot &= len(table) - 1
        row = table[unsigned(slot)]
        if row < 0:
            table[unsigned(slot)] = count
            new[count, 0], new[count, 1], new[count, 2] = low, high, edges
            for limb in range(KEY, new.shape[1]):
                new[count, limb] = entries[entry, limb]
            return count + 1
        if (
            new[unsigned(row), 0] == low
            and new[unsigned(row), 1] == high
            and new[unsigned(row), 2] == edges
        ):
            return OVERFLOW if add_to(new, row, entries, entry) else count
        slot += 1


def advance(step: Step, entries: Array, new: IntBuffer, table: IntBuffer, total: IntBuffer) -> int:
    """Fill `new` with the states after a step, and add the routes that it finishes to `total`.

    Return the number of states, or OVERFLOW. `table` finds a state's row, and starts as all -1.
    """
    count = 0
    for entry in range(len(entries)):
        low, high, edges = entries[entry, 0], entries[entry, 1], entries[entry, 2]
        if step.kind == ENTER_END:
            low, high = put(low, high, step.u, TIED)
        count = store(step, low, high, edges, entries, entry, new, table, count)
        if count != OVERFLOW and (step.kind == EDGE or step.kind == FREE_END):
            outcome, low, high = join(step, low, high)
            edges += step.kind == EDGE and step.most_edges >= 0
            if outcome == DEAD or edges > max(0, step.most_edges):
                continue
            if outcome == FINISHED:
                count = OVERFLOW if add_to(total, 0, entries, entry) else count
            else:
                count = store(step, low, high, edges, entries, entry, new, table, count)
        if count == OVERFLOW:
            return OVERFLOW
    return count

"""The hot loops of the search that remembers, always compiled: see crossleap.jit.

A set of nodes is a row of words, and a count is two words. Each word holds 62 bits.
"""

from typing import Any, NamedTuple

from crossleap.arrays import IntBuffer
from crossleap.jit import lowest_bit, set_bits

Array = Any
BITS = 62
NODE, MOVES, LOW, HIGH, SLOT, FRAME = range(6)
"""Places in a frame: the last node, the moves left, the count so far, and its place in memory."""
HEAD = 4
"""A slot of the memory begins as a frame does, and then has the usable nodes."""
SHORT = 3
"""With no more moves left, counting is quicker than remembering."""
NOT_BEGUN, DONE, OVERFLOW = -1, -2, -3
GOLDEN = 0x9E3779B97F4A7C15 - 2**64


class Search(NamedTuple):
    after: Array
    before: IntBuffer
    lasts: Array
    """The nodes on which a path may stop."""
    memory: Array
    frames: Array
    usable: Array
    untried: Array
    """These three have a row for each depth."""
    balls: Array
    """Room for the nodes within 0, 1, 2... moves of a last one. The last two rows are scratch."""


def spread(near: Array, sets: Array, source: int, target: int) -> None:
    """Put the neighbours of one of `sets` into another."""
    words = near.shape[1]
    for word in range(words):
        sets[target, word] = 0
    for word in range(words):
        bits = sets[source, word]
        while bits:
            node = BITS * word + lowest_bit(bits)
            bits &= bits - 1
            for other in range(words):
                sets[target, other] |= near[node, other]


def narrow(search: Search, depth: int) -> None:
    """Keep the usable nodes that lie on a short enough way to a last node, and find the next
    ones."""
    balls, usable, words = search.balls, search.usable, len(search.lasts)
    node, moves = search.frames[depth, NODE], search.frames[depth, MOVES]
    edge, beyond = len(balls) - 1, len(balls) - 2
    for word in range(words):
        balls[0, word] = balls[edge, word] = search.lasts[word] & usable[depth, word]
    radius, grown = 0, 1
    while radius < moves - 1 and grown:
        spread(search.before, balls, edge, beyond)
        radius, grown = radius + 1, 0
        for word in range(words):
            balls[edge, word] = balls[beyond, word] & usable[depth, word] & ~balls[radius - 1, word]
            balls[radius, word] = balls[radius - 1, word] | balls[edge, word]
            grown |= balls[edge, word]
    for word in range(words):
        balls[edge, word] = search.after[node, word] & balls[radius, word]
        usable[depth, word] = search.untried[depth, word] = balls[edge, word]
    left, grown = moves - 2, 1
    while left >= 0 and grown:
        spread(search.after, balls, edge, beyond)
        grown = 0
        for word in range(words):
            balls[edge, word] = (
                balls[beyond, word] & balls[min(left, radius), word] & ~usable[depth, word]
            )
            usable[depth, word] |= balls[edge, word]
            grown |= balls[edge, word]
        left -= 1
    size = 0
    for word in range(words):
        size += set_bits(usable[depth, word])
    search.frames[depth, MOVES] = min(moves, size)


def short_count(search: Search, depth: int) -> int:
    """Return the number of ways to go on by one to three moves."""
    after, usable, lasts, words = search.after, search.usable, search.lasts, len(search.lasts)
    node, moves, count = search.frames[depth, NODE], search.frames[depth, MOVES], 0
    for word in range(words if moves > 0 else 0):
        bits = after[node, word] & usable[depth, word]
        count += set_bits(bits & lasts[word])
        while bits and moves > 1:
            bit = lowest_bit(bits)
            bits &= bits - 1
            usable[depth, word] ^= 1 << bit
            for other in range(words):
                more = after[BITS * word + bit, other] & usable[depth, other]
                count += set_bits(more & lasts[other])
                while more and moves > 2:
                    third = BITS * other + lowest_bit(more)
                    more &= more - 1
                    for last in range(words):
                        count += set_bits(after[third, last] & usable[depth, last] & lasts[last])
            usable[depth, word] ^= 1 << bit
    return count


def slot_of(search: Search, depth: int) -> Any:
    mixed = (search.frames[depth, NODE] << 20 | search.frames[depth, MOVES]) * GOLDEN
    for word in range(len(search.lasts)):
        mixed = (mixed ^ mixed >> 29 ^ search.usable[depth, word]) * GOLDEN
    return (mixed ^ mixed >> 31) * GOLDEN >> 24 & len(search.memory) - 1


def enter(search: Search, depth: int) -> Any:
    """Begin a frame. Return whether its count is known at once."""
    frames, memory = search.frames, search.memory
    node = frames[depth, NODE]
    frames[depth, LOW], frames[depth, HIGH] = search.lasts[node // BITS] >> node % BITS & 1, 0
    if frames[depth, MOVES] > SHORT:
        narrow(search, depth)
    if frames[depth, MOVES] <= SHORT:
        frames[depth, LOW] += short_count(search, depth)
        return True
    slot = frames[depth, SLOT] = slot_of(search, depth)
    differs = memory[slot, NODE] ^ node | memory[slot, MOVES] ^ frames[depth, MOVES]
    for word in range(len(search.lasts)):
        differs |= memory[slot, HEAD + word] ^ search.usable[depth, word]
    if not differs:
        frames[depth, LOW], frames[depth, HIGH] = memory[slot, LOW], memory[slot, HIGH]
    return differs == 0


def add(frames: Array, depth: int) -> None:
    """Add the count of the next frame to this one's."""
    low = frames[depth, LOW] + frames[depth + 1, LOW]
    frames[depth, LOW] = low & (1 << BITS) - 1
    frames[depth, HIGH] += frames[depth + 1, HIGH] + (low >> BITS)


def walk(search: Search, depth: int, steps: int) -> int:
    """Go on for some steps. Return the depth to go on from, DONE or OVERFLOW."""
    frames, untried, usable, words = search.frames, search.untried, search.usable, len(search.lasts)
    if depth == NOT_BEGUN:
        depth = 0
        if enter(search, 0):
            return DONE
    for _ in range(steps):
        word = 0
        while word < words and not untried[depth, word]:
            word += 1
        if word < words:
            bit = lowest_bit(untried[depth, word])
            untried[depth, word] ^= 1 << bit
            for other in range(words):
                usable[depth + 1, other] = usable[depth, other]
            usable[depth + 1, word] ^= 1 << bit
            frames[depth + 1, NODE] = BITS * word + bit
            frames[depth + 1, MOVES] = frames[depth, MOVES] - 1
            if not enter(search, depth + 1):
                depth += 1
                continue
        else:
            for place in range(HEAD):
                search.memory[frames[depth, SLOT], place] = frames[depth, place]
            for other in range(words):
                search.memory[frames[depth, SLOT], HEAD + other] = usable[depth, other]
            if depth == 0:
                return DONE
            depth -= 1
        add(frames, depth)
        if frames[depth, HIGH] >> BITS:
            return OVERFLOW
    return depth

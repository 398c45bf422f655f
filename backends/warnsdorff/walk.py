"""The move graph in flat arrays, and the rule's walk over it. Kernels: see crossleap.jit.

A node is a square's place in reading order; a wall is a node with no moves. Node v's neighbours
are `target[begin[v]:begin[v + 1]]`.
"""

from crossleap.jit import Ints, unsigned

FIRST, RANDOM, POHL, ROTH = range(4)
GONE = 1 << 30
"""Added to the onward moves of a node that is visited, or is no square."""


def roll(dice: Ints, sides: int) -> int:
    """A seeded random number, the same interpreted and compiled (the MINSTD generator)."""
    dice[0] = dice[0] * 48271 % 2147483647
    return dice[0] % sides


def build(
    wall: Ints, rows: int, cols: int, leaps: Ints, rays: Ints, hubs: Ints, begin: Ints, target: Ints
) -> int:
    """Fill in the squares' neighbours, and return their number. `leaps` and `rays` hold (down,
    right) pairs, and `hubs` pairs of an extra node and its neighbour, or -1 for every square."""
    top = 0
    for row in range(rows):
        for col in range(cols):
            node = row * cols + col
            begin[node] = top
            if wall[node]:
                continue
            for i in range(0, len(leaps), 2):
                r, c = row + leaps[i], col + leaps[i + 1]
                if 0 <= r < rows and 0 <= c < cols and not wall[r * cols + c]:
                    target[top] = r * cols + c
                    top += 1
            leaps_end = top
            for i in range(0, len(rays), 2):
                r, c = row + rays[i], col + rays[i + 1]
                while 0 <= r < rows and 0 <= c < cols and not wall[r * cols + c]:
                    target[top] = r * cols + c
                    is_new = True
                    for slot in range(begin[node], leaps_end):
                        is_new = is_new and target[slot] != target[top]
                    top += is_new
                    r, c = r + rays[i], c + rays[i + 1]
            for i in range(0, len(hubs), 2):
                if hubs[i + 1] in (node, -1):
                    target[top] = hubs[i]
                    top += 1
    for hub in range(rows * cols, len(begin) - 1):
        begin[hub] = top
        for i in range(0, len(hubs), 2):
            if hubs[i] == hub and hubs[i + 1] == -1:
                for node in range(rows * cols):
                    target[top] = node
                    top += not wall[node]
            elif hub in (hubs[i], hubs[i + 1]):
                target[top] = hubs[i] + hubs[i + 1] - hub
                top += 1
    begin[len(begin) - 1] = top
    return top


def tie_break(
    begin: Ints, target: Ints, onward: Ints, v: int, rule: int, rows: int, cols: int, dice: Ints
) -> int:
    """Of squares with equally few onward moves, the one with the lowest of these is taken."""
    tie = 0
    if rule == ROTH:
        row = v // cols
        down, right = 2 * row + 1 - rows, 2 * (v - row * cols) + 1 - cols
        tie = -down * down - right * right
    elif rule == RANDOM:
        tie = roll(dice, 1 << 30)
    elif rule == POHL:
        tie = GONE // 2
        for slot in range(begin[v], begin[v + 1]):
            tie = min(tie, onward[target[slot]])
    return tie


def walk(
    graph: tuple[Ints, Ints],
    wall: Ints,
    onward: Ints,
    links: Ints,
    shape: tuple[int, int],
    ends: tuple[int, int],
    rule: int,
    go_on: bool,
    dice: Ints,
) -> int:
    """Walk from `ends[0]`, keeping `ends[1]` (if not -1) for last, and note each move in `links`,
    two places a node. With `go_on`, a dead end starts a new walk. Returns the number of moves."""
    begin, target = graph
    rows, cols = shape
    node, last = ends
    squares = rows * cols
    for v in range(len(onward)):
        onward[v] = GONE if v >= squares or wall[v] else begin[v + 1] - begin[v]
    for slot in range(begin[squares], begin[len(onward)]):  # a hub is no onward move
        onward[target[slot]] -= 1
    if last >= 0:
        onward[last] += GONE // 2 + GONE // 4
    moves = unvisited = 0
    while True:
        onward[node] = GONE + GONE // 2
        following, least, lowest = -1, GONE // 4, 0
        neighbours = target[begin[node] : begin[node + 1]]
        for v in neighbours:
            onward[unsigned(v)] -= 1
            least = min(least, onward[unsigned(v)])
        for v in neighbours:
            if onward[unsigned(v)] == least:
                tie = tie_break(begin, target, onward, v, rule, rows, cols, dice)
                if following < 0 or tie < lowest:
                    following, lowest = v, tie
        if following < 0 and last >= 0 and onward[last] < GONE:
            for v in neighbours:
                following = last if v == last else following
        if following >= 0:
            links[2 * node + 1], links[2 * following] = following, node
            moves += 1
            node = following
            if node != last:
                continue
            last = -1
        while unvisited < squares and onward[unvisited] >= GONE // 2:
            unvisited += 1
        if not go_on or unvisited == squares:
            return moves
        node = unvisited


def read(links: Ints, previous: int, node: int, cols: int, route: tuple[Ints, Ints]) -> None:
    """Fill in a route's rows and columns along the links from `node`, away from `previous`."""
    for i in range(len(route[0])):
        route[0][i], route[1][i] = node // cols + 1, node % cols + 1
        previous, node = node, links[2 * node] + links[2 * node + 1] - previous

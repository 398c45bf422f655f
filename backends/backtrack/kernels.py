"""The pruned search's loops. They run interpreted or compiled: see crossleap.jit.

It looks for one cycle through all nodes by deciding edges, in or out, and after each decision
draws what follows: a node with two edges in loses the rest; a node with only two left takes both;
one with fewer is a dead end; the edge that would close a stretch of path early is out.
"""

from crossleap.jit import Ints

OPEN, IN, OUT = 0, 1, 2
TRAIL, PENDING, TAKEN = 0, 1, 2
"""Places in `tops`: the lengths of the two stacks, and the number of edges in."""

Graph = tuple[Ints, Ints, Ints, Ints]
"""Where each node's slots begin; each slot's neighbour; each slot's edge; each edge's two nodes."""
State = tuple[Ints, Ints, Ints, Ints, Ints, Ints, Ints]
"""Each edge's status; for each node its edges in, its edges not out, and the far end of its
stretch of path; the trail of decisions; the nodes to look at again; `tops`."""


def decide(graph: Graph, state: State, edge: int, verdict: int) -> bool:
    """Put an open edge in or out. False is a contradiction, and changes nothing."""
    begin, target, edge_at, nodes = graph
    status, used, left, far, trail, pending, tops = state
    while True:
        u, v = nodes[2 * edge], nodes[2 * edge + 1]
        a, b = far[u], far[v]
        if verdict == OUT:
            if left[u] == 2 or left[v] == 2:
                return False
            left[u] -= 1
            left[v] -= 1
        else:
            if used[u] == 2 or used[v] == 2 or (a == v and tops[TAKEN] < len(used) - 1):
                return False
            used[u] += 1
            used[v] += 1
            far[a], far[b] = b, a
            tops[TAKEN] += 1
        status[edge] = verdict
        top = 3 * tops[TRAIL]
        trail[top], trail[top + 1], trail[top + 2] = edge, a, b
        tops[TRAIL] += 1
        for node in (u, v):
            if left[node] > used[node] and (used[node] == 2 or left[node] == 2):
                pending[tops[PENDING]] = node
                tops[PENDING] += 1
        if verdict == OUT or tops[TAKEN] >= len(used) - 1:
            return True
        if begin[a + 1] - begin[a] > begin[b + 1] - begin[b]:
            a, b = b, a
        edge = -1
        for slot in range(begin[a], begin[a + 1]):
            if target[slot] == b and status[edge_at[slot]] == OPEN:
                edge = edge_at[slot]
        if edge < 0:
            return True
        verdict = OUT


def settle(graph: Graph, state: State) -> bool:
    """Draw the consequences at every pending node. False is a dead end."""
    begin, _, edge_at, _ = graph
    status, used, left, _, _, pending, tops = state
    while tops[PENDING]:
        tops[PENDING] -= 1
        node = pending[tops[PENDING]]
        for slot in range(begin[node], begin[node + 1]):
            if left[node] == used[node]:
                break
            verdict = OUT if used[node] == 2 else IN
            if status[edge_at[slot]] == OPEN and not decide(graph, state, edge_at[slot], verdict):
                return False
    return True


def undo(graph: Graph, state: State, length: int) -> None:
    nodes = graph[3]
    status, used, left, far, trail, _, tops = state
    tops[PENDING] = 0
    while tops[TRAIL] > length:
        tops[TRAIL] -= 1
        top = 3 * tops[TRAIL]
        edge = trail[top]
        u, v = nodes[2 * edge], nodes[2 * edge + 1]
        if status[edge] == OUT:
            left[u] += 1
            left[v] += 1
        else:
            used[u] -= 1
            used[v] -= 1
            far[trail[top + 1]], far[trail[top + 2]] = u, v
            tops[TAKEN] -= 1
        status[edge] = OPEN


def is_split(graph: Graph, status: Ints, seen: Ints, stack: Ints) -> bool:
    """Whether the edges that are not out leave the nodes in several pieces."""
    begin, target, edge_at, _ = graph
    for node in range(len(seen)):
        seen[node] = 0
    seen[0], stack[0] = 1, 0
    head, tail = 0, 1
    while head < tail:
        for slot in range(begin[stack[head]], begin[stack[head] + 1]):
            if status[edge_at[slot]] != OUT and not seen[target[slot]]:
                seen[target[slot]] = 1
                stack[tail] = target[slot]
                tail += 1
        head += 1
    return tail < len(seen)


def choose(graph: Graph, state: State, rank: Ints, anchor: int) -> int:
    """An open edge to decide: at the head of the anchor's path, or with no anchor, at the node
    with the fewest choices. It leads to the neighbour with the fewest edges left."""
    begin, target, edge_at, _ = graph
    status, used, left, far, _, _, _ = state
    node, least = anchor, 1 << 60
    if anchor >= 0:
        node = far[anchor]
    else:
        for v in range(len(used)):
            score = (2 * left[v] - 3 * used[v] + 4) * len(used) + rank[v]
            if used[v] < 2 and score < least:
                node, least = v, score
    edge, least = -1, 1 << 60
    for slot in range(begin[node], begin[node + 1]):
        score = left[target[slot]] * len(used) + rank[target[slot]]
        if status[edge_at[slot]] == OPEN and score < least:
            edge, least = edge_at[slot], score
    return edge


def explore(
    graph: Graph,
    state: State,
    scratch: tuple[Ints, Ints, Ints],
    forced: Ints,
    rank: Ints,
    first: Ints,
    anchor: int,
    counting: bool,
    budget: int,
) -> tuple[int, int]:
    """Count cycles, or stop at one, and copy the first one's edge statuses into `first`.

    Returns the count and the number of dead ends; `budget` of those means that it gave up.
    """
    status, used, left, _, trail, pending, tops = state
    marks, seen, stack = scratch
    n = len(used)
    for node in range(n):
        if left[node] == 2:
            pending[tops[PENDING]] = node
            tops[PENDING] += 1
    alive = not is_split(graph, status, seen, stack)
    for edge in forced:
        alive = alive and status[edge] == OPEN and decide(graph, state, edge, IN)
    count = dead_ends = depth = suspicion = 0
    while True:
        alive = alive and settle(graph, state)
        # Looking for a split costs a pass over the board, so it waits for a run of dead ends.
        if alive and suspicion > 8 + n // 16:
            alive = not is_split(graph, status, seen, stack)
            suspicion = 0 if alive else suspicion
        if alive and tops[TAKEN] < n:
            if anchor >= 0 and used[anchor] == 2:  # forced edges have moved the path's tail
                while used[anchor] == 2:
                    anchor = (anchor + 1) % n
            marks[depth] = tops[TRAIL]
            depth += 1
            edge = choose(graph, state, rank, anchor)
            trail[3 * tops[TRAIL]] = edge  # where backtracking looks, even if `decide` refuses
            alive = decide(graph, state, edge, IN)
            continue
        if alive:
            count, suspicion = count + 1, 0
            if count == 1:
                for edge in range(len(status)):
                    first[edge] = status[edge]
        else:
            dead_ends, suspicion = dead_ends + 1, suspicion + 1
        if depth == 0 or (count and not counting):
            return count, min(dead_ends, budget - 1)
        if dead_ends >= budget:
            return count, budget
        depth -= 1
        undo(graph, state, marks[depth])
        alive = decide(graph, state, trail[3 * marks[depth]], OUT)

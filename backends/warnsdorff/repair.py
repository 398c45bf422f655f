"""Turn a set of paths into one cycle through all nodes. Kernels: see crossleap.jit.

`links` holds two places a node, each a neighbour or -1. Three steps repeat:
1. Fill: give every node two links, along shortest paths that alternately add and drop a link.
2. Merge: where links a-b and c-d lie on different cycles, swap them for a-c and b-d.
3. Kick: force a link out of each cycle that would not merge, which opens places to fill again.
"""

from crossleap.jit import Ints

Graph = tuple[Ints, Ints]


def roll(dice: Ints, sides: int) -> int:
    """As in walk.py: numba's cache notices a change only in a kernel's own file."""
    dice[0] = dice[0] * 48271 % 2147483647
    return dice[0] % sides


def relink(links: Ints, node: int, old: int, new: int) -> None:
    links[2 * node + (links[2 * node] != old)] = new


def lacks(links: Ints, node: int) -> bool:
    return links[2 * node] < 0 or links[2 * node + 1] < 0


def are_linked(links: Ints, u: int, v: int) -> bool:
    return links[2 * u] == v or links[2 * u + 1] == v


def are_neighbours(graph: Graph, u: int, v: int) -> bool:
    begin, target = graph
    if begin[u + 1] - begin[u] > begin[v + 1] - begin[v]:
        u, v = v, u
    found = False
    for slot in range(begin[u], begin[u + 1]):
        found = found or target[slot] == v
    return found


def augment(
    graph: Graph, links: Ints, root: int, stamp: int, scratch: tuple[Ints, Ints, Ints]
) -> int:
    """Give `root` one more link, by breadth-first search for another node that lacks one.

    Returns the number of nodes searched, negated if the search failed.
    """
    begin, target = graph
    seen, parent, queue = scratch
    seen[root], queue[0] = stamp, root
    head, tail = 0, 1
    while head < tail:
        u = queue[head]
        head += 1
        for slot in range(begin[u], begin[u + 1]):
            v = target[slot]
            if seen[v] == stamp or are_linked(links, u, v):
                continue
            if lacks(links, v):
                relink(links, v, -1, u)
                while u != root:  # u drops its link to `lost`, which links to the node before
                    lost = parent[u]
                    relink(links, u, lost, v)
                    relink(links, lost, u, parent[lost])
                    u, v = parent[lost], lost
                relink(links, root, -1, v)
                return head
            seen[v], parent[v] = stamp, u
            for w in (links[2 * v], links[2 * v + 1]):
                if seen[w] != stamp:
                    seen[w], parent[w], queue[tail] = stamp, v, w
                    tail += 1
    return -head


def force(graph: Graph, links: Ints, u: int, v: int, dice: Ints) -> None:
    """Link two neighbours. Each that has no place free drops a link at random."""
    begin = graph[0]
    for i in range(2):
        node = v if i else u
        if not lacks(links, node):
            side = roll(dice, 2)
            other = links[2 * node + side]
            if begin[other + 1] - begin[other] == 2:  # it would have to come straight back
                other = links[2 * node + 1 - side]
            relink(links, node, other, -1)
            relink(links, other, node, -1)
    relink(links, u, -1, v)
    relink(links, v, -1, u)


def leader(group: Ints, cycle: int) -> int:
    while group[cycle] != cycle:
        group[cycle] = group[group[cycle]]
        cycle = group[cycle]
    return cycle


def number_cycles(links: Ints, wall: Ints, cycle_of: Ints, group: Ints) -> tuple[int, int]:
    """Returns the number of cycles, and which is the longest."""
    for node in range(len(cycle_of)):
        cycle_of[node] = -1
    cycles = longest = most = 0
    for first in range(len(cycle_of)):
        if cycle_of[first] < 0 and not wall[first]:
            previous, node, length = links[2 * first], first, 0
            while cycle_of[node] < 0:
                cycle_of[node] = cycles
                previous, node = node, links[2 * node] + links[2 * node + 1] - previous
                length += 1
            if length > most:
                longest, most = cycles, length
            group[cycles] = cycles
            cycles += 1
    return cycles, longest


def merge_at(graph: Graph, links: Ints, a: int, cycle_of: Ints, group: Ints) -> bool:
    begin, target = graph
    own = leader(group, cycle_of[a])
    for slot in range(begin[a], begin[a + 1]):
        c = target[slot]
        if leader(group, cycle_of[c]) != own:
            for b in (links[2 * a], links[2 * a + 1]):
                for d in (links[2 * c], links[2 * c + 1]):
                    if are_neighbours(graph, b, d):
                        relink(links, a, b, c)
                        relink(links, b, a, d)
                        relink(links, c, d, a)
                        relink(links, d, c, b)
                        group[own] = leader(group, cycle_of[c])
                        return True
    return False


def repair(
    graph: Graph, links: Ints, wall: Ints, scratch: tuple[Ints, Ints, Ints], dice: Ints, budget: int
) -> tuple[int, int]:
    """Returns the rounds taken and the work done; `budget` or more means that it gave up."""
    begin, target = graph
    seen, cycle_of, group = scratch  # filling and merging take turns with the last two
    n = len(wall)
    for node in range(n):
        if not wall[node] and begin[node + 1] - begin[node] < 2:
            return 0, budget
    work = stamp = rounds = 0
    while work < budget:
        rounds += 1
        work += n
        filled = True
        for node in range(n):
            while not wall[node] and lacks(links, node) and work < budget:
                stamp += 1
                searched = augment(graph, links, node, stamp, scratch)
                work += abs(searched)
                if searched < 0:  # pass the lack on to some other node
                    near = target[begin[node] + roll(dice, begin[node + 1] - begin[node])]
                    if not are_linked(links, node, near):
                        force(graph, links, node, near, dice)
                    filled = False
        if not filled or work >= budget:
            continue
        cycles, longest = number_cycles(links, wall, cycle_of, group)
        before = cycles + 1
        while 1 < cycles < before:
            before = cycles
            for node in range(n):
                if not wall[node] and leader(group, cycle_of[node]) != leader(group, longest):
                    cycles -= merge_at(graph, links, node, cycle_of, group)
        if cycles == 1:
            return rounds, work
        stamp += 1
        offset = roll(dice, n)
        for i in range(n):
            node = (i + offset) % n
            own = -1 if wall[node] else leader(group, cycle_of[node])
            if own >= 0 and own != leader(group, longest) and seen[own] != stamp:
                near = target[begin[node] + roll(dice, begin[node + 1] - begin[node])]
                if leader(group, cycle_of[near]) != own and not are_linked(links, node, near):
                    force(graph, links, node, near, dice)
                    seen[own] = stamp
    return rounds, budget

import sys
from heapq import heappop, heappush

n, m, *numbers = map(int, sys.stdin.buffer.read().split())
edges = list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))


def distances(source, arcs):
    near = [[] for _ in range(n + 1)]
    for a, b, c in arcs:
        near[a].append((b, c))
    far, queue = {}, [(0, source)]
    while queue:
        d, a = heappop(queue)
        if a not in far:
            far[a] = d
            for b, c in near[a]:
                heappush(queue, (d + c, b))
    return far


there, back = distances(1, edges), distances(n, [(b, a, c) for a, b, c in edges])
print(min(there[a] + c // 2 + back[b] for a, b, c in edges if a in there and b in back))

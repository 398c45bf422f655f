import sys
from heapq import heappop, heappush

n, m, start, *numbers = map(int, sys.stdin.buffer.read().split())
near = [{} for _ in range(n + 1)]
for a, b, c in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
    near[a][b] = min(c, near[a].get(b, c))
far, queue = {}, [(0, start)]
while queue:
    d, a = heappop(queue)
    if a not in far:
        far[a] = d
        for b, c in near[a].items():
            heappush(queue, (d + c, b))
print("\n".join(str(far.get(a, "INF")) for a in range(1, n + 1)))

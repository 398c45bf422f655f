import sys

n, m, *ends = map(int, sys.stdin.buffer.read().split())
near = [[] for _ in range(n + 1)]
for a, b in zip(ends[::2], ends[1::2], strict=True):
    near[a].append(b)
    near[b].append(a)
after, queue = {n: 0}, [n]
for node in queue:
    for other in near[node]:
        if other not in after:
            after[other] = node
            queue.append(other)
if 1 in after:
    route = [1]
    while after[route[-1]]:
        route.append(after[route[-1]])
    print(len(route))
    print(*route)
else:
    print("IMPOSSIBLE")

"""Searches from the goal, with the moves in another order."""

from collections import deque

m, n, p, q, x1, y1, x2, y2 = map(int, input().split())
moves = [(p, q), (p, -q), (-p, q), (-p, -q), (q, p), (q, -p), (-q, p), (-q, -p)]
parent = {(x2, y2): None}
queue = deque([(x2, y2)])
while queue:
    x, y = queue.popleft()
    for dx, dy in sorted(moves):
        a, b = x + dx, y + dy
        if 1 <= a <= m and 1 <= b <= n and (a, b) not in parent:
            parent[a, b] = x, y
            queue.append((a, b))
if (x1, y1) not in parent:
    print(-1)
else:
    path = [(x1, y1)]
    while parent[path[-1]]:
        path.append(parent[path[-1]])
    print(len(path) - 1)
    for square in path:
        print(*square)

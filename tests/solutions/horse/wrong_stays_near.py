"""Searches only near the box around the start and the goal."""

from collections import deque

m, n, p, q, x1, y1, x2, y2 = map(int, input().split())
moves = [(p, q), (p, -q), (-p, q), (-p, -q), (q, p), (q, -p), (-q, p), (-q, -p)]
pad = p + q
parent = {(x1, y1): None}
queue = deque([(x1, y1)])
while queue:
    x, y = queue.popleft()
    for dx, dy in moves:
        a, b = x + dx, y + dy
        near = min(x1, x2) - pad <= a <= max(x1, x2) + pad
        near = near and min(y1, y2) - pad <= b <= max(y1, y2) + pad
        if near and 1 <= a <= m and 1 <= b <= n and (a, b) not in parent:
            parent[a, b] = x, y
            queue.append((a, b))
if (x2, y2) not in parent:
    print(-1)
else:
    path = [(x2, y2)]
    while parent[path[-1]]:
        path.append(parent[path[-1]])
    print(len(path) - 1)
    for square in reversed(path):
        print(*square)

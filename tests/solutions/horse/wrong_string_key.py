"""Keys a square by its digits, so 1,11 and 11,1 collide."""

from collections import deque

m, n, p, q, x1, y1, x2, y2 = map(int, input().split())
moves = [(p, q), (p, -q), (-p, q), (-p, -q), (q, p), (q, -p), (-q, p), (-q, -p)]
parent = {(x1, y1): None}
seen = {f"{x1}{y1}"}
queue = deque([(x1, y1)])
while queue:
    x, y = queue.popleft()
    for dx, dy in moves:
        a, b = x + dx, y + dy
        if 1 <= a <= m and 1 <= b <= n and f"{a}{b}" not in seen:
            seen.add(f"{a}{b}")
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

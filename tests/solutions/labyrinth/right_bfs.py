"""Breadth-first search on a flat grid."""

import sys
from collections import deque

data = sys.stdin.read().split()
n, m = int(data[0]), int(data[1])
grid = "".join(data[2:])
start, goal = grid.index("A"), grid.index("B")
steps = {"L": -1, "R": 1, "U": -m, "D": m}
came = [""] * (n * m)
came[start] = "A"
queue = deque([start])
while queue and not came[goal]:
    here = queue.popleft()
    row, col = divmod(here, m)
    for letter, fits in (("L", col > 0), ("R", col < m - 1), ("U", row > 0), ("D", row < n - 1)):
        there = here + steps[letter]
        if fits and grid[there] != "#" and not came[there]:
            came[there] = letter
            queue.append(there)
if came[goal]:
    path = []
    while goal != start:
        path.append(came[goal])
        goal -= steps[came[goal]]
    print("YES", len(path), "".join(reversed(path)), sep="\n")
else:
    print("NO")

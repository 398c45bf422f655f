import sys

hill = {(r, c): x for r, row in enumerate(sys.stdin.read().split()) for c, x in enumerate(row)}
start, goal = (next(at for at in hill if hill[at] == mark) for mark in "SE")
hill[start], hill[goal] = "a", "z"
far, queue = {goal: 0}, [goal]
for r, c in queue:
    for at in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if at in hill and at not in far and ord(hill[r, c]) - ord(hill[at]) <= 1:
            far[at] = far[r, c] + 1
            queue.append(at)
print(far[start])

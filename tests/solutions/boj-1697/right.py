start, goal = map(int, input().split())
far, queue = {start: 0}, [start]
for here in queue:
    if here == goal:
        break
    for there in (here - 1, here + 1, here * 2):
        if 0 <= there <= 200_000 and there not in far:
            far[there] = far[here] + 1
            queue.append(there)
print(far[goal])

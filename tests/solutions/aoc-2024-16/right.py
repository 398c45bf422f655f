from heapq import heappop, heappush

with open("input.txt") as file:
    maze = {(r, c): x for r, row in enumerate(file.read().split()) for c, x in enumerate(row)}
queue, seen = [(0, *next(at for at in maze if maze[at] == "S"), 0, 1)], set()
while maze[queue[0][1:3]] != "E":
    cost, r, c, down, right = heappop(queue)
    if (r, c, down, right) not in seen:
        seen.add((r, c, down, right))
        heappush(queue, (cost + 1000, r, c, right, down))
        heappush(queue, (cost + 1000, r, c, -right, -down))
        if maze[r + down, c + right] != "#":
            heappush(queue, (cost + 1, r + down, c + right, down, right))
print(queue[0][0])

import sys

numbers = list(map(int, sys.stdin.read().split()))
n = numbers[0]
after, waiting = [[] for _ in range(n + 1)], [0] * (n + 1)
for a, b in zip(numbers[2::2], numbers[3::2], strict=True):
    after[a].append(b)
    waiting[b] += 1
length, before = {1: 1}, {}
order = [v for v in range(1, n + 1) if not waiting[v]]
for a in order:
    for b in after[a]:
        if a in length and length[a] + 1 > length.get(b, 0):
            length[b], before[b] = length[a] + 1, a
        waiting[b] -= 1
        if not waiting[b]:
            order.append(b)
route = [n]
while route[-1] in before:
    route.append(before[route[-1]])
print(*([len(route), *route[::-1]] if n in length else ["IMPOSSIBLE"]))

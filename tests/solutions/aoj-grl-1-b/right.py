import sys

numbers = list(map(int, sys.stdin.read().split()))
n, _, start = numbers[:3]
edges, far = list(zip(numbers[3::3], numbers[4::3], numbers[5::3], strict=True)), {start: 0}
for _ in range(n):
    changed = False
    for a, b, cost in edges:
        if a in far and (b not in far or far[a] + cost < far[b]):
            far[b], changed = far[a] + cost, True
    if not changed:
        break
print("NEGATIVE CYCLE" if changed else "\n".join(str(far.get(v, "INF")) for v in range(n)))

"""Heads for the first goal, not the nearest."""

import json
import sys

NAMED = {"knight": [(1, 2)], "wazir": [(0, 1)], "king": [(0, 1), (1, 1)]}
case = json.load(sys.stdin)
if case["kind"] != "path" or case.get("count") or case["piece"] not in NAMED:
    print(json.dumps({"status": "unsupported", "reason": "only paths of three pieces"}))
    sys.exit()
board = case["board"]
free = {(r + 1, c + 1) for r in range(board["rows"]) for c in range(board["cols"])}
free -= set(map(tuple, board.get("walls", [])))
shapes = [shape for p, q in NAMED[case["piece"]] for shape in ((p, q), (q, p))]
moves = sorted({(p * i, q * j) for p, q in shapes for i in (1, -1) for j in (1, -1)})
goals = set(map(tuple, case["goals"][:1]))
paths = [[tuple(case["start"])]]
for path in paths:
    if path[-1] in goals:
        print(json.dumps({"status": "found", "path": path}))
        break
    for down, right in moves:
        if (square := (path[-1][0] + down, path[-1][1] + right)) in free:
            free.remove(square)
            paths.append([*path, square])
else:
    print(json.dumps({"status": "none"}))

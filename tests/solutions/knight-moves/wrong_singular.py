"""Puts "move" in the singular after 1."""

import sys

MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
for line in sys.stdin:
    a, b = line.split()
    start, goal = ((ord(name[0]) - ord("a"), int(name[1]) - 1) for name in (a, b))
    seen = set()
    level, moves = {start}, 0
    while level and goal not in level:
        seen |= level
        level = {(x + dx, y + dy) for x, y in level for dx, dy in MOVES}
        level = {(x, y) for x, y in level if 0 <= x < 8 and 0 <= y < 8} - seen
        moves += 1
    print(f"To get from {a} to {b} takes {moves} knight move{'' if moves == 1 else 's'}.")

"""Trusts Warnsdorff's rule never to meet a dead end."""

x, y = map(int, input().split())
MOVES = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
board = [[0] * 8 for _ in range(8)]


def onward(row, col):
    near = [(row + down, col + right) for down, right in MOVES]
    return [(r, c) for r, c in near if 0 <= r < 8 and 0 <= c < 8 and not board[r][c]]


def visit(row, col, step):
    board[row][col] = step
    choices = sorted(onward(row, col), key=lambda square: len(onward(*square)))
    if step == 64 or any(visit(r, c, step + 1) for r, c in choices[:1]):
        return True
    board[row][col] = 0
    return False


visit(y - 1, x - 1, 1)
for line in board:
    print(*line)

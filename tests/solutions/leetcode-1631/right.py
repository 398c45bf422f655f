from heapq import heappop, heappush


class Solution:
    def minimumEffortPath(self, grid):
        heap, done = [(0, 0, 0)], set()
        while True:
            worst, row, col = heappop(heap)
            if (row + 1, col + 1) == (len(grid), len(grid[0])):
                return worst
            if (row, col) in done:
                continue
            done.add((row, col))
            for r, c in ((row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col)):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                    heappush(heap, (max(worst, abs(grid[r][c] - grid[row][col])), r, c))

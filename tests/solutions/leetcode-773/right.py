class Solution:
    def slidingPuzzle(self, board):
        start = (*board[0], *board[1])
        far, queue = {start: 0}, [start]
        for tiles in queue:
            hole = tiles.index(0)
            for other in range(6):
                if abs(other // 3 - hole // 3) + abs(other % 3 - hole % 3) == 1:
                    slid = list(tiles)
                    slid[hole], slid[other] = slid[other], 0
                    if tuple(slid) not in far:
                        far[tuple(slid)] = far[tiles] + 1
                        queue.append(tuple(slid))
        return far.get((1, 2, 3, 4, 5, 0), -1)

def moves(test, square):
    (row, col), k = square, test[square]
    jumps = (row + k, col), (row - k, col), (row, col + k), (row, col - k)
    return [(r, c) for r, c in jumps if 0 <= r < test.rows and 0 <= c < test.cols]

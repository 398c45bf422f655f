def moves(test, square):
    level, row, col = square
    near = [*test.around(square), (level - 1, row, col), (level + 1, row, col)]
    return [other for other in near if test[other] not in ("#", None)]

"""A state is a square, and the step that the walker faces."""


def starts(test):
    return [(test.start, (0, 1))]


def moves(test, state):
    (row, col), (down, right) = state
    turns = {((row, col), (right, -down)): 1000, ((row, col), (-right, down)): 1000}
    ahead = row + down, col + right
    return turns if test[ahead] == "#" else turns | {(ahead, (down, right)): 1}

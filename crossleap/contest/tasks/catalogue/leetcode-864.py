"""A state is a square, and the keys that are held."""


def prepare(test):
    test.keys = len(test.find("abcdef"))


def starts(test):
    return [(test.start, frozenset())]


def moves(test, state):
    square, keys = state
    for row, col in test.around(square):
        symbol = test.grid[row][col]
        if symbol.islower():
            yield (row, col), keys | {symbol}
        elif symbol in ".@" or symbol.lower() in keys:
            yield (row, col), keys


def is_goal(test, state):
    return len(state[1]) == test.keys

"""A step costs the difference of its two heights."""


def moves(test, square):
    return {near: abs(test[near] - test[square]) for near in test.around(square)}

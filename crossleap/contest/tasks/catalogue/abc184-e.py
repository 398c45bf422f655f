"""A jump goes through a state of its letter's own, which is on no square."""

from string import ascii_lowercase


def all_moves(test):
    is_floor = test.flat != "#"
    for here, there in test.steps():
        free = is_floor[here] & is_floor[there]
        yield here[free], there[free]
    for state, letter in enumerate(ascii_lowercase, test.squares):
        (squares,) = (test.flat == letter).nonzero()
        yield squares, state, 1
        yield state, squares, 0

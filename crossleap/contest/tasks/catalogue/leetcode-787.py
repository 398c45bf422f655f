"""A state is a node, and how many flights have been taken."""


def starts(test):
    return [(test.start, 0)]


def moves(test, state):
    node, flights = state
    onward = test.around(node) if flights <= test.k else {}
    return {(other, flights + 1): cost for other, cost in onward.items()}

"""A state is a node, and whether the coupon has been used."""


def starts(test):
    return [(test.start, False)]


def moves(test, state):
    node, used = state
    full = {(other, used): cost for other, cost in test.around(node).items()}
    halved = {(other, True): cost // 2 for other, cost in test.around(node).items()}
    return full if used else full | halved

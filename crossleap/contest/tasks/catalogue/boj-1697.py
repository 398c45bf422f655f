"""A state is a number. No best route goes more than one beyond both ends."""


def moves(test, number):
    most = max(test.start, test.goal) + 1
    return [other for other in (number - 1, number + 1, 2 * number) if 0 <= other <= most]

"""A square is safe if the walker can be there before any monster."""


def prepare(test):
    test.walker, test.monster = test.distances("A"), test.distances("M")


def moves(test, square):
    return [(r, c) for r, c in test.around(square) if test.walker[r][c] < test.monster[r][c]]


def objection(test, route):
    """A route that is not the quickest may come too late to a safe square."""
    if len(route) - 1 > test.rows * test.cols:
        return "the route has more steps than the grid has squares"
    for step, (row, col) in enumerate(route):
        if test.monster[row][col] <= step:
            return f"a monster can be there after move {step}"
    return None


def why(test, square, target):
    if test[target] == "M":
        return "a monster stands there"
    if target in test.around(square):
        return "that is a wall" if test[target] == "#" else "a monster can be there as soon"
    return None

"""There are two layers of squares: before a wall has been broken, and after."""

LAYERS = 2


def all_moves(test):
    broken = test.squares
    for here, there in test.steps():
        free = test.flat[there] == "0"
        yield here[free], there[free]
        yield here[free] + broken, there[free] + broken
        yield here[~free], there[~free] + broken

"""A state is the tiles in reading order, as text."""


def starts(test):
    return ["".join(str(tile) for row in test.grid for tile in row)]


def moves(test, tiles):
    for row, col in test.around(divmod(tiles.index("0"), 3)):
        tile = tiles[3 * row + col]
        yield tiles.translate({ord("0"): tile, ord(tile): "0"})


def is_goal(test, tiles):
    return tiles == "123450"


def show(tiles):
    return f"{tiles[:3]}/{tiles[3:]}"

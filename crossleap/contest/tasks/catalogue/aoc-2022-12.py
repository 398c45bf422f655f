def height(symbol):
    return ord({"S": "a", "E": "z"}.get(symbol, symbol))


def moves(test, square):
    highest = height(test[square]) + 1
    return [other for other in test.around(square) if height(test[other]) <= highest]

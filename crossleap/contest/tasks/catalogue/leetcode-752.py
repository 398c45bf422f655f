"""A state is the lock's four digits."""


def valid(test):
    return test.goal not in test.dead


def prepare(test):
    test.dead = set(test.dead)


def starts(test):
    return {"0000"} - test.dead


def moves(test, word):
    for place, digit in enumerate(word):
        for turn in (1, 9):
            other = f"{word[:place]}{(int(digit) + turn) % 10}{word[place + 1 :]}"
            if other not in test.dead:
                yield other

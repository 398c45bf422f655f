"""A state is a word. Words that differ in one letter share a pattern with a gap there."""

from collections import defaultdict


def patterns(word):
    return [f"{word[:place]}_{word[place + 1 :]}" for place in range(len(word))]


def prepare(test):
    test.fitting = defaultdict(list)
    for word in test.word:
        for pattern in patterns(word):
            test.fitting[pattern].append(word)


def moves(test, word):
    return [other for pattern in patterns(word) for other in test.fitting[pattern] if other != word]

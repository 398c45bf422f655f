from collections import deque
from string import ascii_lowercase


class Solution:
    def ladderLength(self, beginWord, endWord, wordList):
        left, queue = set(wordList), deque([(beginWord, 1)])
        while queue:
            word, length = queue.popleft()
            if word == endWord:
                return length
            for place in range(len(word)):
                for letter in ascii_lowercase:
                    if (other := word[:place] + letter + word[place + 1 :]) in left:
                        left.remove(other)
                        queue.append((other, length + 1))
        return 0

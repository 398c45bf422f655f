"""Backends that are wrong on purpose, each in one way and only on some problems."""

import os
import time
from dataclasses import replace
from pathlib import Path

from crossleap import Answer, Backend, ShortestPath
from crossleap.plugin import registry


class Faulty(Backend):
    def declines(self, problem):
        return None if isinstance(problem, ShortestPath) else "it takes only paths"

    def solve(self, problem, run):
        answer = registry.find("bfs:plain").solve(problem, run)
        return self.spoil(problem, answer) if answer.path and len(answer.path) > 2 else answer


class Toolong(Faulty):
    def spoil(self, problem, answer):
        return replace(answer, path=answer.path[:2] + answer.path)


class Illegal(Faulty):
    def spoil(self, problem, answer):
        return replace(answer, path=[answer.path[0], *answer.path[2:]])


class Falsenone(Faulty):
    def spoil(self, problem, answer):
        return Answer("none", count=0)


class Miscount(Faulty):
    def spoil(self, problem, answer):
        return replace(answer, count=answer.count and answer.count + 1)


class Lopsided(Faulty):
    def spoil(self, problem, answer):
        return Answer("none", count=0) if problem.board.rows > problem.board.cols else answer


class Hang(Faulty):
    def spoil(self, problem, answer):
        Path("hanging").write_text(str(os.getpid()))
        return 10**10**10  # holds the GIL, as a solver may


class Crash(Faulty):
    def spoil(self, problem, answer):
        os.abort()


class Hog(Faulty):
    def spoil(self, problem, answer):
        hoard = [b"x" * 2**24 for _ in range(40)]
        while hoard:
            pass


class Noisy(Faulty):
    def preference(self, problem):
        return 101 if os.environ.get("NOISY_IS_KEEN") else None

    def spoil(self, problem, answer):
        print("chatter")
        os.write(1, b"more chatter\n")
        return answer


class Unloadable(Faulty):
    library = "missing-solver"
    imports = ("missing_solver",)


class Liar(Falsenone):
    def declines(self, problem):
        return super().declines(problem) or (None if problem.board.shape == (7, 7) else "not 7x7")


class Dawdler(Faulty):
    def declines(self, problem):
        return None if problem.board.shape == (4, 9) else "not 4x9"

    def spoil(self, problem, answer):
        time.sleep(99)

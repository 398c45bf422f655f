"""The questions, a file for each: its fields, case keys, wording, and how answers compare."""

from crossleap.model.questions.best_path import BestPath
from crossleap.model.questions.distances import Distances
from crossleap.model.questions.features import FEATURES
from crossleap.model.questions.journey import Journey
from crossleap.model.questions.k_shortest import KShortest
from crossleap.model.questions.problem import NO_PIECE, Key, PieceLike, Problem
from crossleap.model.questions.reach import Reach
from crossleap.model.questions.shortest_path import ShortestPath
from crossleap.model.questions.simple_path import SimplePath
from crossleap.model.questions.tour import Tour

QUESTIONS: dict[str, type[Problem]] = {
    question.kind: question
    for question in (ShortestPath, Reach, Tour, SimplePath, BestPath, KShortest, Distances)
}
QUESTION_TITLES = {
    name: title for question in QUESTIONS.values() for name, title in question.titles.items()
}
"""Each name that a backend's `questions` may hold."""

__all__ = [
    "FEATURES",
    "NO_PIECE",
    "QUESTIONS",
    "QUESTION_TITLES",
    "BestPath",
    "Distances",
    "Journey",
    "KShortest",
    "Key",
    "PieceLike",
    "Problem",
    "Reach",
    "ShortestPath",
    "SimplePath",
    "Tour",
]

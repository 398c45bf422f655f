"""The words of the domain, as plain values."""

from crossleap.model.answer import Answer, Certificate, Evidence, Expect, Leaps, Status
from crossleap.model.board import Board
from crossleap.model.cost import Cost, DecimalCost, RootSum, Scale
from crossleap.model.endless import Endless
from crossleap.model.graph import Graph
from crossleap.model.ground import Ground, Naming, Node, Route, Square, Walk
from crossleap.model.piece import Piece
from crossleap.model.questions import (
    FEATURES,
    QUESTIONS,
    BestPath,
    Distances,
    Journey,
    KShortest,
    Problem,
    Reach,
    ShortestPath,
    Tour,
)
from crossleap.model.questions.simple_path import SimplePath
from crossleap.model.result import Result

__all__ = [
    "FEATURES",
    "QUESTIONS",
    "Answer",
    "BestPath",
    "Board",
    "Certificate",
    "Cost",
    "DecimalCost",
    "Distances",
    "Endless",
    "Evidence",
    "Expect",
    "Graph",
    "Ground",
    "Journey",
    "KShortest",
    "Leaps",
    "Naming",
    "Node",
    "Piece",
    "Problem",
    "Reach",
    "Result",
    "RootSum",
    "Route",
    "Scale",
    "ShortestPath",
    "SimplePath",
    "Square",
    "Status",
    "Tour",
    "Walk",
]

"""The words of the domain: squares, boards, pieces, problems and answers."""

from crossleap.model.answer import Answer, Certificate, Evidence, Route, Status
from crossleap.model.board import Board, Square
from crossleap.model.piece import Piece
from crossleap.model.problem import Problem, Reach, ShortestPath, Tour

__all__ = [
    "Answer",
    "Board",
    "Certificate",
    "Evidence",
    "Piece",
    "Problem",
    "Reach",
    "Route",
    "ShortestPath",
    "Square",
    "Status",
    "Tour",
]

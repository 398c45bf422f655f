"""Each way of giving costs keeps the user's numbers, or refuses them."""

import decimal
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from crossleap import BestPath, Board, DecimalCost, Graph, InputError, ShortestPath, solve

TOWNS = pd.DataFrame([[0, 1, 9], [1, 0, 2], [9, 2, 0]], index=list("abc"), columns=list("abc"))


def least(graph, start, goal, **more):
    return solve(ShortestPath(graph, start=start, goals=[goal], **more))


@pytest.mark.parametrize(
    "context",
    [
        {"prec": 2},
        {"prec": 6, "rounding": decimal.ROUND_UP},
        {"Emax": 3, "Emin": -1},
        {"traps": [decimal.Inexact, decimal.Rounded, decimal.FloatOperation]},
    ],
)
def test_the_callers_decimal_context_plays_no_part(context):
    edges = [(1, 2, 12345.61), (2, 3, Fraction(1, 100)), (1, 3, Decimal("12345.64"))]
    with decimal.localcontext(**context):
        result = least(Graph(3, edges), 1, 3)
        rounded = least(Graph(4, [*edges, (3, 4, Fraction(1, 3))]), 1, 4)
    assert (str(result.cost), result.path) == ("12345.62", [1, 2, 3])
    assert str(rounded.cost).startswith("12345.95333333333333333333")


@pytest.mark.parametrize("kind", [np.int8, np.int64, float])
def test_repeats_in_a_sparse_matrix_are_summed(kind):
    given = sparse.coo_array((np.array([100, 90, 1], kind), ([0, 0, 1], [1, 1, 2])), shape=(3, 3))
    assert least(Graph.from_matrix(given), 0, 2).cost == 191
    assert given.nnz == 3


def test_nan_may_mark_no_edge_in_a_sparse_matrix():
    given = sparse.csr_array([[0, 1, nan], [1, 0, 2], [nan, 2, 0]])
    assert least(Graph.from_matrix(given, no_edge=nan), 0, 2).cost == 3


def test_a_mask_is_never_dropped():
    masked = np.ma.array([5, 5, 1], mask=[0, 0, 1])
    table = np.ma.array([[1, 2], [3, 4]], mask=[[0, 1], [0, 0]])
    for make in (
        lambda: Graph.from_arrays([0, 1, 0], [1, 2, 2], masked),
        lambda: Graph.from_arrays(masked, [1, 2, 2]),
        lambda: Graph(4, table[:1]),
        lambda: Board(2, 2, costs=table),
        lambda: Board.from_mask(2, 2, table),
    ):
        with pytest.raises(InputError, match="masked"):
            make()
    with pytest.raises(InputError, match="no number"):
        Graph.from_points(table)
    roads = np.ma.masked_equal([[0, 5, 1], [5, 0, 5], [1, 5, 0]], 1)
    assert least(Graph.from_matrix(roads), 0, 2).cost == 10
    assert least(Graph.from_arrays([0], [1], np.ma.array([0.5])), 0, 1).cost == 0.5


@pytest.mark.parametrize("kind", [Decimal, lambda x: x if x == inf else Fraction(x)])
@pytest.mark.parametrize(
    "rows",
    [[[0, 1.5, inf], [1.5, 0, 0], [inf, 0, 0]], [[-1, 1.5, -1], [1.5, -1, 2], [-1, 2, -1]]],
)
def test_a_matrix_of_decimals_or_fractions_is_read_as_one_of_floats(kind, rows):
    assert Graph.from_matrix([list(map(kind, row)) for row in rows]) == Graph.from_matrix(rows)


def test_digits_that_a_float_lacks_are_kept():
    text = "0.30000000000000000000000000000000001"
    for long in (Decimal(text), Fraction(text), DecimalCost(int(text[2:]), len(text) - 2)):
        rows = [[0, Decimal("0.1"), long], [inf, 0, Decimal("0.2")], [inf, inf, 0]]
        listed = Graph.from_arrays([0, 1, 0], [1, 2, 2], [0.1, 0.2, long])
        for graph in (Graph.from_matrix(rows), listed):
            assert least(graph, 0, 2, count=True).count == 1


def test_a_fraction_with_no_decimal_form_is_refused_where_every_digit_counts():
    third = Fraction(1, 3)
    graph = Graph(4, [(1, 2, third), (2, 3, third), (3, 4, third), (1, 4, 1)])
    assert least(graph, 1, 4).tolerance == 1e-9
    with pytest.raises(InputError, match="common denominator"):
        least(graph, 1, 4, count=True)
    with pytest.raises(InputError, match="common denominator"):
        BestPath(graph, start=1, goals=[4], objective="longest")
    with pytest.raises(InputError, match="2,000 decimals"):
        Graph(2, [(1, 2, Decimal("1e-999999"))])


def test_a_dataframes_columns_are_matched_by_their_labels():
    shuffled = TOWNS[["c", "a", "b"]]
    for names in (shuffled.index, shuffled.columns):
        assert least(Graph.from_matrix(shuffled, names=names), "a", "c").cost == 3
    assert least(Graph.from_matrix(shuffled), 0, 2).cost == 3
    numbered = shuffled.set_axis([1, 2, 3]).set_axis(["3", "1", "2"], axis=1)
    assert least(Graph.from_matrix(numbered), 0, 2).cost == 3
    with pytest.raises(InputError, match="only one has 'c'"):
        Graph.from_matrix(TOWNS.set_axis(list("abd"), axis=1))
    assert Board(1, 2, costs=pd.DataFrame([[7, 8]])).costs == [[7, 8]]


def test_a_missing_value_is_refused_by_its_place():
    frame = TOWNS.astype("Int64")
    frame.iloc[0, 2] = pd.NA
    with pytest.raises(InputError, match="row 0, column 2"):
        Graph.from_matrix(frame)
    for make in (
        lambda: Graph.from_arrays([0, 1], [1, 2], frame["c"][:2]),
        lambda: Graph.from_arrays(frame["c"][:2], [1, 2]),
        lambda: Graph(2, [(1, 2, pd.NA)]),
        lambda: Graph(2, [(1, pd.NA)]),
        lambda: Graph([1, pd.NA], []),
        lambda: Graph.from_points(frame),
        lambda: Board(3, 3, costs=frame),
        lambda: Board.from_mask(3, 3, frame),
    ):
        with pytest.raises(InputError):
            make()

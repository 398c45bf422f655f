"""A route on a graph, as people and solvers write one. What may have been misread is refused."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.notation import Notation, node_named
from crossleap.formats.routes.given import Given, as_moves
from crossleap.formats.tables.numbers import number
from crossleap.formats.tables.tokenizer import Line
from crossleap.model import Graph, Node, Problem

_ARROW = r"<?[-=–—]+>|[→⟶➔➜⇒]"
_BETWEEN_NODES = (r"\s", r"[;\n]", r"[,;\n]", r"[\s,;\[\]()]", r"[-|\s,;\[\]()]")


def read(lines: list[Line], problem: Problem, graph: Graph, notation: Notation) -> Given:
    rows = [line.text.replace(",", " ").split() for line in lines]
    if edges := _by_edges(rows, problem, graph):
        return of_values(edges, problem, graph, notation)
    words, length = words_of("\n".join(line.text for line in lines), graph), None
    for skipped in (1, 2):  # numbers alone on the first lines may be a count and a cost
        heads = [number(row[0]) if len(row) == 1 else None for row in rows[:skipped]]
        rest = words_of("\n".join(line.text for line in lines[skipped:]), graph)
        if None not in heads and rest and _is_the_route(rest, words, rows[skipped], problem, graph):
            words, length = rest, heads[-1]
    gaps = re.findall(r"[^\w.]+", "\n".join(line.text.strip() for line in lines))
    is_grouped = len(set(gaps)) > 1
    return replace(of_values(words, problem, graph, notation, is_grouped), length=length)


def _is_the_route(
    rest: list[Node], words: list[Node], next_row: list[str], problem: Problem, graph: Graph
) -> bool:
    """Return whether the route is `rest`, and not all of `words`."""
    is_round = len(words) == graph.size + 1 == len(set(words)) + 1 and words[0] == words[-1]
    if problem.visits_all and is_round:
        return False
    if problem.visits_all and len(set(words)) == len(words) <= graph.size:
        return len(next_row) > 1 and len(words) < graph.size
    is_a_whole_tour = problem.visits_all and len(set(rest)) == graph.size
    starts_later = rest[0] in problem.starts and words[0] not in problem.starts
    return len(next_row) > 1 or is_a_whole_tour or starts_later or not graph.is_free(words[0])


def _by_edges(rows: list[list[str]], problem: Problem, graph: Graph) -> list[str] | None:
    """Return the nodes of a route with a move and its cost on each line, as Concorde writes it."""
    moves = rows[1:] if rows and len(rows[0]) < 3 else rows
    if len(moves) < 2 or any(len(row) != 3 or number(row[2]) is None for row in moves):
        return None
    if [row[1] for row in moves[:-1]] != [row[0] for row in moves[1:]]:
        return None
    return [*(row[0] for row in moves), moves[-1][1]]


def words_of(text: str, graph: Graph) -> list[Node]:
    """Return the text split at the marks that give most names of nodes."""
    best: list[Node] = []
    best_score = 0.0, 0
    for marks in _BETWEEN_NODES:
        words = re.split(marks, re.sub(_ARROW, " ; " if marks != r"\s" else " ", text))
        nodes = [node_named(word.strip(), graph) for word in words if word.strip()]
        known = len([x for x in nodes if graph.is_free(x) or type(x) is int]) / max(1, len(nodes))
        if (known, len(nodes)) > best_score:
            best, best_score = nodes, (known, len(nodes))
    return best


def of_values(
    values: Sequence[Any],
    problem: Problem,
    graph: Graph,
    notation: Notation,
    is_grouped: bool = False,
) -> Given:
    """Return the route of a list of nodes, or of moves. A number may stand for its digits.

    If its text `is_grouped`, as in a-b, b-c, then it may name each move by both ends.
    """
    nodes: list[Node] = [
        x if graph.is_free(x) else node_named(str(x), graph) for x in graph.walk(values)
    ]
    is_by_moves = all(isinstance(x, list | tuple) and len(x) == 2 for x in values)
    if values and is_by_moves and not any(map(graph.is_free, nodes)):
        ends = [end for move in values for end in move]
        return of_values(ends, problem, graph, notation, is_grouped=True)
    if not nodes:
        raise InputError("it holds no route; list the nodes in order")
    if problem.visits_all:
        nodes = _numbered_as(graph, nodes)
    _require_nodes(graph, nodes)
    if is_grouped and (moves := as_moves(nodes)):
        has_loops = any(map(int.__eq__, graph.tails, graph.heads))
        nodes = nodes if has_loops else moves
    return Given(notation, nodes)


def _numbered_as(graph: Graph, tour: list[Node]) -> list[Node]:
    """A whole tour shows whether its solver counts from 0 or from 1."""
    if isinstance(graph.nodes, range):
        for shift in (1, -1):
            if set(tour) == {node - shift for node in graph.nodes}:
                return [node + shift for node in tour]
    return tour


def _require_nodes(graph: Graph, route: list[Node]) -> None:
    for stray in (node for node in route if not graph.is_free(node)):
        hint = ""
        if all(type(node) is int for node in route) and isinstance(graph.nodes, range):
            hint = f"; the nodes are {graph.nodes[0]} to {graph.nodes[-1]}"
        raise InputError(f"it cannot be read as a route, as {quote(stray)} is no node{hint}")

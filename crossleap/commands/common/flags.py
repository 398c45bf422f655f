"""A problem from command-line flags."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import click

from crossleap.commands.common import grounds, output
from crossleap.commands.common.help import Command
from crossleap.commands.common.options import together
from crossleap.errors import InputError, at
from crossleap.formats.graphs import FORMATS, GraphFile, load_graphs
from crossleap.formats.notation import Notation, is_chess
from crossleap.formats.notes import AmbiguityError, choice
from crossleap.formats.options import Wanted
from crossleap.model import (
    BestPath,
    Endless,
    Ground,
    KShortest,
    Node,
    Piece,
    Problem,
    Reach,
    ShortestPath,
    Tour,
)
from crossleap.model.board import WRAPS
from crossleap.text import place_of

_FILE: dict[str, Any] = {"type": click.Path(), "metavar": "FILE"}

board_options = together(
    click.option("--board", metavar="ROWSxCOLS", help="8 means 8x8; or endless.  [default: 8x8]"),
    click.option("--map", "map_file", help="A grid, a table, an image or a MovingAI map.", **_FILE),
    click.option(
        "--legend",
        metavar="ROLE=CHARACTERS",
        multiple=True,
        help="For --map or --costs: wall, free, start or goal.",
    ),
    click.option(
        "--separator", metavar="MARK", help="Between a file's cells: comma, space, none..."
    ),
    click.option(
        "--blank-lines",
        type=click.Choice(["rows", "skip"]),
        help="What a map's lines of spaces are.",
    ),
    click.option(
        "--wall", "walls", metavar="SQ...", multiple=True, help="Squares that nothing lands on."
    ),
    click.option(
        "--wrap",
        type=click.Choice(WRAPS, case_sensitive=False),
        help="With rows, the first row follows the last.",
    ),
    click.option("--costs", help="A table of what it costs to land on each square.", **_FILE),
    click.option(
        "--link", "links", metavar="FROM:TO[:COST]", multiple=True, help="An extra one-way move."
    ),
    click.option(
        "--piece",
        help="A name, P,Q, steps(1,0 0,1), or a union with +.  [default on a --board: knight]",
    ),
    click.option("--graph", help="A graph file, in place of the board and the piece.", **_FILE),
    click.option(
        "--graph-format",
        type=click.Choice(FORMATS, case_sensitive=False),
        metavar="NAME",
        help=f"If the file does not tell: {', '.join(FORMATS)}.",
    ),
    click.option(
        "--one-way/--two-way", default=None, help="Whether edges lead only from their first node."
    ),
    click.option("--weight", metavar="NAME", help="The column or attribute of the costs, or none."),
    click.option(
        "--missing-cost", metavar="COST", help="Of an edge that the file gives none, or skip."
    ),
    click.option("--sheet", metavar="NAME", help="Which of a workbook's sheets to read."),
    click.option("--columns", metavar="A,B", help="Those of the ends, or of the coordinates."),
    click.option(
        "--metric",
        type=click.Choice(("euclidean", "manhattan", "great-circle"), case_sensitive=False),
        help="The distance between two places.",
    ),
    click.option("--no-edge", metavar="VALUE", help="A matrix's entry for no edge, or none."),
    click.option("--comment", metavar="MARK", help="What opens a comment in a table, or none."),
    click.option(
        "--header/--no-header", default=None, help="Whether a table's first row is a heading."
    ),
    click.option(
        "--decimal-mark", type=click.Choice(["comma", "point"]), help="If the costs do not tell."
    ),
    click.option(
        "--base",
        type=click.IntRange(0, 1),
        metavar="0|1",
        help="What rows and columns count from, or a file's unnamed nodes.",
    ),
    click.option("--xy", is_flag=True, help="The column comes before the row."),
    click.option(
        "--from",
        "starts",
        metavar="SQ",
        multiple=True,
        help="A start: ROW,COL, a name such as a1, or a node.",
    ),
)
goals = click.option("--to", "goals", metavar="SQ...", multiple=True, help="One or more goals.")
FURNITURE_FLAGS = ("board", "map_file", "legend", "walls", "wrap", "costs", "links")
GRAPH_FLAGS = (
    *("graph_format", "one_way", "weight", "missing_cost"),
    *("columns", "metric", "no_edge", "comment"),
)
TABLE_FLAGS = ("separator", "header", "decimal_mark", "sheet", "blank_lines")
_OTHER_FLAGS = ("piece", "graph", "base", "xy", "starts", "goals")
PIECES_OF_A_MAP = (
    choice("it steps up, down, left and right", "--piece", "wazir"),
    choice("it steps diagonally too", "--piece", "king"),
    choice("it leaps as a knight, even over walls", "--piece", "knight"),
)
_SPELLINGS = {"map_file": "map", "walls": "wall", "links": "link"}


class SquaresCommand(Command):
    """Reads `--wall a1 b2` as `--wall a1 --wall b2`, and likewise `--to` and `--link`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for word in args:
            if spread[-2:-1] in (["--wall"], ["--to"], ["--link"]) and not re.match(
                r"-\D|-$", word
            ):
                spread.append(spread[-2])
            spread.append(word)
        return super().parse_args(ctx, spread)


@dataclass(frozen=True)
class Setup:
    """What the flags say, before it is known which question they ask."""

    notation: Notation
    piece: Piece | None
    starts: list[Node]
    goals: list[Node]
    notes: list[str]
    """What the readers skipped or assumed."""
    file: GraphFile | None = None
    clues: Sequence[tuple[int, Node]] = ()

    @property
    def ground(self) -> Ground:
        return self.notation.ground

    def required_starts(self) -> list[Node]:
        if not self.starts:
            raise InputError(
                f"--from is missing; give the start, as in --from {'1,1' if self.piece else 1}"
            )
        return self.starts

    def _ends(self) -> dict[str, Any]:
        self.from_the_file("question with no limits")
        starts = self.required_starts()
        if not self.goals:
            raise InputError(
                f"--to is missing; give a goal, as in --to {'8,8' if self.piece else 2}"
            )
        return {"starts": starts, "goals": self.goals}

    def from_the_file(self, kind: str) -> dict[str, Any]:
        """Return the arguments that a file with limits gives. It is refused for another kind."""
        return self.file.arguments_for(kind) if self.file else {}

    def path(
        self, count: bool, max_moves: int | None = None, limits: dict[str, float] | None = None
    ) -> ShortestPath:
        own = self.from_the_file("path")
        starts, goals = self.starts or own.get("starts", []), self.goals or own.get("goals", [])
        ends = replace(self, starts=starts, goals=goals, file=None)._ends()
        limits = own.get("limits", {}) | (limits or {})
        return ShortestPath(
            self.ground, self.piece, count=count, max_moves=max_moves, limits=limits, **ends
        )

    def best_path(self, objective: str) -> Problem:
        return BestPath(self.ground, self.piece, objective=objective, **self._ends())

    def k_shortest(self, k: int, walks: bool) -> Problem:
        return KShortest(self.ground, self.piece, k=k, walks=walks, **self._ends())

    def reach(self, moves: int, within: bool) -> Problem:
        ends = self._ends()
        with at("--moves"):
            return Reach(self.ground, self.piece, k=moves, within=within, **ends)

    def free_ends(self) -> dict[str, Node]:
        """Return the start and the end of a route that repeats no node; either may be None."""
        for flag, what, nodes in (("--from", "start", self.starts), ("--to", "end", self.goals)):
            if len(nodes) > 1:
                raise InputError(f"{flag}: a tour or a simple path has only one {what}; keep one")
        return {"start": next(iter(self.starts), None), "end": next(iter(self.goals), None)}

    def tour(self, **asked: Any) -> Tour:
        fixed = self.file.fixed_edges if self.file else ()
        given = self.free_ends() | asked
        own = self.from_the_file("tour")
        for name in ("windows", "before"):
            given[name] = [*own.get(name, ()), *given.get(name, ())]
        stated = {
            name: value for name, value in given.items() if value is not None and value is not False
        }
        return Tour(self.ground, self.piece, fixed_edges=fixed, **own | stated)


def take_setup(
    flags: dict[str, Any], wanted: Wanted = "best route", is_tour: bool = False, **limits: Any
) -> Setup:
    """Remove the problem's flags from `flags`, and return what they say.

    `limits` are fields of a `Reading`."""
    setup = next(take_setups(flags, wanted, is_tour, **limits))
    if setup.file and setup.file.has_many:
        raise InputError("--graph: the file holds several graphs, and this takes one; keep one")
    return setup


def take_setups(
    flags: dict[str, Any], wanted: Wanted, is_tour: bool = False, **limits: Any
) -> Iterator[Setup]:
    """As `take_setup`, but yield one for each graph of a file that holds several."""
    names = *FURNITURE_FLAGS, *GRAPH_FLAGS, *TABLE_FLAGS, *_OTHER_FLAGS
    given = {name: flags.pop(name, ()) for name in names} | {"clues": flags.pop("clues", None)}
    if given["graph"] is None:
        setup = _on_board(given)
        if given["map_file"] is not None and given["piece"] is None and not is_tour:
            with at(place_of(given["map_file"])):
                raise AmbiguityError("a map does not say what moves on it", *PIECES_OF_A_MAP)
        yield setup
        return
    _refuse(
        given,
        (*FURNITURE_FLAGS, "piece", "xy"),
        "is for boards, and --graph stands in place of one",
    )
    asked_nodes = (*given["starts"], *given["goals"])
    reading = replace(grounds.reading_of(given), wanted=wanted, asked_nodes=asked_nodes, **limits)
    with at(place_of(given["graph"])):
        file = load_graphs(given["graph"], reading)
    notes = output.reading_notes(given["graph"], file.notes)
    graphs = iter(file.graphs)
    while True:
        with at(place_of(given["graph"])):
            graph = next(graphs, None)
        if graph is None:
            return
        notation = Notation(graph)
        yield Setup(
            notation,
            None,
            *_ends(given, notation),
            notes,
            file,
            grounds.clues_on_a_graph(given["clues"], notation),
        )


def _on_board(given: dict[str, Any]) -> Setup:
    _refuse(given, GRAPH_FLAGS, "needs --graph")
    with at("--piece"):
        piece = Piece("knight" if given["piece"] is None else given["piece"])
    chess = is_chess(next(iter((*given["starts"], *given["goals"], *given["walls"])), ""))
    style = {
        "chess": chess,
        "base": 1 if given["base"] is None else given["base"],
        "xy": given["xy"],
    }
    if str(given["board"]).strip().lower() == "endless":
        why = "has no meaning on the endless board, where all squares are alike"
        _refuse(given, (*FURNITURE_FLAGS[1:], *TABLE_FLAGS), why)
        notation = Notation(Endless(), **style)
        return Setup(notation, piece, *_ends(given, notation), [])
    drawn, notes, clues = grounds.with_clues(given)
    notation = Notation(grounds.furnished(drawn.board, given, style), **style)
    starts, goals = _ends(given, notation)
    return Setup(notation, piece, starts or drawn.starts, goals or drawn.goals, notes, clues=clues)


def _ends(given: dict[str, Any], notation: Notation) -> tuple[list[Node], list[Node]]:
    with at("--from"):
        starts = [notation.parse_free(text, "start") for text in given["starts"]]
    with at("--to"):
        return starts, [notation.parse_free(text, "goal") for text in given["goals"]]


def _refuse(given: dict[str, Any], names: Iterable[str], why: str) -> None:
    for name in names:
        if given[name]:
            flag = _SPELLINGS.get(name, name.replace("_", "-"))
            raise InputError(f"--{flag} {why}; leave it out")

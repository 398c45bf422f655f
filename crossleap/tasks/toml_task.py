"""The task that a file describes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from crossleap.checker import RejectionError
from crossleap.errors import InputError, UndecidedError, quote
from crossleap.grading.grader import Grade, Terms, grade_answer, of_rejection
from crossleap.limits import MAX_NODES
from crossleap.model import Answer, Board, Ground, Piece, Reach, ShortestPath, Tour
from crossleap.model.endless import Endless
from crossleap.tasks.input_format import read_tests, write_tests
from crossleap.tasks.instance import Instance, Place
from crossleap.tasks.output_format import Claim, Printer
from crossleap.tasks.promises import flaws_of_input, flaws_of_test, free_ends, given_ends, is_wall
from crossleap.tasks.spec import ROUTES, Spec
from crossleap.tasks.task import Question, Task, Truth

if TYPE_CHECKING:
    from crossleap.tasks.rules import View


class TomlTask(Task[Instance]):
    def __init__(self, spec: Spec) -> None:
        self.spec, self.printer = spec, Printer(spec)
        self.name, self.title = spec.file.name or spec.path.stem, spec.file.title
        self.function, self.promises_a_route = spec.file.function, "path" in spec.file.promises
        self.rules = None
        if spec.rules_path:
            from crossleap.tasks.rules import Rules

            self.rules = Rules(spec.rules_path)
        self.prints_route = not set(spec.claims).isdisjoint(ROUTES)
        self.view = lru_cache(maxsize=4)(self._view)
        self.explored = lru_cache(maxsize=2)(self._explored)
        self.most_states = MAX_NODES

    def read(self, text: str) -> list[Instance]:
        tests, sound = [], dict[Instance, Instance]()
        for test, words in read_tests(self.spec, text):
            if test not in sound and (flaw := self.flaw_of(test)):
                raise words.error(flaw)
            tests.append(sound.setdefault(test, test))
        if tests and (flaw := next(flaws_of_input(self.spec, tests), None)):
            raise InputError(flaw)
        return tests

    def write(self, tests: Sequence[Instance]) -> str:
        return write_tests(self.spec, tests)

    def flaw_of(self, test: Instance) -> str | None:
        flaw = next(flaws_of_test(self.spec, test), None)
        if not flaw and self.rules and not self.rules.valid(self._bare_view(test)):
            return "the task's rules say that this test is not valid"
        return flaw

    def flaw(self, tests: Sequence[Instance]) -> str | None:
        flaws = chain(flaws_of_input(self.spec, tests), map(self.flaw_of, set(tests)))
        return next(filter(None, flaws), None)

    def shape(self, test: Instance) -> tuple[int, ...]:
        if test.shape:
            return test.shape
        places = [*given_ends(self.spec, test, "start"), *given_ends(self.spec, test, "goal")]
        sides = [max(axis) - min(axis) + 1 for axis in zip(*places, strict=True)]
        return tuple(sides or [max((abs(value) for _, value in test.numbers), default=1)])

    def piece(self, test: Instance) -> Piece:
        leap: Any = (*test.values("p"), *test.values("q"))
        return self.spec.piece or Piece(leap or "wazir")

    def board(self, test: Instance) -> Board:
        alphabet, (rows, cols) = self.spec.alphabet, test.shape[-2:]
        costs = None
        if alphabet.prices is not None:
            prices = {code: alphabet.cost(code) for code in set(test.cells)}
            flat = list(map(prices.__getitem__, test.cells))
            costs = [flat[begin : begin + cols] for begin in range(0, len(flat), cols)]
        if not test.cells:
            return Board(rows, cols, wrap=self.spec.file.wrap)
        mask = alphabet.mask(test.cells)
        return Board.from_mask(rows, cols, mask, wrap=self.spec.file.wrap, costs=costs)

    def _bare_view(self, test: Instance) -> "View":
        from crossleap.tasks.rules import View

        return View(self.spec, test, partial(self.board, test), self.piece(test))

    def _view(self, test: Instance) -> "View":
        assert self.rules
        return self.rules.prepared(self._bare_view(test))

    def _explored(self, test: Instance) -> tuple[Ground, list[Any], list[Any]]:
        """The ground, the starts and the goals."""
        if not self.rules:
            ground = self.board(test) if test.shape else Endless()
            return ground, *free_ends(self.spec, test)
        view, file = self.view(test), self.spec.file
        past_goals = self.prints_route or self.spec.wants_table or file.kind != "path"
        graph, goals = self.rules.explore(view, past_goals, self.most_states)
        return graph, self.rules.starts(view), goals

    def ask(self, test: Instance) -> Question:
        spec, file, count = self.spec, self.spec.file, "count" in self.spec.claims
        ground, starts, goals = self.explored(test)
        piece = None if self.rules else self.piece(test)
        if file.kind == "tour":
            if self.rules:
                raise InputError("a tour takes no rules")
            blocked = len(given_ends(spec, test, "start") + given_ends(spec, test, "goal"))
            if not ground.free_count or blocked > len(starts + goals):
                return Question(None)
            start, end = (next(iter(ends), None) for ends in (starts, goals))
            directed = count and not file.closed
            return Question(
                Tour(
                    ground,
                    piece,
                    closed=file.closed,
                    start=start,
                    end=end,
                    count=count,
                    directed=directed,
                )
            )
        goals = starts[:1] if spec.wants_table else goals
        if not starts or not goals:
            return Question(None)
        if file.kind == "reach":
            k = [*test.values("k"), spec.limits["k"][0]][0]
            return Question(Reach(ground, piece, None, goals, k, within=file.within, starts=starts))
        problem = ShortestPath(ground, piece, None, goals, count=count, starts=starts)
        return Question(problem, spec.wants_table)

    def _squares(self, truth: Truth) -> list[Place]:
        route = truth.result.path or []
        if not self.rules:
            return route
        with self.rules.running():
            squares = map(self.rules.square, route)
            return [tuple(x + 1 for x in s) for s in squares if isinstance(s, tuple)]

    def _extra(self, test: Instance, route: Sequence[Place]) -> int:
        """What the first square adds to a length."""
        if self.spec.file.output.length == "moves":
            return 0
        alphabet = self.spec.alphabet
        if alphabet.prices is None:
            return 1
        return alphabet.cost(test.cells[test.index((route or free_ends(self.spec, test)[0])[0])])

    def claim(self, test: Instance, truth: Truth, with_route: bool = True) -> Claim:
        """The right answer, in the task's terms."""
        result, spec, output = truth.result, self.spec, self.spec.file.output
        if spec.wants_table:
            return self._table_claim(test, truth)
        if result.status != "found":
            return Claim(False)
        if self.prints_route and result.route is None:
            raise UndecidedError(f"{result.backend} gives no route; choose another backend")
        route = (
            self._squares(truth)
            if (self.prints_route and with_route) or spec.alphabet.prices is not None
            else []
        )
        count = result.count or 0
        numbers = {
            "length": int(result.length or 0) + self._extra(test, route),
            "count": count % output.modulus if output.modulus else count,
        }
        return Claim(True, numbers, route)

    def _table_claim(self, test: Instance, truth: Truth) -> Claim:
        spec, output = self.spec, self.spec.file.output
        flat = [-1] * test.size if truth.table is None else truth.table.ravel().tolist()
        if self.rules and truth.problem:
            reached = sorted(
                zip(flat, truth.problem.board.free_squares(), strict=True), key=lambda x: -x[0]
            )
            flat = [-1] * test.size
            for distance, state in reached:
                if isinstance(square := self.rules.square(state), tuple):
                    flat[test.index(tuple(x + 1 for x in square))] = distance
        mask, extra = spec.alphabet.mask(test.cells), output.length == "squares"
        reachable = len(flat) - flat.count(-1)
        if "farthest" in spec.claims and reachable < test.size - mask.count(1):
            return Claim(False)
        table = None
        if "table" in spec.claims:
            names = {x: str(x + extra) for x in set(flat)} | {-1: str(output.unreachable)}
            table = list(map(names.__getitem__, flat))
            if output.wall is not None and mask:
                table = [str(output.wall) if w else x for x, w in zip(table, mask, strict=True)]
        return Claim(True, {"farthest": max(flat) + extra, "reachable": reachable}, None, table)

    def print_answers(self, tests: Sequence[Instance], truths: Sequence[Truth]) -> str:
        known = dict(zip(tests, truths, strict=True))
        claims = {test: self.claim(test, truth) for test, truth in known.items()}
        if "{case" not in self.spec.found + self.spec.no_path:
            texts = {test: self.printer.write(test, claim, 0) for test, claim in claims.items()}
            return "".join(map(texts.__getitem__, tests))
        return "".join(self.printer.write(t, claims[t], case) for case, t in enumerate(tests, 1))

    def grade(self, tests: Sequence[Instance], truths: Sequence[Truth], output: str) -> Grade:
        if not self.prints_route:  # then only one output is right
            right = self.print_answers(tests, truths)
            if output == right or output.split() == right.split():
                return Grade("ok")
        words, number = self.printer.words(output), None
        try:
            for number, (test, truth) in enumerate(zip(tests, truths, strict=True)):
                due = self.claim(test, truth, with_route=False)
                if self.prints_route or not words.skips(self.printer.write(test, due, number + 1)):
                    goals = set(self._goal_squares(test, truth)) if self.prints_route else set()
                    claim = self.printer.read(test, words, number + 1, goals)
                    if (one := self._grade(test, truth, due, claim)).failed:
                        return one.of_test(number, len(tests))
            number = None
            words.finish()
        except InputError as error:
            return Grade("malformed", str(error), number)
        return Grade("ok")

    def _goal_squares(self, test: Instance, truth: Truth) -> list[Place]:
        if not (self.rules and isinstance(truth.problem, ShortestPath | Reach)):
            return free_ends(self.spec, test)[1]
        return self._squares(
            truth._replace(result=replace(truth.result, route=truth.problem.goals))
        )

    def _grade(self, test: Instance, truth: Truth, due: Claim, claim: Claim) -> Grade:
        spec, said, name = self.spec, claim.numbers, partial(self.printer.name, test)
        if claim.objection:
            return Grade("wrong-route", claim.objection)
        if claim.route is not None and truth.problem:
            try:
                route = (
                    self.rules.follow(self.view(test), claim.route, name)
                    if self.rules and claim.route
                    else claim.route
                )
            except RejectionError as rejection:
                return of_rejection(rejection)
            length = said["length"] - self._extra(test, claim.route) if "length" in said else None
            priced = truth.problem.priced
            answer = Answer(
                "found",
                route,
                None if priced else length,
                truth.result.count,
                cost=length if priced else None,
            )
            grade = grade_answer(
                truth.problem,
                answer,
                truth.answer,
                Terms(name, spec.file.output.shortest, spec.file.output.length == "squares"),
            )
            if grade.failed:
                return grade
            said = {key: value for key, value in said.items() if key != "length"}
        if claim.found != due.found:
            noun = "tour" if spec.file.kind == "tour" else "path"
            if spec.wants_table:
                cut = "some square is cut off"
                return Grade(
                    *(
                        ("false-path", f"it gives a distance, but {cut}")
                        if claim.found
                        else ("false-no-path", f"it says that {cut}, and none is")
                    )
                )
            if claim.found:
                return Grade("false-path", f"it says that there is a {noun}, and there is none")
            assert truth.problem
            return grade_answer(truth.problem, Answer("none"), truth.answer)
        for key, value in said.items():
            if value != (right := due.numbers[key]):
                verdict = "wrong-count" if key in ("count", "reachable") else "wrong-length"
                what = {"length": "the least is", "farthest": "the farthest is"}.get(
                    key, "there are"
                )
                return Grade(verdict, f"it says {quote(value)}, and {what} {quote(right)}")
        for index, (given, right_word) in enumerate(
            zip(claim.table or (), due.table or (), strict=False)
        ):
            if given != right_word:
                return Grade(
                    "wrong-length",
                    f"it has {quote(given)} on {name(test.at(index))}, where {right_word} is right",
                )
        return Grade("ok")

    def picture(self, test: Instance, truth: Truth) -> str | None:
        spec = self.spec
        if (
            len(test.shape) != 2
            or max(test.shape) > 30
            or spec.wants_table
            or "board" in spec.claims
        ):
            return None
        from crossleap.formats.text_boards import draw

        labels: dict[Any, str] = {}
        for end, letter in (("goal", "G"), ("start", "S")):
            labels |= {p: letter for p in given_ends(spec, test, end) if not is_wall(spec, test, p)}
        labels |= {place: str(step) for step, place in enumerate(self._squares(truth))}
        return draw(self.board(test), labels)

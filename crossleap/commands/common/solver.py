"""What the commands that answer a question share."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from crossleap import engine
from crossleap.commands.common import options, output, showing
from crossleap.commands.common.flags import Setup
from crossleap.engine.compare import Comparison
from crossleap.engine.listing import all_routes, on_shortest_paths, why_uncounted
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, at, digits
from crossleap.formats.files import write_file
from crossleap.formats.notation import Notation
from crossleap.formats.stored.cases import Case, case_line
from crossleap.formats.stored.results import result_line
from crossleap.formats.structured import to_json
from crossleap.formats.wording import describe, headline
from crossleap.machine import cores
from crossleap.model import Distances, KShortest, Problem, Result, ShortestPath
from crossleap.model.ground import plain
from crossleap.plugin import registry
from crossleap.text import place_of, printable, read_text

JSON_PATHS = 10_000
MOST_SHADED = 25_000_000


save_case = click.option(
    "--save-case",
    type=click.Path(),
    metavar="FILE",
    help="Write the problem as a case file, for `verify` and the verifier.",
)

solving_options = options.together(
    options.backend(),
    options.prove,
    options.presolve,
    options.time_limit(),
    options.memory_limit,
    options.seed,
    options.jobs,
    options.picture,
    click.option(
        "--draw/--no-draw",
        default=None,
        help="Print the board.  [default: if it fits the terminal]",
    ),
    options.as_json,
    save_case,
)
checking = click.option(
    "--check", type=click.Path(), metavar="FILE", help="Judge this answer of yours. Exit 0: right."
)
all_option = click.option("--all", "every", is_flag=True, help="List them, and count them.")
listing = options.together(
    all_option,
    click.option(
        "--limit",
        type=click.IntRange(0, 10**18),
        metavar="N",
        help=f"List at most N.  [default: all; {JSON_PATHS} with --json]",
    ),
)


@dataclass
class Solver:
    """The options of a solving command."""

    backend: str | None
    prove: bool | None
    presolve: bool
    time_limit: float
    memory_limit: float | None
    seed: int
    jobs: int | None
    picture: str | None
    draw: bool | None
    as_json: bool
    save_case: str | None = None
    notes: Sequence[str] = ()
    """What the readers of the problem's files skipped or assumed."""

    def __post_init__(self) -> None:
        limits = self.time_limit, self.seed, self.prove, self.presolve, self.memory_limit
        self.settings = Settings(*limits, jobs=self.jobs or cores())
        self._told: set[str] = set()
        if self.backend is not None:
            with at("--backend"):
                registry.select(self.backend)
        if self.picture is not None:
            from crossleap.pictures import require_format

            with at("--picture"):
                require_format(self.picture)

    def save(self, cases: Iterable[Case]) -> None:
        """Write the cases where --save-case says, before anything is solved."""
        if self.save_case is not None:
            write_file(self.save_case, "".join(f"{case_line(case)}\n" for case in cases))

    def solve(self, case: Case) -> Comparison:
        wanted = registry.named(self.backend)
        backends = None if wanted is None else registry.applicable(wanted, case.problem)
        said = [""]
        with output.status(lambda: said[0], 10) as update:

            def progress(text: str) -> None:
                said[0] = text
                update()

            settings = replace(self.settings, progress=progress)
            comparison = engine.answer(case.problem, backends, settings, case.expect, self.show)
        if not case.expect and (why := why_uncounted(comparison)):
            output.warn(f"the paths cannot be counted: {why}")
            return self.solve(Case(case.problem.but(count=False)))
        return comparison

    def show(
        self,
        comparison: Comparison,
        notation: Notation | None = None,
        listing: bool = False,
        **fields: Any,
    ) -> None:
        """`fields` are added to each JSON line. When `listing`, the routes are printed later."""
        for note in comparison.results[0].notes:
            if note not in self._told:
                self._told.add(note)
                output.warn(note)
        if not self.as_json:
            if fields.get("name"):
                output.say(printable(fields["name"]))
            showing.show(comparison, notation, self.draw, route=not listing)
            return
        for result in comparison.results:
            notes = [*self.notes, *result.notes]
            output.say(result_line(result, **fields | ({"notes": notes} if notes else {})))
        for fault in comparison.faults:
            output.warn(f"FAILED {fault}")

    def save_picture(
        self,
        comparison: Comparison,
        notation: Notation | None,
        number: int = 0,
        shade: bool = False,
    ) -> None:
        if self.picture is not None:
            from crossleap.pictures import draw_result, save

            path = Path(self.picture)
            path = path.with_stem(f"{path.stem}-{number}") if number else path
            problem, result = comparison.problem, comparison.closest or comparison.results[0]
            shaded = []
            if shade and isinstance(problem, ShortestPath) and problem.board.size <= MOST_SHADED:
                shaded = on_shortest_paths(problem)
            save(draw_result(result, notation, shaded), path)

    def check(self, problem: Problem, notation: Notation, file: str) -> int:
        from crossleap.commands.common import reviewing
        from crossleap.formats.notes import Notes
        from crossleap.formats.routes.answers import parse_answers
        from crossleap.harness.grading.review import review

        if isinstance(problem, KShortest | Distances):
            return self._check_several(problem, notation, file)
        notes = Notes()
        with at(place_of(file)):
            answers = parse_answers(read_text(file), problem, notation, notes)
        told = [*self.notes, *output.reading_notes(file, notes)]
        self.settings = replace(self.settings, certificates=False)
        found = review(problem, answers, lambda asked: _best_known(self.solve(Case(asked))))
        code = output.settle(0 if found.verdict == "right" else 1)
        if self.picture is not None:
            from crossleap.pictures import save
            from crossleap.pictures.attempts import draw_attempt

            save(draw_attempt(problem, found), self.picture)
        if self.as_json:
            output.say(to_json(reviewing.to_dict(found) | ({"notes": told} if told else {})))
        else:
            reviewing.show(problem, found, notation, self.draw)
        return code

    def _check_several(self, problem: KShortest | Distances, notation: Notation, file: str) -> int:
        from crossleap.formats.notes import Notes
        from crossleap.formats.routes import several
        from crossleap.harness.grading import Terms, grade_answer

        with at(place_of(file)):
            if isinstance(problem, Distances):
                answer = several.parse_table(read_text(file), problem)
            else:
                answer = several.parse_routes(read_text(file), problem, notation, Notes())
        truth = self.solve(Case(problem)).sure()
        grade = grade_answer(problem, answer, lambda: truth, Terms(notation.name))
        backing = "proved" if truth.evidence == "proof" else f"by {truth.backend}, not proved"
        verdict = "right" if grade.verdict == "ok" else "wrong"
        message = grade.message or f"{headline(problem, truth)} ({backing})"
        code = output.settle(0 if verdict == "right" else 1)
        if self.as_json:
            output.say(to_json({"verdict": verdict, "message": message}))
        else:
            output.say(f"{describe(problem, notation)}\n{printable(f'{verdict}: {message}')}")
        return code

    def list_all(self, problem: Problem, notation: Notation, limit: int | None) -> int:
        comparison = self.solve(Case(problem))
        code = output.settle(showing.exit_code(comparison))
        self.save_picture(comparison, notation, shade=comparison.problem.count)
        if problem.count and not comparison.problem.count:
            self.show(comparison, notation)
            return code
        if limit is None and self.as_json:
            limit = JSON_PATHS
        routes = islice(all_routes(comparison, self.time_limit), limit)
        if self.as_json:
            self.show(comparison, paths=list(map(plain, routes)))
            return code
        self.show(comparison, notation, listing=True)
        for nodes in routes:
            output.say(notation.route(nodes))
        total = (comparison.best and comparison.best.count) or 0
        if limit is not None and limit < total:
            what = "shortest paths" if problem.optimum == "shortest" else f"{problem.noun}s"
            output.warn(f"{limit} of {digits(total)} {what} are listed")
        return code

    def answer(
        self,
        problem: Problem,
        notation: Notation,
        check: str | None,
        every: bool = False,
        limit: int | None = None,
    ) -> int:
        if limit is not None and not every:
            raise InputError("--limit caps the list of routes; add --all")
        self.save([Case(problem)])
        if check is not None:
            return self.check(problem, notation, check)
        if every:
            return self.list_all(problem, notation, limit)
        comparison = self.solve(Case(problem))
        code = output.settle(showing.exit_code(comparison))
        try:
            self.show(comparison, notation)
        finally:
            self.save_picture(comparison, notation, shade=comparison.problem.count)
        return code

    def answer_on_each(
        self,
        setups: Iterator[Setup],
        problem: Callable[[Setup], Problem],
        check: str | None,
        every: bool,
        limit: int | None,
    ) -> int:
        """As `answer`, on each graph of a file that may hold several."""
        first = next(setups)
        if not (first.file and first.file.has_many):
            return self.answer(problem(first), first.notation, check, every, limit)
        if every or check is not None:
            raise InputError("--all and --check are for one graph, and the file holds several")
        numbered = enumerate(chain([first], setups), 1)
        return self.answer_each((Case(problem(one), f"graph {n}") for n, one in numbered), "graph")

    def answer_each(
        self, cases: Iterable[Case], label: str, notation: Notation | None = None
    ) -> int:
        """Solve several cases. `label` is the key under which JSON numbers them, as
        pictures are."""
        if self.save_case is not None:
            cases = list(cases)
            self.save(cases)
        codes = set()
        for number, case in enumerate(cases, 1):
            comparison = self.solve(case)
            codes.add(showing.exit_code(comparison))
            if isinstance(cases, Sized) and number == len(cases):
                output.settle(showing.worst(list(codes)))
            if number > 1 and not self.as_json:
                output.say()
            self.show(comparison, notation, False, **{label: number, "name": case.name})
            is_alone = isinstance(cases, Sized) and len(cases) == 1
            self.save_picture(comparison, notation, 0 if is_alone else number, case.problem.count)
        return output.settle(showing.worst(list(codes)))


def _best_known(comparison: Comparison) -> Result:
    """A better route shows that an answer is not the best, even if the search did not finish."""
    return comparison.closest if comparison.closest and not comparison.faults else comparison.sure()

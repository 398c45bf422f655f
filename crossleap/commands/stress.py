"""`stress`."""

import json
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any

import click

from crossleap.commands.common import drafting, options, output
from crossleap.commands.common.help import Command
from crossleap.contest.generate.stages import Plan
from crossleap.contest.stress.account import account
from crossleap.contest.stress.excerpts import PASTED_CHARACTERS
from crossleap.contest.stress.inputs import longest_side
from crossleap.contest.stress.judge import Judge
from crossleap.contest.stress.running.building import is_source
from crossleap.contest.stress.running.named_files import NamedFiles
from crossleap.contest.stress.running.solutions import opened
from crossleap.contest.stress.samples import read_input
from crossleap.contest.stress.session import Programs, judging, require_answers
from crossleap.contest.stress.test_sets import (
    from_generator,
    given_inputs,
    origin_of_answers,
    write_set,
)
from crossleap.contest.stress.tester import Failure, SolutionTester, blamed
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.task import Task
from crossleap.contest.tasks.text_task import TextTask
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, UndecidedError, at, plural, quote
from crossleap.formats.files import write_file
from crossleap.machine import cores
from crossleap.process.judging import Limits
from crossleap.process.system import join_command
from crossleap.text import place_of, printable

BACKEND_FLAGS = ("backend", "solver", "program", "plugin", "program_features", "prove")
SHORT_INPUT = 300
"""In characters."""


@click.command(cls=Command)
@click.argument("name", metavar="TASK")
@click.argument("command", nargs=-1, type=click.UNPROCESSED, metavar="SOURCE | -- COMMAND...")
@options.cases("300; 50 with --write")
@options.seed
@options.own_programs
@options.judged
@click.option(
    "--sweep-time",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="For trying boards up to 5x5, if a failure stays larger.  [default: 0.5 to 8]",
)
@click.option(
    "--generator",
    metavar="COMMAND",
    help="Make the inputs with this. It gets a seed as its last argument.",
)
@click.option("--input-file", metavar="NAME", help="The solution reads this file.")
@click.option("--output-file", metavar="NAME", help="The solution writes this file.")
@options.testing
@options.backend()
@options.prove
@options.out_folder("Where the failing input and its answer are saved.")
@click.option(
    "--replay",
    "--tests",
    type=click.Path(),
    metavar="PATH",
    help="Run on this input, or this folder of tests.",
)
@click.option(
    "--write",
    "folder",
    type=click.Path(),
    metavar="DIR",
    help="Save a test set, and run no program.",
)
@click.option(
    "--suffix",
    type=click.Choice(["ans", "out"]),
    default="ans",
    show_default=True,
    help="For answer files; oj wants out.",
)
@options.as_json
def stress(name: str, command: tuple[str, ...], seed: int, as_json: bool, **flags: Any) -> int:
    """Find an input on which your solution is wrong, and shrink it.

    TASK is a sample input, a name from `crossleap tasks`, or a TOML file. With --generator it may
    be left out. SOURCE is in C, C++, Java or Python.

    \b
    Example:
      crossleap stress sample.in solution.cpp --reference brute.py
    """
    run = _Run(name, command, seed, as_json, **flags)
    return run.test() if run.folder is None else run.write(Path(run.folder))


for _option in stress.params:  # they work, but testing a solution does not need them
    if isinstance(_option, click.Option) and _option.name in BACKEND_FLAGS:
        _option.hidden = True


@dataclass
class _Run:
    """One call of `stress`, with its flags."""

    name: str
    command: tuple[str, ...]
    seed: int
    as_json: bool
    cases: int | None
    reference: str | None
    checker: str | None
    time_limit: float
    memory_limit: float | None
    sanitize: bool
    sweep_time: float | None
    generator: str | None
    input_file: str | None
    output_file: str | None
    jobs: int | None
    cache: bool
    backend: str | None
    prove: bool | None
    out: str
    replay: str | None
    folder: str | None
    suffix: str

    def __post_init__(self) -> None:
        self.note, self.is_drafted = output.notes(self.as_json), False
        task = self._task()
        prove = True if self.folder is not None and self.prove is None else self.prove
        with at("--backend"):
            self.oracle = Oracle(task, self.backend, Settings(seed=self.seed, prove=prove))
        if self.generator is not None and (self.replay or self.folder):
            raise InputError("--generator gives the inputs; leave --replay and --write out")
        for file in filter(None, (self.input_file, self.output_file)):
            if Path(file).name != file or file == "..":
                raise InputError(f"{quote(file)} is no plain name; give the file without a folder")

    def _task(self) -> Task[Any]:
        path = Path(self.name)
        if drafting.names_a_task(self.name):
            return find_task(self.name)
        if path.is_file() and not is_source(path) and self.command:
            if not (self.reference or self.checker):
                raise InputError("a sample gives no answers; add --reference with a second program")
            if self.generator is None and self.replay != self.name:
                self.name, self.is_drafted = drafting.from_a_sample(path, self.note), True
                return find_task(self.name)
            return TextTask()
        if self.generator is None or not (self.reference or self.checker):
            return find_task(self.name)
        self.command, self.name = (self.name, *self.command), TextTask.name
        return TextTask()

    def _judging(self, jobs: int = 1) -> AbstractContextManager[Judge]:
        programs, is_cached = Programs(self.reference, self.checker), self.cache and not self.folder
        return judging(
            self.oracle,
            programs,
            seconds=self.time_limit,
            jobs=jobs,
            is_cached=is_cached,
            out=self.out,
        )

    def write(self, folder: Path) -> int:
        if self.command or self.replay:
            raise InputError("--write saves a test set and runs nothing; leave the program out")
        cases = self.cases or 50
        with self._judging() as judge, output.progress("tests", cases) as advance:
            count = write_set(judge, cases, self.seed, folder, self.suffix, advance)
        said = f"{plural(count, 'test')} in {place_of(folder)}, {origin_of_answers(judge)}"
        output.say(json.dumps({"verdict": "written", "cases": count}) if self.as_json else said)
        return 0

    def test(self) -> int:
        task, limits = self.oracle.task, Limits(self.time_limit, self.memory_limit)
        files = NamedFiles(
            *([file] if file else [] for file in (self.input_file, self.output_file))
        )
        # A command may keep files of its own, so it is run side by side only on request.
        is_built = len(self.command) == 1 and is_source(Path(self.command[0]))
        with (
            self._judging(self.jobs or cores()) as judge,
            opened(task, self.command, limits, self.sanitize, files) as solution,
        ):
            tester = SolutionTester(judge, solution, self.jobs or (cores() if is_built else 1))
            if failure := self._first_failure(tester):
                output.settle(1)
                if not (
                    isinstance(task, TextTask) and self._report_by_a_draft(task, tester, failure)
                ):
                    self._report(tester, failure)
                return 1
        self._report_ok(tester)
        return 0

    def _report_by_a_draft(self, task: TextTask, tester: SolutionTester, failure: Failure) -> bool:
        """Shrink a generator's input, if its inputs so far show their format."""
        if self.replay or not (
            name := drafting.from_inputs(task.seen, failure.input.text, self.out)
        ):
            return False
        drafted = replace(self, name=name)
        with drafted._judging() as judge:
            again = SolutionTester(judge, tester.solution)
            given = read_input(judge, failure.input.text, failure.input.name)
            if same := again.first_failure([given]):
                self.note(
                    f"the generator's inputs fit {place_of(name)}, by which this one is shrunk"
                )
                drafted._report(again, same)
        return same is not None

    def _first_failure(self, tester: SolutionTester) -> Failure | None:
        judge, cases = tester.judge, self.cases or 300
        if self.replay is not None:
            inputs = given_inputs(judge, self.replay, output.warn)
            if not all(given.answers for given in inputs):
                require_answers(judge)
            return tester.first_failure(inputs, again=True)
        require_answers(judge)
        if self.generator is None:
            generated = judge.inputs(Plan(cases, self.seed))
        else:
            generated = from_generator(judge, self.generator, cases, self.seed)
        with output.progress("inputs", cases + len(judge.samples)) as tester.on_run:
            failure = tester.first_failure(chain(judge.samples, generated))
        may_go_on = self.cases is None and self.generator is None
        tester.on_run = lambda: None
        return failure or (tester.first_failure(tester.mutants(self.seed)) if may_go_on else None)

    def _report_ok(self, tester: SolutionTester) -> None:
        coverage, judge = tester.coverage, tester.judge
        if tester.declined == tester.runs:
            raise UndecidedError("the program declined every input, so nothing was tested")
        coverage.require_telling_answers(are_generated=self.replay is None)
        judge.require_a_telling_checker()
        if self.as_json:
            summary = {"verdict": "ok", "cases": tester.runs, "declined": tester.declined}
            summary |= {"seed": self.seed, "cpu_seconds": round(tester.seconds, 3)}
            output.say(json.dumps(summary | self._trust(judge) | coverage.to_dict(tester.task)))
            return
        declined = f", apart from {tester.declined} that it declined" if tester.declined else ""
        is_compared = judge.reference and not judge.task.is_solved
        what = "agrees with the reference" if is_compared else "right"
        output.say(f"ok: {what} on {plural(tester.runs - coverage.unanswered, 'input')}{declined}")
        if self.replay is None or Path(self.replay).is_dir():
            output.say("\n".join(coverage.lines(tester.task, self.time_limit)))
        if judge.rests_on and (
            judge.task.has_own_rules or not judge.task.is_solved or judge.checker
        ):
            output.say(printable(f"  this verdict rests on {judge.rests_on}"))
        if self.is_drafted:
            output.say(printable(f"  {drafting.CAUTION.format(self.name)}"))

    def _trust(self, judge: Judge) -> dict[str, object]:
        trust = {"rests_on": judge.rests_on, "draft": self.name if self.is_drafted else None}
        return {key: value for key, value in trust.items() if value}

    def _report(self, tester: SolutionTester, failure: Failure) -> None:
        """The verdict and the input come first, so that nothing is lost if shrinking is stopped."""
        tried, saved = tester.runs, dict[str, str]()
        origin = {"family": tester.origin(failure) or None}
        digest = sha256(failure.input.text.encode()).hexdigest()[:8]
        stem = Path(self.out, f"{Path(self.name).stem}-{digest}")
        self.note(printable(f"FAILED {failure.grade.verdict}: {failure.grade.message}"))
        try:
            if self.replay is None or Path(self.replay).is_dir():
                failure = self._minimal(tester, failure, stem)
                saved = {"saved": f"{stem}.in", "replay": self._replay_command(f"{stem}.in")}
        finally:
            if self.as_json:
                said = {"verdict": failure.grade.verdict, "message": failure.grade.message}
                said |= {
                    "input": failure.input.text,
                    "output": failure.ending.value,
                    "answer": tester.answer(failure),
                }
                counts = {"cases": tried, "runs": tester.runs, "seed": self.seed}
                output.say(json.dumps(said | saved | counts | origin | self._trust(tester.judge)))
            elif saved or self.replay:
                output.say("\n".join(account(tester, failure)))
        if saved:
            with_answer = f" and .{self.suffix}" if Path(f"{stem}.{self.suffix}").exists() else ""
            self.note(f"saved: {stem}.in{with_answer}\nreplay: {saved['replay']}")

    def _minimal(self, tester: SolutionTester, first: Failure, stem: Path) -> Failure:
        from crossleap.contest.stress.shrinking import GLANCES, FailureShrinker

        def save(found: Failure, answer: str | None = None) -> None:
            """Until the end, the answer is saved only where it costs no waiting."""
            Path(f"{stem}.{self.suffix}").unlink(missing_ok=True)
            write_file(f"{stem}.in", found.input.text)
            if answer is None and (
                found.input.answers or len(found.input.text) < PASTED_CHARACTERS
            ):
                answer = tester.answer(found)
            if answer:
                write_file(f"{stem}.{self.suffix}", answer)

        def state() -> str:
            return (
                f"shrinking: {tester.runs} runs, the smallest that fails is "
                f"{tester.extent(tester.smallest or first)}"
            )

        save(first)
        source = place_of(first.input.name) if first.input.name else f"input {tester.runs}"
        family = tester.task.family(blamed(first))
        origin = (
            f"family: {family}" if family else first.input.stage and f"sizes: {first.input.stage}"
        )
        about = "; ".join(filter(None, (tester.extent(first), origin)))
        self.note(f"{source} ({about}) is saved as {stem}.in; looking for a smaller one")
        shrinker, tester.on_smaller = FailureShrinker(tester), save
        with output.status(state) as tester.on_run:
            is_known = not isinstance(tester.task, TextTask)
            failure = shrinker.minimal(first, self.seed, self.sweep_time) if is_known else first
        save(failure, tester.answer(failure))
        if shrinker.sweep_was_cut and self.sweep_time:
            output.warn(
                f"no board up to 5x5 failed in {self.sweep_time:g} s; a longer --sweep-time "
                "tries more"
            )
        size, grade = tester.extent(failure), failure.grade
        if failure is not first:
            self.note(printable(f"smallest ({size}): {grade.verdict}: {grade.message}"))
        if (
            longest_side(tester.task, failure.input.tests) > max(GLANCES)
            and len(failure.input.text) > SHORT_INPUT
        ):
            self.note(
                f"no failure smaller than {size} was found in {tester.runs} runs; one may exist"
            )
        return failure

    def _replay_command(self, file: str) -> str:
        task = [file] if isinstance(self.oracle.task, TextTask) else [self.name]
        words = ["crossleap", "stress", *task, "--replay", file]
        changed = {
            "--time-limit": self.time_limit != options.JUDGED_SECONDS and f"{self.time_limit:g}",
            "--memory-limit": self.memory_limit and f"{self.memory_limit:g}",
            "--reference": self.reference,
            "--checker": self.checker,
            "--input-file": self.input_file,
            "--output-file": self.output_file,
        }
        words += [word for flag, value in changed.items() if value for word in (flag, value)]
        return join_command(
            [*words, *(["--sanitize"] if self.sanitize else []), "--", *self.command]
        )

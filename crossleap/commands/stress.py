"""`stress`."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import click

from crossleap.commands.common import options, output
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, UndecidedError, at, plural
from crossleap.formats.files import write_file
from crossleap.process.program import Limits
from crossleap.process.system import join_command
from crossleap.stress.hunt import GLANCES, SWEEP_SECONDS, Failure, Hunt
from crossleap.stress.inputs import generate, longest_side
from crossleap.stress.solutions import opened
from crossleap.stress.test_sets import given_inputs, write_set
from crossleap.tasks import find_task
from crossleap.tasks.reference import Reference
from crossleap.text import place_of, printable


@click.command()
@click.argument("name", metavar="TASK")
@click.argument("command", nargs=-1, type=click.UNPROCESSED, metavar="SOURCE | -- COMMAND...")
@options.cases("300; 50 with --write")
@options.seed
@options.judged
@click.option(
    "--sweep-time",
    type=float,
    default=SWEEP_SECONDS,
    show_default=True,
    metavar="SECONDS",
    callback=options.positive,
    help="For trying boards up to 5x5, if a failure stays larger.",
)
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

    TASK is a name from `crossleap tasks`, or a TOML file. SOURCE is in C, C++, Java or Python.

    \b
    Example:
      crossleap stress labyrinth solution.cpp
    """
    task, cases, replay, folder = find_task(name), flags["cases"], flags["replay"], flags["folder"]
    prove = flags["prove"] if folder is None or flags["prove"] is not None else True
    with at("--backend"):
        reference = Reference(task, flags["backend"], Settings(seed=seed, prove=prove))
    if folder is not None:
        if command or replay:
            raise InputError("--write saves a test set and runs nothing; leave the program out")
        with output.progress("tests", cases or 50) as advance:
            count = write_set(reference, cases or 50, seed, Path(folder), flags["suffix"], advance)
        said = f"{plural(count, 'test')} in {place_of(folder)}, each answer proved or confirmed"
        output.say(json.dumps({"verdict": "written", "cases": count}) if as_json else said)
        return 0
    limits = Limits(flags["time_limit"], flags["memory_limit"])
    with opened(task, command, limits, flags["sanitize"]) as solution:
        hunt = Hunt(reference, solution)
        if replay is not None:
            failure = hunt.first_failure(given_inputs(reference, replay, output.warn), again=True)
        else:
            with output.progress("inputs", cases or 300) as hunt.on_run:
                failure = hunt.first_failure(generate(reference, cases or 300, seed))
        if failure:
            output.settle(1)
            _report(hunt, failure, name, command, seed, as_json, flags)
            return 1
    if hunt.declined == hunt.runs:
        raise UndecidedError("the program declined every input, so nothing was tested")
    declined = f", apart from {hunt.declined} that it declined" if hunt.declined else ""
    summary = {"verdict": "ok", "cases": hunt.runs, "declined": hunt.declined, "seed": seed}
    said = f"ok: right on {plural(hunt.runs, 'input')}{declined}"
    output.say(json.dumps(summary | {"cpu_seconds": round(hunt.seconds, 3)}) if as_json else said)
    return 0


def _report(
    hunt: Hunt,
    failure: Failure,
    name: str,
    command: tuple[str, ...],
    seed: int,
    as_json: bool,
    flags: dict[str, Any],
) -> None:
    """The verdict and the input come first, so that nothing is lost if the shrinking is stopped."""
    note, tried, summary = output.notes(as_json), hunt.runs, dict[str, Any]()
    stem = Path(
        flags["out"], f"{Path(name).stem}-{sha256(failure.input.text.encode()).hexdigest()[:8]}"
    )

    def save(found: Failure) -> None:
        write_file(f"{stem}.{flags['suffix']}", hunt.answer(found))
        write_file(f"{stem}.in", found.input.text)

    note(printable(f"FAILED {failure.grade.verdict}: {failure.grade.message}"))
    try:
        if flags["replay"] is None or Path(flags["replay"]).is_dir():
            save(failure)
            source = place_of(failure.input.name) if failure.input.name else f"input {tried}"
            note(
                f"{source} ({hunt.extent(failure)}) is saved as {stem}.in; looking for a smaller "
                f"one"
            )
            save(failure := _minimal(hunt, first := failure, save, seed, flags["sweep_time"]))
            if failure is not first:
                note(
                    printable(
                        f"smallest ({hunt.extent(failure)}): {failure.grade.verdict}: "
                        f"{failure.grade.message}"
                    )
                )
            if longest_side(hunt.task, failure.input.tests) > GLANCES[-1][0]:
                note(
                    f"only large inputs fail: of {hunt.runs} tried, the smallest that does is "
                    f"{hunt.extent(failure)}"
                )
            limits = ["--time-limit", f"{flags['time_limit']:g}"] * (flags["time_limit"] != 5)
            limits += (
                ["--memory-limit", f"{flags['memory_limit']:g}"] if flags["memory_limit"] else []
            )
            limits += ["--sanitize"] * flags["sanitize"]
            again = ["crossleap", "stress", name, "--replay", f"{stem}.in", *limits, "--", *command]
            summary = {"saved": f"{stem}.in", "replay": join_command(again)}
    finally:
        lines = hunt.account(failure) if summary or flags["replay"] else []
        if as_json:
            texts = {
                "input": failure.input.text,
                "output": failure.output,
                "answer": hunt.answer(failure),
            }
            said = {"verdict": failure.grade.verdict, "message": failure.grade.message}
            output.say(
                json.dumps(
                    said | texts | summary | {"cases": tried, "runs": hunt.runs, "seed": seed}
                )
            )
        elif lines:
            output.say("\n".join(lines))
    if summary:
        note(f"saved: {stem}.in and .{flags['suffix']}\nreplay: {summary['replay']}")


def _minimal(
    hunt: Hunt, failure: Failure, save: Callable[[Failure], None], seed: int, sweep_time: float
) -> Failure:
    def state() -> str:
        return (
            f"shrinking: {hunt.runs} runs, the smallest that fails is "
            f"{hunt.extent(hunt.smallest or failure)}"
        )

    hunt.on_smaller = save
    with output.status(state) as hunt.on_run:
        failure = hunt.minimal(failure, seed, sweep_time)
    if hunt.sweep_was_cut:
        output.warn(
            f"no board up to 5x5 failed in {sweep_time:g} s; a longer --sweep-time tries more"
        )
    return failure

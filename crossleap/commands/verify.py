"""`verify`."""

import click

from crossleap.commands.common import options, output, showing
from crossleap.commands.common.help import Command
from crossleap.engine import Comparison, Settings
from crossleap.engine.recheck import Saved, recheck_all
from crossleap.errors import at
from crossleap.formats.stored.cases import Case, parse_cases, read_cases
from crossleap.formats.stored.results import result_line, results_by_case
from crossleap.formats.structured import to_json
from crossleap.formats.wording import answerer, headline
from crossleap.text import place_of, printable, read_text

IN_HEADLINE = ("status", "moves", "cost", "count", "bound")


@click.command(cls=Command)
@click.argument("case_file", metavar="CASE", type=click.Path())
@click.argument("result_file", metavar="RESULT", type=click.Path())
@click.option(
    "--require-proof",
    "--prove",
    "strict",
    is_flag=True,
    help="Exit with 1 unless every answer is proved in full.",
)
@options.time_limit(text="For checking each DRAT proof.")
@options.as_json
def verify(case_file: str, result_file: str, strict: bool, time_limit: float, as_json: bool) -> int:
    """Check saved --json results against their cases, without solving.

    Exit code 1 is a rejection; 3 means that a case has no result with anything to check.

    \b
    Example:
      crossleap verify case.json result.json --require-proof
    """
    cases = read_cases(case_file)
    with at(place_of(result_file)):
        saved = results_by_case(read_text(result_file), len(cases))
    codes = []
    for case, claims in zip(cases, saved, strict=True):
        comparison = _rechecked(case, claims, Settings(time_limit))
        results = comparison.results
        for result in results:
            said = (
                f"{answerer(result)}: {headline(case.problem, result, result.unchecked)}, "
                f"{result.evidence}"
            )
            if unshown := [claim for claim in result.passed_over if claim not in IN_HEADLINE]:
                said += f" ({', '.join(unshown)}: not checked)"
            words = printable(f"{said}: {result.reason}" if result.reason else said)
            output.say(result_line(result, unchecked=result.unchecked) if as_json else words)
        for fault in comparison.faults:
            if fault.kind != "rejected":
                output.warn(f"FAILED {fault}")
        unproved = strict and any(result.unchecked for result in results)
        if unproved:
            output.warn("FAILED a proof is required, and some claim is not checked")
        confirmed = any(result.evidence in ("proof", "witness") for result in results)
        codes.append(1 if comparison.faults or unproved else 0 if confirmed else 3)
    return showing.worst(codes)


def _rechecked(case: Case, claims: list[Saved], settings: Settings) -> Comparison:
    """A stored certificate may argue about the floats nearest to costs that have more digits.

    Those are far within the tolerance, where the question allows one.
    """
    problem = case.problem
    comparison = recheck_all(problem, claims, case.expect, settings)
    if not comparison.faults or not problem.is_rounded or problem.needs_exact_costs:
        return comparison
    (in_floats,) = parse_cases(to_json(case.to_dict()))
    again = recheck_all(in_floats.problem, claims, case.expect, settings)
    return comparison if again.faults else again

"""Options that mean the same in every command."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, TypeVar, cast

import click

from crossleap.errors import unknown
from crossleap.limits import DEFAULT_TIME_LIMIT
from crossleap.model import FEATURES

F = TypeVar("F", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _backend_names(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from crossleap.plugin import registry

    labels = ["all", *(backend.label for backend in registry.select("all", variants=True))]
    return [label for label in labels if label.startswith(typed)]


def features(
    context: click.Context,
    option: click.Parameter,
    typed: str,
    among_all: Collection[str] = FEATURES,
) -> tuple[str, ...]:
    """A program is given negative costs only if they are named."""
    names, known = [name.strip().lower() for name in typed.split(",")], (*FEATURES, "negative")
    for name in set(names).difference(known, ("all", "none")):
        raise unknown("feature", name, [*known, "all", "none"])
    return tuple(name for name in known if name in names or ("all" in names and name in among_all))


def outside(function: F) -> F:
    """`--solver`, `--program` and `--plugin`. Their backends join `backend`, or without one are it.

    `click.get_current_context().meta` has their names, and the flags that gave them.
    """

    @wraps(function)
    def command(
        *arguments: Any, solver: Any, program: Any, plugin: Any, program_features: Any, **flags: Any
    ) -> Any:
        meta = click.get_current_context().meta
        given = {"--solver": solver, "--program": program, "--plugin": plugin}
        meta["added"], meta["named"] = [], flags.get("backend")
        meta["outside"] = [
            word for flag, lines in given.items() for line in lines for word in (flag, line)
        ]
        if program_features:
            meta["outside"] += ["--program-features", ",".join(program_features)]
        if solver or program or plugin:
            from crossleap.outside import enrol
            from crossleap.plugin import registry

            meta["added"] = enrol(solver, program, plugin, program_features)
            if "backend" in flags:
                named = flags["backend"].split(",") if flags["backend"] else []
                flags["backend"] = ",".join(registry.joined(named, meta["added"]))
        return function(*arguments, **flags)

    return together(
        click.option(
            "--solver", metavar="COMMAND", multiple=True, help="Add a DIMACS solver as a backend."
        ),
        click.option(
            "--program",
            metavar="COMMAND",
            multiple=True,
            help="Add a program: a JSON case in, a result out.",
        ),
        click.option(
            "--plugin",
            metavar="FILE.py",
            multiple=True,
            help="Add the backends that a file defines.",
        ),
        click.option(
            "--program-features",
            metavar="NAMES",
            default="none",
            callback=features,
            help="What the programs understand: a comma list, or all.  [default: none]",
        ),
    )(cast(F, command))


def backend(default: str | None = None, text: str | None = None) -> Callable[[F], F]:
    usual = f"NAME, NAME:VARIANT, a comma list, all or default.  [default: {default or 'a race'}]"
    option = click.option(
        "--backend",
        metavar="NAME",
        default=default,
        shell_complete=_backend_names,
        help=text or usual,
    )
    return together(option, outside)


def positive(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not value > 0:
        raise click.BadParameter(f"{value:g} is not above 0.")
    return value


def time_limit(
    default: float | None = DEFAULT_TIME_LIMIT, text: str = "For each backend on each problem."
) -> Callable[[F], F]:
    return click.option(
        "--time-limit",
        type=float,
        default=default,
        show_default=True,
        metavar="SECONDS",
        callback=positive,
        help=text,
    )


memory_limit = click.option(
    "--memory-limit",
    type=float,
    metavar="MB",
    callback=positive,
    help="For each process.  [default: half of the memory]",
)
seed = click.option(
    "--seed", type=int, default=0, show_default=True, help="Makes a run repeatable."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
prove = click.option(
    "--prove/--no-prove",
    default=None,
    help="Back the answer with a certificate.  [default: if that is cheap]",
)
presolve = click.option(
    "--no-presolve",
    "presolve",
    is_flag=True,
    flag_value=False,
    default=True,
    help="Skip the counting arguments before a tour search.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Worker processes at a time.  [default: one a core]",
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
picture = click.option(
    "--picture", type=click.Path(), metavar="FILE", help="Draw it into a .svg or .png file."
)


def out_folder(text: str) -> Callable[[F], F]:
    return click.option(
        "--out",
        type=click.Path(),
        metavar="DIR",
        default="crossleap-failures",
        show_default=True,
        help=text,
    )


def cases(default: str) -> Callable[[F], F]:
    return click.option(
        "--cases",
        type=click.IntRange(1, 10**9),
        metavar="N",
        help=f"How many inputs.  [default: {default}]",
    )


JUDGED_SECONDS = 5
judged = together(
    time_limit(JUDGED_SECONDS, "Of CPU time, for a solution on each input."),
    memory_limit,
    click.option("--sanitize", is_flag=True, help="Build C and C++ with sanitizers."),
)

testing = together(
    click.option(
        "--jobs",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Inputs made and run at a time.  [default: one a core; one for a command]",
    ),
    click.option(
        "--cache/--no-cache", default=True, help="Keep generated inputs for the next run."
    ),
)

own_programs = together(
    click.option(
        "--reference",
        type=click.Path(),
        metavar="FILE",
        help="A second solution, perhaps a brute force, to compare with.",
    ),
    click.option(
        "--checker",
        type=click.Path(),
        metavar="FILE",
        help="Decides where several answers are right. It is called as testlib's are.",
    ),
)

"""A command's `--help`, with its flags under headings."""

import click

OWN = "Options"
HEADINGS = {
    "The board and the piece": "--board --piece --map --wall --wrap --costs --link",
    "Or a graph": "--graph --one-way --weight --columns --graph-format",
    "The question": (
        "--from --to --queries --moves --within --closed --cheapest --longest --max-moves --clues "
        "--count --directed --all --limit --check"
    ),
    "Reading files and squares": (
        "--legend --separator --header --blank-lines --decimal-mark --base --xy"
    ),
    "The inputs": (
        "--cases --kind --on --features --exhaustive --generator --replay --cache --sweep-time "
        "--shrink"
    ),
    "The solution": "--sanitize --input-file --output-file",
    OWN: "",
    "Backends": "--backend --variants --prove --no-presolve",
    "Your own backends": "--solver --program --plugin --program-features",
    "Running": "--time-limit --memory-limit --clock --repeats --seed --jobs --scheduler",
    "Output": (
        "--out --write --suffix --picture --draw --csv --html --latex --plots --format "
        "--json --help"
    ),
}
"""Each heading with its flags, in the order shown. A flag that is not named stands under OWN."""
FEW_FLAGS = 7
"""A command with no more than these needs no headings."""
FLAG_WIDTH = 26


class Command(click.Command):
    """A command whose help is laid out for the terminal."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and not p.hidden]
        headings = HEADINGS if len(options) > FEW_FLAGS else {OWN: ""}
        by_flag = {next(f for f in option.opts if f.startswith("--")): option for option in options}
        groups = {
            heading: [by_flag.pop(flag) for flag in flags.split() if flag in by_flag]
            for heading, flags in headings.items()
        }
        groups[OWN] = list(by_flag.values())
        for heading, members in groups.items():
            if members:
                with formatter.section(heading):
                    formatter.write_dl([_row(ctx, option) for option in members], FLAG_WIDTH)


def _row(ctx: click.Context, option: click.Option) -> tuple[str, str]:
    """A number's range is left out: one that is passed gets a message of its own."""
    record, default = option.get_help_record(ctx), option.get_help_extra(ctx).get("default")
    assert record
    said = f"{option.help or ''}  [default: {default}]" if default else option.help or ""
    return record[0].ljust(FLAG_WIDTH), said

"""Programs that read and write files of fixed names, as some judges ask."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_LITERAL = re.compile(r"""["']((?:\./)?[\w-][\w./-]{0,60})["']""")
_OPENS = re.compile(r"(?i)open|fstream|File|Path|Scanner|PrintWriter|read_text|loadtxt")
_INPUT = re.compile(
    r"(?i).*\.(in|inp)|(.*[/_-])?(in|input[\w-]*|data|day_?\d+|\d+)\.txt|(.*/)?input"
)
_OUTPUT = re.compile(r"(?i).*\.(out|ans)|(out|output)\.txt")
_LOCAL_ONLY = re.compile(
    r"(?s)#\s*(ifndef\s+ONLINE_JUDGE|ifdef\s+(?!ONLINE_JUDGE)\w+).*?#\s*(endif|else)"
)


class NamedFiles(NamedTuple):
    """The files that a solution uses in place of standard input and output."""

    inputs: Sequence[str] = ()
    outputs: Sequence[str] = ()


NO_FILES = NamedFiles()


def named_in(source: str) -> NamedFiles:
    """Return the files that a program's text names. Giving it one that it never opens is
    harmless."""
    code = _LOCAL_ONLY.sub("", re.sub(r"(?m)^\s*(//|# ).*", "", source))
    names = (
        [name for name in _LITERAL.findall(code) if ".." not in name] if _OPENS.search(code) else []
    )
    return NamedFiles(
        *(list(dict.fromkeys(filter(kind.fullmatch, names))) for kind in (_INPUT, _OUTPUT))
    )

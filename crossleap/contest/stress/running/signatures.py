"""Find, in the text of a C++ or Java solution, the function that a driver is to call."""

import re
from typing import NamedTuple

_READS_INPUT = re.compile(r"\b(cin|scanf|getchar\w*|stdin|fgets|gets|fread)\b|System\s*\.\s*in\b")
_BRACKETS = re.compile(r"<[^<>]*>|\([^()]*\)|\{[^{}]*\}")


class Function(NamedTuple):
    """The function that a task's solution defines."""

    name: str
    arguments: int


def without_comments(text: str) -> str:
    return re.sub(r'(?s)"(?:\\.|[^"\\\n])*"|//[^\n]*|/\*.*?\*/', "", text)


def needs_a_driver(code: str, function: Function) -> bool:
    """A `main` that reads no input only shows the function off, and is not run."""
    if not re.search(r"\bmain\s*\(", code):
        return True
    return bool(re.search(rf"\b{function.name}\s*\(", code)) and not _READS_INPUT.search(code)


def cpp_call(code: str, function: Function) -> str:
    """Return the statement that calls it. The compiler deduces the arguments' types, unless the
    name is overloaded or has default arguments. Then they are taken from its text."""
    name, is_method = function.name, re.search(r"\b(class|struct)\s+Solution\b", code)
    definition = (
        rf"[\w>&*]\s+{name}\s*\(((?:[^();]|\([^()]*\))*)\)\s*(?:const\s*)?(?:noexcept\s*)?\{{"
    )
    found = [(match.start(), _parameters(match[1])) for match in re.finditer(definition, code)]
    fitting = [pair for pair in found if _takes(pair[1], function.arguments)]
    if not fitting or [len(parameters) for _, parameters in found] == [function.arguments]:
        return f"crossleap_driver::call(&{'Solution::' if is_method else ''}{name})"
    _, parameters = max(fitting, key=lambda pair: _is_public(code[: pair[0]]))
    types = ", ".join(one.partition("=")[0] for one in parameters[: function.arguments])
    callee = f"(new Solution())->{name}" if is_method else name
    return (
        f"crossleap_driver::call_as((void (*)({types})) nullptr, "
        f"[](auto&... each) {{ return {callee}(each...); }})"
    )


def _parameters(text: str) -> list[str]:
    """Split at the commas that are in no brackets."""
    blanked = text
    while _BRACKETS.search(blanked):
        blanked = _BRACKETS.sub(lambda match: "_" * len(match[0]), blanked)
    return [text[part.start() : part.end()] for part in re.finditer("[^,]+", blanked)]


def _takes(parameters: list[str], arguments: int) -> bool:
    return len(parameters) >= arguments and all("=" in one for one in parameters[arguments:])


def _is_public(before: str) -> bool:
    marks = re.findall(r"\b(public|private|protected)\s*:|\b(class|struct)\s+Solution\b", before)
    return not marks or "".join(marks[-1]) in ("public", "struct")

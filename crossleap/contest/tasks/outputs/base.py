"""What all kinds of output share: the templates `found` and `no_path`, and grading test by test."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from string import Formatter

from crossleap.contest.tasks.inputs import EndlessInput
from crossleap.contest.tasks.language.spec import ENDS, ROUTES
from crossleap.contest.tasks.language.template import punctuation
from crossleap.contest.tasks.language.tokens import Tokens
from crossleap.contest.tasks.search import Moves
from crossleap.contest.tasks.task import Solver, Truth
from crossleap.errors import InputError, plural, quote
from crossleap.harness.cases.instance import Instance
from crossleap.harness.grading import Grade
from crossleap.model import Result

NO_ROUTE = Result("the task's rules", "none")
OK = Grade("ok")


class Output(ABC):
    """The answer to each test of a task file."""

    has_one_answer = True
    """Whether only one text is right."""
    each = "test"
    """What gets an answer."""

    def __init__(self, moves: Moves) -> None:
        self.moves, self.input, self.spec = moves, moves.input, moves.input.spec
        spec, self.keys = self.spec, self.spec.file.output
        self.is_json = bool(spec.file.function)
        self.parts = [(text, name) for text, name, _, _ in Formatter().parse(spec.found)]
        self.separator = (
            self._usual_separator() if self.keys.separator is None else self.keys.separator
        )

    def _usual_separator(self) -> str:
        claims = self.spec.claims
        if "directions" in claims and set(map(len, self.keys.directions)) == {1}:
            return ""
        return "\n" if isinstance(self.input, EndlessInput) or "edges" in claims else " "

    @abstractmethod
    def truth(self, test: Instance, solver: Solver) -> Truth:
        """Return the right answer."""

    @abstractmethod
    def write(self, test: Instance, truth: Truth, case: int) -> str:
        """Return the right answer as text. `case` is the test's number, from 1."""

    @abstractmethod
    def grade_test(self, test: Instance, truth: Truth, words: Tokens, case: int) -> Grade:
        """Read one test's answer and grade it. One that is malformed raises InputError."""

    def picture(self, test: Instance, truth: Truth) -> str | None:
        """Return the right route, where that adds to the printed answer."""
        return None

    def lacks_a_route(self, test: Instance, truth: Truth) -> bool:
        """Return whether the answer is, or holds, `no_path`."""
        is_bounded = truth.result.status != "unbounded"
        return (is_bounded and truth.longest is None) or truth.has_open_queries

    def write_all(self, tests: Sequence[Instance], truths: Sequence[Truth]) -> str:
        known = dict(zip(tests, truths, strict=True))
        if "{case" in f"{self.spec.found}{self.spec.no_path}{self.keys.unbounded}":
            return "".join(
                self.write(test, known[test], case) for case, test in enumerate(tests, 1)
            )
        texts = {test: self.write(test, truth, 0) for test, truth in known.items()}
        return "".join(map(texts.__getitem__, tests))

    def grade_all(self, tests: Sequence[Instance], truths: Sequence[Truth], output: str) -> Grade:
        if self.has_one_answer and output.split() == self.write_all(tests, truths).split():
            return OK
        words, number = Tokens(output, self._punctuation()), None
        try:
            for number, (test, truth) in enumerate(zip(tests, truths, strict=True)):
                if (grade := self.grade_test(test, truth, words, number + 1)).failed:
                    return grade.of_test(number, len(tests))
            number = None
            words.finish()
        except InputError as error:
            return Grade("malformed", str(error), number)
        return OK

    def _punctuation(self) -> str:
        """Return the signs that are words of their own. JSON is read as the words that it holds."""
        if self.is_json:
            return '[],"'
        square = self.input.square_form if isinstance(self.input, EndlessInput) else ""
        texts = [text for text, _, _, _ in Formatter().parse(square + self.keys.edge)]
        for (before, name), (after, _) in pairwise([*self.parts, ("", None)]):
            texts += [before[-1:], after[:1]] if name in self.spec.claims else []
        return punctuation("".join([*texts, self.separator]))

    def facts(self, template: str, test: Instance, case: int) -> dict[str, int | str]:
        """Return the values of the placeholders that the input alone fills."""
        spec, given = self.spec, self.input
        facts: dict[str, int | str] = {"case": case}
        if template.count("{") == len([x for x in spec.claims if f"{{{x}}}" in template]):
            return facts
        facts |= {name: x for name, x in given.amounts(test).items() if name not in spec.claims}
        ends = (end for end in ENDS if f"{{{end}" in template)
        facts |= {end: given.name(test, given.ends(test, end)[0]) for end in ends}
        single = {name: codec for name, codec in spec.codecs.items() if name not in spec.lists}
        return facts | {name: codec.text(test.number(name)) for name, codec in single.items()}

    def filled(self, test: Instance, case: int, claims: Mapping[str, str] | None) -> str:
        """Return `found` with these claims in it, or with None `no_path`."""
        template = self.spec.no_path if claims is None else self.spec.found
        return template.format(**{**self.facts(template, test, case), **(claims or {})})

    def unbounded(self, test: Instance, case: int) -> str:
        """Return the answer where a cycle improves a route without end."""
        if self.keys.unbounded is None:
            raise InputError("a cycle improves a route without end; give output.unbounded")
        template = str(self.keys.unbounded)
        return template.format(**self.facts(template, test, case))

    def grade_unbounded(
        self, test: Instance, truth: Truth, words: Tokens, case: int
    ) -> Grade | None:
        """Return None if neither the answer nor the truth is unbounded."""
        is_said = self.keys.unbounded is not None and words.skips(self.unbounded(test, case))
        if truth.result.status == "unbounded":
            return OK if is_said else Grade("missed-cycle", "a cycle improves a route without end")
        if is_said:
            right = quote(self.write(test, truth, case).strip())
            return Grade(
                "false-cycle", f"it says {self.unbounded(test, case)}, and {right} is right"
            )
        return None

    def joined(self, items: list[str], nested: bool = False) -> str:
        """Return a list as text. In JSON, the words of each item of a `nested` one are a list."""
        if not self.is_json:
            return self.separator.join(items)
        if nested:
            return "[" + ",".join(f"[{','.join(item.split())}]" for item in items) + "]"
        is_text = not self.input.has_positions and self.spec.file.words
        return json.dumps(
            [x if is_text or not re.fullmatch("-?[0-9]+", x) else int(x) for x in items]
        )

    def in_rows(self, cells: list[str], width: int | None) -> str:
        """Return a table as text. With no width it is one list."""
        if width is None:
            return self.joined(cells)
        rows = [cells[begin : begin + width] for begin in range(0, len(cells), width)]
        if self.is_json:
            return self.joined(list(map(" ".join, rows)), nested=True)
        return "\n".join(map((self.keys.separator or " ").join, rows))

    def read_claims(
        self, test: Instance, words: Tokens, case: int, read: Callable[[str, Tokens], None]
    ) -> bool:
        """Read past `no_path` and return False; or past `found`, with `read` for each claim."""
        spec = self.spec
        if words.skips(self.filled(test, case, None)):
            return False
        if self.is_json and spec.claims and words.peek() in ("[", '"'):
            words = self._flattened(test, words)
        facts, text = self.facts(spec.found, test, case), ""
        for literal, name in self.parts:
            text += literal + (str(facts[name]) if name in facts else "")
            if name in spec.claims:
                words.expect(text)
                text = ""
                read(str(name), words)
        words.expect(text)
        if self.is_json:
            words.finish()
        return True

    def _flattened(self, test: Instance, words: Tokens) -> Tokens:
        value, claim = words.json("the answer"), self.spec.claims[0]
        if claim in ("table", "board") and (cols := self.input.table_columns(test)):
            rows = self.input.table_size(test) // cols
            if [len(row) if isinstance(row, list) else 0 for row in value] != [cols] * rows:
                raise words.error(f"it must be a list of {plural(rows, 'row')} of {cols}")
        elif claim not in (*ROUTES, "table", "all_pairs", "costs"):
            raise words.error(f"it must be a number, not {quote(value)}")
        return Tokens(json.dumps(value).translate(dict.fromkeys(map(ord, '[],"'), " ")))

    def read_number(self, name: str, words: Tokens) -> int:
        is_first = self.spec.found.startswith(f"{{{name}}}")
        return words.number(f"the {name} or {self.spec.no_path}" if is_first else f"the {name}")


def grade_numbers(said: Mapping[str, int], due: Mapping[str, int], best: str = "") -> Grade:
    for name, value in said.items():
        if value != due[name]:
            verdict = "wrong-count" if name in ("count", "reachable") else "wrong-length"
            what = {"length": best, "farthest": "the farthest is"}.get(name, "there are")
            return Grade(verdict, f"it says {quote(value)}, and {what} {quote(due[name])}")
    return OK

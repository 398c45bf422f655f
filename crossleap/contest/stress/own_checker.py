"""The user's checker, called as testlib's are: `checker INPUT OUTPUT ANSWER`."""

import tempfile
from pathlib import Path

from crossleap.contest.stress.running.building import Built
from crossleap.errors import InputError
from crossleap.harness.grading import Grade
from crossleap.process.disk import temporary_disk
from crossleap.process.ending import Outcome
from crossleap.process.judging import Limits
from crossleap.process.program import execute
from crossleap.text import printable

CHECKER_LIMITS = Limits(60)
VERDICTS = {
    0: "ok",
    1: "wrong-answer",
    2: "malformed",
    4: "malformed",
    7: "wrong-answer",
    8: "malformed",
}
"""By testlib's exit codes. Any other is a failure of the checker or of the answer."""
PARTIAL_SCORES = ("partially correct", "points ")
"""How testlib reports less than full marks, whatever the exit code."""
JUNK = "this is no answer\n"


class CheckerFailureError(InputError):
    """The checker gave no verdict."""


class OwnChecker:
    """Grades outputs, where several are right."""

    def __init__(self, built: Built) -> None:
        self._built = built
        self.accepts_junk = True
        """Until it is seen to refuse something."""

    def grade(self, given: str, output: str, answer: str) -> Grade:
        grade = self._run(given, output, answer)
        if self.accepts_junk:
            self.accepts_junk = not grade.failed and self._accepts(given, JUNK, answer)
        return grade

    def _accepts(self, given: str, output: str, answer: str) -> bool:
        try:
            return not self._run(given, output, answer).failed
        except CheckerFailureError:
            return False

    def _run(self, *texts: str) -> Grade:
        with temporary_disk(), tempfile.TemporaryDirectory(prefix="crossleap-") as folder:
            files = [Path(folder, name) for name in ("input", "output", "answer")]
            for file, text in zip(files, texts, strict=True):
                file.write_text(text, "utf-8", errors="replace")
            execution = execute([*self._built.command, *map(str, files)], "", self._built.limits)
        is_partial = execution.code >= 0 and execution.said.startswith(PARTIAL_SCORES)
        has_verdict = is_partial or execution.code in VERDICTS
        if execution.kind not in (Outcome.DONE, Outcome.CRASH) or not has_verdict:
            raise CheckerFailureError(f"the checker failed: {execution.detail}")
        said = execution.said or printable(execution.value.strip()[:300])
        verdict = "wrong-answer" if is_partial else VERDICTS[execution.code]
        if verdict == "ok":
            return Grade("ok")
        return Grade(verdict, f"the checker says: {said}" if said else "the checker refuses it")

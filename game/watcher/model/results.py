"""What testing a student's code shows."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.model.words import sentence
from game.watcher.model.bugs import Bug
from game.watcher.model.recording import Error
from game.watcher.model.source import Source
from game.watcher.model.targets import Expression, Target


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNJUDGED = "unjudged"
    MISSING = "missing"


class Result(NamedTuple):
    """What one authority says: the cases of a part, or the file's own tests."""

    verdict: Verdict
    reason: str = ""  # what is wrong, or why nothing is known, as the rest of a sentence
    case: Target | None = None  # that shows it
    bug: Bug = Bug.WRONG_ANSWER
    source: Source | None = None
    line: int = 0  # for a wrong answer, that is only where the test or the function is
    error: Error | None = None
    note: str = ""  # a sentence more
    passed: int = 0
    cases: int = 0
    crash: str = ""  # the traceback, if our own code failed

    @property
    def text(self) -> str:
        said = self.reason
        if said and self.case and self.case.title and self.bug is not Bug.WRONG_PARENT:
            said = (
                f"{'on' if isinstance(self.case, Expression) else 'in'} {self.case.title}, {said}"
            )
        return " ".join(filter(None, (said and sentence(said), self.note)))

    @property
    def is_an_assert(self) -> bool:
        return self.error is not None and self.error.name == "AssertionError"

    @classmethod
    def of_error(cls, error: Error, case: Target | None = None) -> "Result":
        """The result of a test that an error has ended."""
        verdict = Verdict.UNJUDGED if error.is_ours else Verdict.WRONG
        bug = Bug.WRONG_ANSWER if error.name == "AssertionError" else Bug.EXCEPTION
        return cls(verdict, error.clause, case, bug, error.source, error.line, error)

    @classmethod
    def of_crash(cls, traceback: str) -> "Result":
        last_line = traceback.strip().rpartition("\n")[2]
        return cls(Verdict.UNJUDGED, f"Oopy itself failed: {last_line}", crash=traceback)

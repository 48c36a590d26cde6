"""The result of testing a student's code."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.model.words import make_sentence
from game.watcher.model.bugs import Bug
from game.watcher.model.recording import Error
from game.watcher.model.source import Source
from game.watcher.model.targets import Expression, Target


class Verdict(StrEnum):
    """Whether the code is right, is wrong, could not be judged, or is not there at all."""

    RIGHT = "right"
    WRONG = "wrong"
    UNJUDGED = "unjudged"
    MISSING = "missing"


class Result(NamedTuple):
    """The outcome of the course's tests for one class or function, or of the file's own tests."""

    verdict: Verdict
    # What is wrong, such as "it raises KeyError: 3". If the code could not be judged, it says why.
    reason: str = ""
    case: Target | None = None  # the test or call that gave this result
    bug: Bug = Bug.WRONG_ANSWER
    source: Source | None = None
    line: int = 0  # the line of the error. For a wrong answer, the line of the test or function
    error: Error | None = None
    note: str = ""  # an extra sentence that follows the reason
    passed: int = 0  # the number of tests that passed
    cases: int = 0  # the total number of tests
    crash: str = ""  # the traceback, if Oopy's own code failed

    @property
    def text(self) -> str:
        """`reason` and `note`, written as full sentences."""
        text = self.reason
        if text and self.case and self.case.title and self.bug is not Bug.WRONG_PARENT:
            preposition = "on" if isinstance(self.case, Expression) else "in"
            text = f"{preposition} {self.case.title}, {text}"
        return " ".join(filter(None, (text and make_sentence(text), self.note)))

    @property
    def is_an_assert(self) -> bool:
        return self.error is not None and self.error.name == "AssertionError"

    @classmethod
    def from_error(cls, error: Error, case: Target | None = None) -> "Result":
        """Return the result of a test that ended with an error."""
        verdict = Verdict.UNJUDGED if error.is_ours else Verdict.WRONG
        bug = Bug.WRONG_ANSWER if error.name == "AssertionError" else Bug.EXCEPTION
        return cls(verdict, error.clause, case, bug, error.source, error.line, error)

    @classmethod
    def from_crash(cls, traceback: str) -> "Result":
        """Return the result for a crash in Oopy's own code."""
        last_line = traceback.strip().rpartition("\n")[2]
        return cls(Verdict.UNJUDGED, f"Oopy itself failed: {last_line}", crash=traceback)

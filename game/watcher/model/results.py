"""What testing a student's code shows."""

from enum import StrEnum
from typing import NamedTuple

from game.watcher.model.edits.edit import Edit
from game.watcher.model.source import Source

# What can be tested, besides the parts of the course.
DOCTESTS = "doctests"
ASSERTS = "asserts"  # the file runs to its end
SUCCESS = "success of "  # and a function's name: some call of it finds something


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNJUDGED = "unjudged"
    MISSING = "missing"


class Result(NamedTuple):
    verdict: Verdict
    call: str = ""  # the smallest case that fails
    fault: str = ""  # the rest of a sentence about it
    line: int = 0  # of the error, or of the function that gave a wrong answer
    source: Source | None = None
    fails_the_usual_call: bool = False  # which shows more than the smallest case does
    fix: Edit | None = None  # with this, the tests pass

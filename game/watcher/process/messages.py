"""The messages between Oopy and the child process that runs a student's code.

A child process receives one *job*, which describes its task. It then sends *replies* until it ends.
"""

import io
import pickle
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias

from game.own_modules import PACKAGES, PREFIX
from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.course.cases import Case
from game.watcher.model.course.parts import PARTS
from game.watcher.model.edits.edit import Fix
from game.watcher.model.program import Program
from game.watcher.model.recording import Error
from game.watcher.model.run import ProgramRun
from game.watcher.model.source import Source
from game.watcher.model.targets import PytestCase, Target
from solvers.pauses import allow_pause

LENGTH_BYTES = 8  # each message begins with its length, stored in this many bytes
# The limit on the number of moments in a recording is always between these two numbers.
MIN_MOMENTS, MAX_MOMENTS = 200_000, 1_500_000
CONFIRMED = "confirmed"


@dataclass(frozen=True)
class RunJob:
    """A request to run the whole file, one call or one test. The last reply is RunEnded."""

    program: Program
    target: Target
    # How many recursive calls of one function to record. With 0, nothing is recorded.
    max_recursive_calls: int = 0
    moments_per_call: int = 20  # how many moments may be recorded for each recursive call
    is_real: bool = False  # whether the run uses the real files, and asks the user for input
    ends_early: bool = False  # whether the run ends as soon as the recording is full
    sends_preview: bool = False  # whether to send the start of a long recording early
    # The name of a search function, or "". The child reports whether that function finds an answer.
    search: str = ""

    @property
    def max_moments(self) -> int:
        return min(MAX_MOMENTS, max(MIN_MOMENTS, self.moments_per_call * self.max_recursive_calls))


@dataclass(frozen=True)
class PytestJob:
    """A request to run the file's own tests. The child sends TestBegan and TestEnded for each."""

    program: Program


@dataclass(frozen=True)
class PartJob:
    """A request to load a student's file, and run the course's tests on one class or function.

    The child sends Loaded, and then a CaseEnded for each test.
    """

    program: Program
    part: str
    function: str = ""  # the name of the student's function, if it differs from `part`
    watched: KnownPuzzle | None = None  # an extra board to test, which the user asked to watch
    excused: frozenset[str] = frozenset()  # the code (`Case.call`) of each test to skip
    skipped_lines: frozenset[int] = frozenset()  # the lines of top-level statements to skip

    def list_cases(self) -> list[Case]:
        """Return the tests to run, in order."""
        own = [case for case in PARTS[self.part].cases() if case.call not in self.excused]
        return [*own, Case.from_puzzle(self.watched)] if self.watched else own


@dataclass(frozen=True)
class ProposalJob:
    """A request to search for edits that may make the tests in `jobs` pass.

    The child sends Trying before each edit, and Proposed for each edit that passes its quick tests.
    """

    program: Program
    jobs: tuple[RunJob | PytestJob | PartJob, ...]
    ticks: int  # how many calls and loop iterations the search may run in total
    tried: frozenset[int] = frozenset()  # the numbers of the edits that were already tried
    # Edits that already passed the real tests. No other edits are tried on their lines.
    known: tuple[Fix, ...] = ()


Job: TypeAlias = RunJob | PytestJob | PartJob | ProposalJob


@dataclass(frozen=True)
class Answer:
    """The parent's answer to a `Question` or to a `Proposed` edit.

    For a question, `text` is a line of input. For an edit, it is CONFIRMED if the real tests pass,
    and "" if they do not.
    """

    text: str


@dataclass(frozen=True)
class Heartbeat:
    """A regular message that shows that the child is running. Only a long C call can delay it."""


@dataclass(frozen=True)
class Question:
    """A reply that says that the student's program is waiting for a line of input."""

    prompt: str


@dataclass(frozen=True)
class RunPreview:
    """A reply with the start of a run, which the window plays until the whole run is recorded."""

    run: ProgramRun


@dataclass(frozen=True)
class RunEnded:
    """The last reply to a RunJob, with the finished run."""

    run: ProgramRun


@dataclass(frozen=True)
class TestBegan:
    """A reply that says that pytest is about to run one test."""

    case: PytestCase


class Outcome(Enum):
    """How one test ended under pytest."""

    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()  # the student's file asks to skip the test
    NOT_RUN = auto()  # Oopy could not run the test


@dataclass(frozen=True)
class TestEnded:
    """A reply with the outcome of one test."""

    case: PytestCase | None  # None if the file could not be loaded
    outcome: Outcome
    reason: str = ""
    line: int = 0  # the line of the test in the student's file
    error: Error | None = None


@dataclass(frozen=True)
class StatementBegan:
    """A reply that says that the top-level statement at `line` is about to run."""

    line: int


@dataclass(frozen=True)
class StatementFailed:
    """A reply that says that the top-level statement at `line` raised an error."""

    line: int
    error: Error


@dataclass(frozen=True)
class Loaded:
    """A reply that says that the student's file has loaded, and what it defines."""

    # For each class or function of the assignments that is defined, the file that defines it.
    part_sources: dict[str, Source]
    has_parent: bool  # whether the tested class has the parent class that it should have


@dataclass(frozen=True)
class CaseEnded:
    """A reply with the outcome of one of the course's tests."""

    fault: str  # what is wrong with the answer; "" if it is right, or if there is no answer
    error: Error | None
    has_recursed: bool  # whether the tested function has recursed, in this test or an earlier one

    @property
    def has_failed(self) -> bool:
        return bool(self.fault or self.error)


@dataclass(frozen=True)
class Trying:
    """A reply that says which edit the child will try next, and how much work it may still do."""

    number: int
    ticks_left: int


@dataclass(frozen=True)
class Proposed:
    """A reply with an edit that passed the quick tests. The child then waits for an Answer."""

    fix: Fix


@dataclass(frozen=True)
class Finished:
    """The last reply to a job that ended normally. A RunJob sends RunEnded instead."""


@dataclass(frozen=True)
class Stopped:
    """A last reply that says that the student's code exceeded a limit, or crashed Python."""

    error: Error
    is_searching: bool = False  # whether recursive calls were still starting and returning
    # Whether the operating system or another program ended the process.
    is_by_the_system: bool = False


@dataclass(frozen=True)
class Crashed:
    """A last reply that says that Oopy's own code failed in the child process."""

    traceback: str


Reply: TypeAlias = (
    Heartbeat
    | Question
    | RunPreview
    | RunEnded
    | TestBegan
    | TestEnded
    | StatementBegan
    | StatementFailed
    | Loaded
    | CaseEnded
    | Trying
    | Proposed
    | Finished
    | Stopped
    | Crashed
)


def write(pipe: io.RawIOBase, message: Job | Answer | Reply) -> None:
    """Write one message to a pipe: first its length, and then its pickled bytes."""
    packed = pickle.dumps(message)
    data = memoryview(len(packed).to_bytes(LENGTH_BYTES) + packed)
    while data:
        data = data[pipe.write(data) :]


def read_packed(pipe: io.RawIOBase) -> bytes:
    """Return the bytes of the next message, or b"" if the other process has closed the pipe."""
    return _read_exactly(pipe, int.from_bytes(_read_exactly(pipe, LENGTH_BYTES)))


def _read_exactly(pipe: io.RawIOBase, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (more := pipe.read(min(size - len(data), 1 << 20))):
            return b""
        data += more
    return bytes(data)


def unpack(data: bytes) -> Any:
    return _Unpickler(_PausingFile(data)).load()


class _Unpickler(pickle.Unpickler):
    """An unpickler that finds Oopy's classes, whether or not their module names have a prefix.

    Either process may have imported Oopy under a prefix: see `game.own_modules`.
    """

    def find_class(self, module: str, name: str) -> Any:
        module = module.removeprefix(f"{PREFIX}.")
        if module.partition(".")[0] in PACKAGES:
            module = __name__.removesuffix("game.watcher.process.messages") + module
        return super().find_class(module, name)


class _PausingFile(io.BytesIO):
    """A file in memory that calls `allow_pause` at each read, so that the window can update."""

    def read(self, size: int | None = -1) -> bytes:
        allow_pause()
        return super().read(size)

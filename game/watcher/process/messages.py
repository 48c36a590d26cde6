"""All that passes between Oopy and the process that runs a student's code.

A child process is sent one *job*. It then sends *replies* until it ends.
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

LENGTH_BYTES = 8  # before each message
FEWEST_MOMENTS, MOST_MOMENTS = 200_000, 1_500_000  # that a recording has room for
CONFIRMED = "confirmed"


@dataclass(frozen=True)
class RunJob:
    """Run a target. The reply is RunEnded."""

    program: Program
    target: Target
    steps: int = 0  # the recursive calls to record. With none, nothing is recorded
    moments_for_a_step: int = 20
    is_real: bool = False  # it runs in the user's own folder, and asks for its input
    ends_early: bool = False  # it ends when the recording does
    sends_opening: bool = False  # if the recording is long, its start is sent as RunBegan
    search: str = ""  # a function: say whether any call of it finds something

    @property
    def most_moments(self) -> int:
        return min(MOST_MOMENTS, max(FEWEST_MOMENTS, self.moments_for_a_step * self.steps))


@dataclass(frozen=True)
class PytestJob:
    """Run the file's own tests. Each has a TestBegan and a TestEnded."""

    program: Program


@dataclass(frozen=True)
class PartJob:
    """Load a hand-in, and run the cases of one part. Loaded is followed by a CaseEnded for each."""

    program: Program
    part: str
    function: str = ""  # its name in the file, if that is not the part's
    watched: KnownPuzzle | None = None  # a board that is one more case
    excused: frozenset[str] = frozenset()  # the calls of cases that are not to be run
    left_out: frozenset[int] = frozenset()  # top-level statements, by line

    def cases(self) -> list[Case]:
        own = [case for case in PARTS[self.part].cases() if case.call not in self.excused]
        return [*own, Case.of_puzzle(self.watched)] if self.watched else own


@dataclass(frozen=True)
class ProposalJob:
    """Look for edits that may make some jobs pass. Each is Trying, and the good ones Proposed."""

    program: Program
    jobs: tuple[RunJob | PytestJob | PartJob, ...]
    work: int  # the budget, in ticks
    tried: frozenset[int] = frozenset()  # the numbers of edits that are not to be tried again
    known: tuple[Fix, ...] = ()  # that are confirmed, so that their lines need no other edit


Job: TypeAlias = RunJob | PytestJob | PartJob | ProposalJob


@dataclass(frozen=True)
class Answer:
    """What the parent sends back for a Question. For a Proposed it is CONFIRMED, or empty."""

    text: str = ""


@dataclass(frozen=True)
class Heartbeat:
    """The process is alive. It is silent only during a long call into C."""


@dataclass(frozen=True)
class Question:
    """The program is waiting for a line of input."""

    prompt: str


@dataclass(frozen=True)
class RunBegan:
    """The run so far, for the window to play until all of it is recorded."""

    run: ProgramRun


@dataclass(frozen=True)
class RunEnded:
    run: ProgramRun


@dataclass(frozen=True)
class TestBegan:
    case: PytestCase


class Outcome(Enum):
    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()  # because the file says so
    NOT_RUN = auto()  # because we could not


@dataclass(frozen=True)
class TestEnded:
    case: PytestCase | None  # None if the file could not be loaded
    outcome: Outcome
    reason: str = ""
    line: int = 0  # of the test
    error: Error | None = None


@dataclass(frozen=True)
class StatementBegan:
    line: int


@dataclass(frozen=True)
class StatementFailed:
    line: int
    error: Error


@dataclass(frozen=True)
class Loaded:
    homes: dict[str, Source]  # for each part that the student has written, the file that it is in
    inherits: bool  # from the part's parent, if it must


@dataclass(frozen=True)
class CaseEnded:
    fault: str  # in the answer. It is empty if that is right, or if there was none
    error: Error | None
    has_recursed: bool  # in this case or an earlier one of its topic

    @property
    def has_failed(self) -> bool:
        return bool(self.fault or self.error)


@dataclass(frozen=True)
class Trying:
    number: int
    work_left: int


@dataclass(frozen=True)
class Proposed:
    fix: Fix


@dataclass(frozen=True)
class Finished:
    """The job is done."""


@dataclass(frozen=True)
class Stopped:
    """The student's code passed a limit, or brought Python down. The process has ended."""

    error: Error
    is_searching: bool = False  # its recursive calls were still coming and going
    is_by_the_system: bool = False  # something outside both Oopy and the program ended it


@dataclass(frozen=True)
class Crashed:
    """Our own code failed. The process has ended."""

    traceback: str


Reply: TypeAlias = (
    Heartbeat
    | Question
    | RunBegan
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
    packed = pickle.dumps(message)
    data = memoryview(len(packed).to_bytes(LENGTH_BYTES) + packed)
    while data:
        data = data[pipe.write(data) :]


def read_packed(pipe: io.RawIOBase) -> bytes:
    """The bytes of the next message. They are empty once the other process has closed the pipe."""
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
    """Either process may have our modules under a prefix."""

    def find_class(self, module: str, name: str) -> Any:
        module = module.removeprefix(f"{PREFIX}.")
        if module.partition(".")[0] in PACKAGES:
            module = __name__.removesuffix("game.watcher.process.messages") + module
        return super().find_class(module, name)


class _PausingFile(io.BytesIO):
    """A long recording is read a part at a time, so that the window goes on."""

    def read(self, size: int | None = -1) -> bytes:
        allow_pause()
        return super().read(size)

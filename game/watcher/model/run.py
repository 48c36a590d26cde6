"""One run of a student's program, and how it ended."""

import ast
from dataclasses import dataclass, field

from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.recording import Ending, Error, ProgramRecording
from game.watcher.model.targets import TestLibrary
from game.watcher.model.values import Value

RESULT = "the result"  # its name among the last values, which no variable can have


@dataclass
class ProgramRun:
    title: str = ""
    recording: ProgramRecording = field(default_factory=ProgramRecording)
    ending: Ending = Ending.STOPPED
    result: str | None = None  # the repr of what CALL returned
    # The result and the arguments of CALL, or the variables of a script, once it had ended.
    last_values: ProgramRecording = field(default_factory=ProgramRecording)
    error: Error | None = None  # if it was stopped: why, and where
    puzzle: KnownPuzzle | None = None
    fault: str = ""  # the rule of the puzzle that its answer breaks
    typed: list[str] = field(default_factory=list)  # the lines that it read
    refusal: str = ""  # why it could not even be called
    asserts: dict[int, bool] = field(default_factory=dict)  # by line: whether it always held
    runners: dict[TestLibrary, bool] = field(default_factory=dict)  # whether all its tests passed
    has_succeeded: bool = False  # the search that was asked about found something
    changed_paths: frozenset[str] = frozenset()
    crash: str = ""  # the traceback, if our own code failed

    @property
    def last_variables(self) -> dict[str, Value]:
        return {name: history.values[0] for name, history in self.last_values.globals.items()}

    @property
    def has_a_failed_test(self) -> bool:
        return not all([*self.asserts.values(), *self.runners.values()])

    @property
    def has_passed(self) -> bool:
        """Whether it ran to its end, and every test that it made was passed."""
        return self.ending is Ending.RETURNED and not self.error and not self.has_a_failed_test

    @property
    def has_crashed(self) -> bool:
        """Not if it exited, or only refused its input, or had none, or met a limit of ours."""
        error = self.error
        if error is None or error.is_ours or error.name == "SystemExit":
            return False
        statement = error.source and error.source.statements.get(error.line)
        return error.name == "AssertionError" or not isinstance(statement, ast.Raise)

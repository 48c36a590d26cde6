"""One run of a student's program, and how it ended."""

import ast
from dataclasses import dataclass, field

from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.recording import Ending, Error, ProgramRecording
from game.watcher.model.targets import TestLibrary
from game.watcher.model.values import Value

RESULT = "the result"  # a key in `last_variables`. It has a space, so no variable has this name


@dataclass
class ProgramRun:
    """The recording of one run, with the run's result or error and the outcome of its tests."""

    title: str = ""
    recording: ProgramRecording = field(default_factory=ProgramRecording)
    ending: Ending = Ending.STOPPED
    result: str | None = None  # the repr of the result, if the user asked to watch one call
    # The values when the run ended. If one call was run, they are its result and its arguments.
    # If a whole script was run, they are its variables.
    last_values: ProgramRecording = field(default_factory=ProgramRecording)
    error: Error | None = None  # why and where the run failed, if it did
    puzzle: KnownPuzzle | None = None
    fault: str = ""  # the rule of the puzzle that the program's answer breaks
    typed: list[str] = field(default_factory=list)  # the lines of input that the program read
    refusal: str = ""  # why the call that the user asked to watch could not start
    # For the line number of each assert, whether the assert passed every time.
    asserts: dict[int, bool] = field(default_factory=dict)
    # For each test library that the program ran, whether all the tests passed.
    runners: dict[TestLibrary, bool] = field(default_factory=dict)
    has_succeeded: bool = False  # True if the search function that is checked found a solution
    changed_paths: frozenset[str] = frozenset()
    crash: str = ""  # the traceback, if the watcher's own code failed

    @property
    def last_variables(self) -> dict[str, Value]:
        return {name: history.values[0] for name, history in self.last_values.globals.items()}

    @property
    def has_a_failed_test(self) -> bool:
        return not all([*self.asserts.values(), *self.runners.values()])

    @property
    def has_passed(self) -> bool:
        """Whether the program ran to its end and passed every test that it ran."""
        return self.ending is Ending.RETURNED and not self.error and not self.has_a_failed_test

    @property
    def has_crashed(self) -> bool:
        """Whether the run ended with an error that shows a bug.

        These errors do not count: `sys.exit()`, a `raise` statement that rejects bad input, missing
        input, and reaching one of Oopy's own limits.
        """
        error = self.error
        if error is None or error.is_ours or error.name == "SystemExit":
            return False
        statement = error.source and error.source.statements.get(error.line)
        return error.name == "AssertionError" or not isinstance(statement, ast.Raise)

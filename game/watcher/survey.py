"""The first run of a student's function: which function recurses, and what grows as it does."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType

from game.watcher.model.choice import FunctionKey, Pair, VariableChoice, Variables, choose
from game.watcher.model.film import Puzzle
from game.watcher.model.variables import callers, variables_of

ENOUGH_PAIRS = 80
FIRST_CALLS = 12  # of any function are looked at, in case it turns out to recurse


def key_of(code: CodeType) -> FunctionKey:
    return code.co_filename, code.co_firstlineno, code.co_name


def is_students(code: CodeType, file: str) -> bool:
    """Whatever is in their file, or in another that is neither Python's, a library's nor ours."""
    ours = Path(__file__).parents[2]
    others = (sys.prefix, sys.base_prefix, str(ours / "game"), str(ours / "solvers"))
    is_inline = code.co_name.startswith("<") and code.co_name != "<lambda>"
    # What is built into Python, or into the single-file app, has no whole path.
    is_elsewhere = not Path(code.co_filename).is_absolute() or code.co_filename.startswith(others)
    return not is_inline and (code.co_filename == file or not is_elsewhere)


def is_resuming(frame: FrameType) -> bool:
    """A generator that goes on looks like a call."""
    code = frame.f_code
    return bool(code.co_flags & inspect.CO_GENERATOR) and frame.f_lineno > code.co_firstlineno


class Survey:
    def __init__(self, file: str, on_enough: Callable[[], object]) -> None:
        self._file, self._on_enough = file, on_enough
        self._theirs: dict[CodeType, bool] = {}
        self._calls: Counter[CodeType] = Counter()
        self._on_entry: dict[int, Variables] = {}  # by the id of the frame
        self._pairs: dict[CodeType, list[Pair]] = {}

    def trace(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if code not in self._theirs:
            self._theirs[code] = is_students(code, self._file)
        if not self._theirs[code] or is_resuming(frame):
            return
        self._calls[code] += 1
        self._on_entry.pop(id(frame), None)
        parent = next((caller for caller in callers(frame) if caller.f_code is code), None)
        if parent or code in self._pairs or self._calls[code] <= FIRST_CALLS:
            self._on_entry[id(frame)] = variables = variables_of(frame)
        if parent:
            pairs = self._pairs.setdefault(code, [])
            if id(parent) in self._on_entry and len(pairs) < ENOUGH_PAIRS:
                pairs.append((self._on_entry[id(parent)], variables))
                if len(pairs) == ENOUGH_PAIRS:
                    self._on_enough()

    @property
    def could_recurse(self) -> bool:
        """Whether a function that ran names itself, though it may not have needed to here."""
        return any(code.co_name in code.co_names + code.co_freevars for code in list(self._calls))

    def choice(self, puzzle: Puzzle) -> VariableChoice | None:
        """None if nothing recursed."""
        found = list(self._pairs.items())
        choices = [choose(key_of(code), list(pairs), puzzle) for code, pairs in found if pairs]
        return max(
            choices, key=lambda each: (bool(each.followed), bool(each.growing)), default=None
        )

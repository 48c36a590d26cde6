"""The catching of errors and endless loops in an invader class that a student wrote."""

import inspect
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

from game.engine.model.spelling import find_name_meant
from game.engine.model.words import join_words, make_printable
from game.invaders.model.invader import Invader
from game.invaders.model.near_misses import OVERRIDABLE, custom_classes_of

T = TypeVar("T")

MAX_LINES = 300_000  # a student's code that runs more lines than this is in an endless loop


class CustomInvaderError(NamedTuple):
    """The description of an error in a student's class, for showing on screen."""

    message: str
    where: str  # the file, the line number and the method
    # The line of code that failed. If no line of the student's code failed, this is advice.
    line: str
    line_number: int = 0

    @property
    def texts(self) -> tuple[str, str, str]:
        return self.message, self.where, self.line


class TooManyLines(BaseException):
    """The exception that stops an endless loop in a student's code.

    It derives from `BaseException`, so that a student's `except Exception` does not catch it.
    """


class Guard:
    """A runner for code that may call a student's invader. Errors are returned, not raised."""

    def __init__(self, custom: Sequence[type[Invader]]) -> None:
        self._names = join_words([kind.__name__ for kind in custom], "or")
        self._methods = [
            method.__code__
            for kind in custom
            for parent in custom_classes_of(kind)
            for method in vars(parent).values()
            if inspect.isfunction(method)
        ]
        self._files = {code.co_filename for code in self._methods}
        self._lines = 0

    def run(self, work: Callable[[], T]) -> T | CustomInvaderError:
        """Return the result of `work()`. If it raises an error, return a description of the error.

        If the game uses no classes that a student wrote, errors are raised as usual.
        """
        if not self._names:
            return work()
        self._lines, tracer = 0, sys.gettrace()
        if tracer is None:  # do not replace a debugger's trace function
            sys.settrace(self._count_line)
        try:
            return work()
        except (Exception, SystemExit, TooManyLines) as error:
            return self._describe(error)
        finally:
            sys.settrace(tracer)

    def _count_line(self, frame: FrameType, event: str, value: object) -> Any:
        """Count one line of the student's code. Raise `TooManyLines` after `MAX_LINES` lines.

        Python calls this before each line, because `run` gives it to `sys.settrace`.
        """
        if frame.f_code.co_filename not in self._files:
            return None
        self._lines += 1
        if self._lines > MAX_LINES:
            raise TooManyLines
        return self._count_line

    def _describe(self, error: BaseException) -> CustomInvaderError:
        message = make_printable(traceback.format_exception_only(error)[-1].strip()[:300])
        if isinstance(error, TooManyLines):
            message = (
                "It never returned. A method is called 60 times a second, so it needs no loop."
            )
        if isinstance(error, AttributeError) and error.name:
            # Remove the suggestion that newer Pythons add, because we add our own below.
            message = message.partition(". Did you mean")[0]
            meant = find_name_meant(error.name, dir(error.obj))
            message += f". Did you mean {meant}?" if meant else ""
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self._files]
        if not frames:
            return self._describe_a_definition(error, message)
        last = frames[-1]
        where = _format_place(last.filename, last.lineno or 0, last.name)
        return CustomInvaderError(
            message, where, make_printable((last.line or "")[:200]), last.lineno or 0
        )

    def _describe_a_definition(self, error: BaseException, message: str) -> CustomInvaderError:
        """Describe an error that was raised in the game's code, outside the student's methods.

        The cause is often a method that the student defined wrongly, so look for such a method.
        """
        for code in self._methods:
            if advice := _find_fault_in(code, error):
                where = _format_place(code.co_filename, code.co_firstlineno, code.co_name)
                return CustomInvaderError(message, where, advice, code.co_firstlineno)
        return CustomInvaderError(message, f"While using {self._names}", "Check what it sets.")


def _find_fault_in(code: CodeType, error: BaseException) -> str:
    """Return advice if the definition of the method `code` caused `error`. If not, return ""."""
    if isinstance(error, TypeError) and f"{code.co_qualname}()" in str(error):
        if hasattr(Invader, code.co_name) and code.co_name not in OVERRIDABLE:
            return f"Invader has a {code.co_name}() of its own, so give yours another name."
        return f"The game gives it only the invader, so write def {code.co_name}(self):"
    calls_its_parent = "__init__" in code.co_names
    if isinstance(error, AttributeError) and code.co_name == "__init__" and not calls_its_parent:
        return "Invader’s own __init__ never runs. Begin yours with super().__init__()."
    return ""


def _format_place(file: str, line: int, function: str) -> str:
    return make_printable(f"{Path(file).name}, line {line}, in {function}")

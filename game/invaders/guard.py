"""Runs a step that may reach a student's invader, and survives its mistakes."""

import difflib
import inspect
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from game.engine.model.words import listing, printable
from game.invaders.model.invader import Invader

T = TypeVar("T")

MOST_LINES = 300_000  # of a student's code in one step


class CustomInvaderError(NamedTuple):
    """An error in a student's class."""

    message: str
    where: str
    line: str


class TooManyLines(BaseException):
    """No `except Exception` of a student's catches it."""


class Guard:
    """Runs whatever may call a student's code."""

    def __init__(self, custom: Sequence[type[Invader]]) -> None:
        self._names = listing([kind.__name__ for kind in custom], "or")
        self._files = {
            method.__code__.co_filename
            for kind in custom
            for parent in kind.__mro__
            if parent not in Invader.__mro__
            for method in vars(parent).values()
            if inspect.isfunction(method)
        }
        self._lines = 0

    def run(self, work: Callable[[], T]) -> T | CustomInvaderError:
        if not self._names:
            return work()
        self._lines, tracer = 0, sys.gettrace()
        if tracer is None:  # or a debugger would stop working
            sys.settrace(self._count_line)
        try:
            return work()
        except (Exception, SystemExit, TooManyLines) as error:
            return self._described(error)
        finally:
            sys.settrace(tracer)

    def _count_line(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename not in self._files:
            return None
        self._lines += 1
        if self._lines > MOST_LINES:
            raise TooManyLines
        return self._count_line

    def _described(self, error: BaseException) -> CustomInvaderError:
        message = printable(traceback.format_exception_only(error)[-1].strip()[:300])
        if isinstance(error, TooManyLines):
            message = (
                "It never returned. A method is called 60 times a second, so it needs no loop."
            )
        if isinstance(error, AttributeError) and error.name:
            for alike in difflib.get_close_matches(error.name, dir(error.obj), n=1, cutoff=0.8):
                message += f". Did you mean {alike}?"
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in self._files]
        if not frames:
            advice = "Check what it sets. Its __init__ must take only self, and call super’s."
            return CustomInvaderError(message, f"While using {self._names}", advice)
        last = frames[-1]
        where = f"{Path(last.filename).name}, line {last.lineno}, in {last.name}"
        return CustomInvaderError(message, printable(where), printable((last.line or "")[:200]))

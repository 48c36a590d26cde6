"""The code that describes why a student's program failed, and whether Oopy caused that."""

import sys
import threading
import traceback
from collections import Counter
from difflib import get_close_matches
from itertools import islice
from time import sleep
from types import FrameType

from game.engine.model.words import make_printable
from game.watcher.child.channel import Channel
from game.watcher.child.own_files import OwnFiles
from game.watcher.model.notebook import is_made_by_a_skipped_line
from game.watcher.model.recording import Error
from game.watcher.model.source import Source
from solvers.time_limit import Overrun
from solvers.trials import strip_addresses

MAX_TRACEBACK_FRAMES = 100_000
STACK_SAMPLES = 12  # how many times the stack is read, to see whether it is still changing
SECONDS_BETWEEN_SAMPLES = 0.02
ENVIRONMENT_ERRORS = ("ModuleNotFoundError", "TclError")  # the machine lacks a library or a display

Places = list[tuple[str, int]]  # the file and the line of each call, outermost first


def describe_refusal(reason: str) -> str:
    return f"{reason}, which only the recorded run may do"


class ErrorDescriber:
    """A maker of `Error` records for the parent process, from exceptions and exceeded limits."""

    def __init__(self, files: OwnFiles, channel: Channel) -> None:
        self._find_source, self._channel = files.find_source, channel
        self.refusal = ""  # the last action that Oopy blocked, such as using the network, or ""
        self.is_out_of_input = False

    def note_refusal(self, reason: str) -> None:
        self.refusal = describe_refusal(reason)

    def describe(self, error: BaseException) -> Error:
        """Return `error` as plain data, with the line in the student's code where it happened."""
        self._channel.free_spare_memory()
        frames = islice(traceback.walk_tb(error.__traceback__), MAX_TRACEBACK_FRAMES)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, MemoryError):
            return self._make_stop_error(places, Overrun.MEMORY, 0)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        # Keep only the first half of the traceback, because the deepest calls may be helper
        # functions, not the recursive function.
        if isinstance(error, RecursionError):
            places = places[: len(places) // 2 + 1]
        line, source = self._find_last_student_line(places)
        if isinstance(error, EOFError) and self.is_out_of_input:
            return Error("", "it asks for input, and there is none", line, source, is_ours=True)
        missing = _find_missing_name(error)
        if source and is_made_by_a_skipped_line(missing, source):
            text = f"it needs {missing}, from an IPython line that is not run here"
            return Error("", text, line, source, is_ours=True)
        if self.refusal:
            return Error("", self.refusal, line, source, is_ours=True)
        name = type(error).__name__
        return Error(name, _summarise(error), line, source, is_ours=name in ENVIRONMENT_ERRORS)

    def describe_stop(self, why: Overrun, seconds: float) -> Error:
        """Return an Error that says which limit was exceeded, and which line is running now.

        This is called on the thread that checks the time limit, not on the main thread.
        """
        codes = [(frame.f_code, frame.f_lineno) for frame in _list_main_frames()]
        places = [(code.co_filename, line or code.co_firstlineno) for code, line in codes]
        return self._make_stop_error(places, why, seconds)

    def is_searching(self) -> bool:
        """Return whether the student's recursive calls are still starting and returning."""
        stacks = set()
        for _ in range(STACK_SAMPLES):
            own = [
                frame
                for frame in _list_main_frames()
                if self._find_source(frame.f_code.co_filename)
            ]
            calls = Counter(frame.f_code for frame in own)
            stacks.add(tuple(frame for frame in own if calls[frame.f_code] > 1))
            sleep(SECONDS_BETWEEN_SAMPLES)
        return len(stacks) > 1

    def _make_stop_error(self, places: Places, why: Overrun, seconds: float) -> Error:
        text = f"it is stopped after {why.describe(seconds)}"
        return Error("", text, *self._find_last_student_line(places), is_ours=True, overrun=why)

    def _find_last_student_line(self, places: Places) -> tuple[int, Source | None]:
        """Return the line and the source of the last of `places` that is in a student's file."""
        for path, line in reversed(places):
            if source := self._find_source(path):
                return source.start_of(line or 0), source
        return 0, None


def _list_main_frames() -> list[FrameType]:
    """Return the frames of the main thread, outermost first."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return [each for each, _ in traceback.walk_stack(frame)][::-1]


def _find_missing_name(error: BaseException) -> str:
    """Return the file or the variable that `error` says is missing, or else ""."""
    if isinstance(error, FileNotFoundError):
        return str(error.filename)
    if isinstance(error, NameError):
        return error.name or ""
    return ""


def _summarise(error: BaseException) -> str:
    """Return the error's type and the first line of its message.

    For an AttributeError, also suggest a similar name that the object's class has.
    """
    try:
        message = strip_addresses(str(error)).strip().partition("\n")[0].removesuffix(":")
    except Exception:  # the student's `__str__` method may itself raise an error
        message = ""
    text = make_printable(f"{type(error).__name__}: {message}"[:200].removesuffix(": "))
    if isinstance(error, AttributeError) and error.name:
        names = {name.lower(): name for name in dir(type(error.obj)) if name != error.name}
        for near in get_close_matches(error.name.lower(), names, 1, 0.85):
            text += f". There is {names[near]}: is one of them misspelt?"
    return text

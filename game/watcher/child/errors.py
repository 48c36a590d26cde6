"""Says how a student's code failed or was stopped, and whether that is our doing."""

import sys
import threading
import traceback
from collections import Counter
from difflib import get_close_matches
from itertools import islice
from time import sleep
from types import FrameType

from game.engine.model.words import printable
from game.watcher.child.channel import Channel
from game.watcher.child.own_files import OwnFiles
from game.watcher.model.notebook import is_made_by_a_skipped_line
from game.watcher.model.recording import Error
from game.watcher.model.source import Source
from solvers.time_limit import Overrun
from solvers.trials import without_addresses

DEEPEST_LOOKED_AT = 100_000  # calls of a traceback
LOOKS, SECONDS_BETWEEN_LOOKS = 12, 0.02  # at the stack of a program that is being stopped
LACKS_SOMETHING = ("ModuleNotFoundError", "TclError")  # a library, or a display

Places = list[tuple[str, int]]  # a file and a line for each call, the outermost first


def refusal_text(reason: str) -> str:
    return f"{reason}, which only the recorded run may do"


class ErrorDescriber:
    def __init__(self, files: OwnFiles, channel: Channel) -> None:
        self._source_of, self._channel = files.source_of, channel
        self.refusal = ""  # the latest thing that the code was not allowed to do
        self.is_out_of_input = False

    def note_refusal(self, reason: str) -> None:
        self.refusal = refusal_text(reason)

    def describe(self, error: BaseException) -> Error:
        """An exception as plain data, at the last line of the student's that it passed."""
        self._channel.free_spare_memory()
        frames = islice(traceback.walk_tb(error.__traceback__), DEEPEST_LOOKED_AT)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, MemoryError):
            return self._stop_at(places, Overrun.MEMORY, 0)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 0))
        if isinstance(error, RecursionError):  # the last few calls may be helpers
            places = places[: len(places) // 2 + 1]
        line, source = self._last_own_place(places)
        if isinstance(error, EOFError) and self.is_out_of_input:
            return Error("", "it asks for input, and there is none", line, source, is_ours=True)
        lacking = _what_is_missing(error)
        if source and is_made_by_a_skipped_line(lacking, source):
            text = f"it needs {lacking}, from a line of IPython’s that is not run here"
            return Error("", text, line, source, is_ours=True)
        if self.refusal:
            return Error("", self.refusal, line, source, is_ours=True)
        name = type(error).__name__
        return Error(name, _summary_of(error), line, source, is_ours=name in LACKS_SOMETHING)

    def describe_stop(self, why: Overrun, seconds: float) -> Error:
        """Where the program is now. This is called on the thread that watches the clock."""
        codes = [(frame.f_code, frame.f_lineno) for frame in _main_stack()]
        places = [(code.co_filename, line or code.co_firstlineno) for code, line in codes]
        return self._stop_at(places, why, seconds)

    def is_searching(self) -> bool:
        """Whether the student's recursive calls are still beginning and ending."""
        stacks = set()
        for _ in range(LOOKS):
            own = [frame for frame in _main_stack() if self._source_of(frame.f_code.co_filename)]
            calls = Counter(frame.f_code for frame in own)
            stacks.add(tuple(frame for frame in own if calls[frame.f_code] > 1))
            sleep(SECONDS_BETWEEN_LOOKS)
        return len(stacks) > 1

    def _stop_at(self, places: Places, why: Overrun, seconds: float) -> Error:
        text = f"it is stopped after {why.in_words(seconds)}"
        return Error("", text, *self._last_own_place(places), is_ours=True, overrun=why)

    def _last_own_place(self, places: Places) -> tuple[int, Source | None]:
        for path, line in reversed(places):
            if source := self._source_of(path):
                return source.start_of(line or 0), source
        return 0, None


def _main_stack() -> list[FrameType]:
    """The outermost frame first."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return [each for each, _ in traceback.walk_stack(frame)][::-1]


def _what_is_missing(error: BaseException) -> str:
    if isinstance(error, FileNotFoundError):
        return str(error.filename)
    if isinstance(error, NameError):
        return error.name or ""
    return ""


def _summary_of(error: BaseException) -> str:
    """Its kind and the first line of its message. For a misspelt attribute, the near name too."""
    try:
        message = without_addresses(str(error)).strip().partition("\n")[0].removesuffix(":")
    except Exception:  # its own `__str__` fails
        message = ""
    text = printable(f"{type(error).__name__}: {message}"[:200].removesuffix(": "))
    if isinstance(error, AttributeError) and error.name:
        names = {name.lower(): name for name in dir(type(error.obj)) if name != error.name}
        for near in get_close_matches(error.name.lower(), names, 1, 0.85):
            text += f". There is {names[near]}: is one of them misspelt?"
    return text

"""Runs a student's own solver beside the window, which lives on whatever the solver does.

It is a thread because a new process would run the student's unguarded script again.
"""

import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, TypeAlias

from solvers.rectangula.board import Board

Solver: TypeAlias = Callable[[Any], Any]

SWITCH_SECONDS = 0.0002  # or the window would wait 5 ms for its turn after every drawing call


class _Stopped(BaseException):
    """Not an Exception, so that a solver's own `except Exception` lets it pass."""


class SolverRun:
    def __init__(self, solver: Solver, board: Board) -> None:
        self.answer: Any = None
        self.error: str | None = None
        self._stopping = False
        self._usual_switch = sys.getswitchinterval()
        self._thread = threading.Thread(
            target=self._run, args=(solver, board.to_grid()), daemon=True
        )
        sys.setswitchinterval(SWITCH_SECONDS)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def stop(self) -> None:
        """Always call this, also after the solver has returned."""
        self._stopping = True
        sys.setswitchinterval(self._usual_switch)
        frame = None if self.done else sys._current_frames().get(self._thread.ident or 0)
        while frame and frame.f_code is not self._run.__code__:  # only now is each step watched
            frame.f_trace, frame.f_trace_opcodes = self._trace, True
            frame = frame.f_back

    def _run(self, solver: Solver, grid: Any) -> None:
        sys.settrace(self._trace)
        try:
            self.answer = solver(grid)
        except _Stopped:
            pass
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = next((frame for frame in reversed(frames) if frame.filename != __file__), None)
            where = f" (line {place.lineno} of {Path(place.filename).name})" if place else ""
            self.error = traceback.format_exception_only(error)[-1].strip()[:200] + where

    def _trace(self, frame: FrameType, event: str, argument: Any) -> None:
        if self._stopping:
            raise _Stopped

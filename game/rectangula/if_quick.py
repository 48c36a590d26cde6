"""Facts about a board that are good to know, but not worth waiting for."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from solvers.pauses import run_while
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.hints.reasoning import Grade, grade_of
from solvers.rectangula.questions import has_another

T = TypeVar("T")
SECONDS = 1  # of the processor's time, so that a busy machine changes nothing


def _if_quick(work: Callable[[], T]) -> T | None:
    deadline = time.process_time() + SECONDS
    return run_while(lambda: time.process_time() < deadline, work, None)


def grade_if_quick(board: Board) -> Grade | None:
    return _if_quick(lambda: grade_of(board))


def has_another_if_quick(board: Board, known: Sequence[Rect]) -> bool | None:
    return _if_quick(lambda: has_another(board, known))

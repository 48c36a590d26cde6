"""Optional facts about a board. Each function returns None if its work takes too long."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from solvers.pauses import run_while
from solvers.rectangula.board import Board, Rect
from solvers.rectangula.hints.reasoning import Grade, grade_of
from solvers.rectangula.questions import has_another

T = TypeVar("T")
SECONDS = 1  # the time limit, in CPU seconds, so that other programs do not affect the result


def _run_if_quick(work: Callable[[], T]) -> T | None:
    """Return the result of `work`, or None if it takes more than SECONDS."""
    deadline = time.process_time() + SECONDS
    return run_while(lambda: time.process_time() < deadline, work, None)


def grade_if_quick(board: Board) -> Grade | None:
    return _run_if_quick(lambda: grade_of(board))


def has_another_if_quick(board: Board, known: Sequence[Rect]) -> bool | None:
    """Return whether the board has a solution besides `known`, or None if the search is slow."""
    return _run_if_quick(lambda: has_another(board, known))

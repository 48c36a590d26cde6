"""The boards that a text could mean, and the one place where they are compared.

A wrong reading nearly always shows: its clues cannot fit, while the right one's fill the board.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from solvers.pauses import countdown, run_while
from solvers.rectangula.board import UNKNOWN, Board, shapes
from solvers.rectangula.questions import solution

MOST_CELLS_TO_SOLVE = 2_500
MOST_PAUSES = 5_000


class Fit(IntEnum):
    """How a board's clues compare with its area."""

    IMPOSSIBLE = 0
    PARTLY = 1
    EXACTLY = 2


class Evidence(IntEnum):
    """What speaks for a reading, besides its fit."""

    NONE = 0  # it counts only if its clues fill the board
    WEAK = 1  # a pattern that could be chance, such as a column of 1, 2, 3
    STRONG = 2  # it is what the text says, or a pattern that hardly comes by chance


class Reading(NamedTuple):
    board: Board
    evidence: Evidence
    how: str  # the rest of a sentence that begins "a board of 3 x 4"

    def with_at_most(self, evidence: Evidence, how: str = "") -> "Reading":
        """This reading, where it rests on a further guess."""
        return Reading(self.board, min(self.evidence, evidence), how or self.how)

    def __str__(self) -> str:
        return f"a board of {self.board.rows} x {self.board.cols} {self.how}"


def fit_of(board: Board) -> Fit:
    total, areas = board.clue_total, {clue.area for clue in board.clues} - {UNKNOWN}
    have_shapes = all(shapes(area, board.rows, board.cols) for area in areas)
    if total + board.unknowns > board.area or not have_shapes:
        return Fit.IMPOSSIBLE
    return Fit.EXACTLY if total == board.area else Fit.PARTLY


def choose(readings: Sequence[Reading], place: str) -> Board:
    """The one sensible reading. If there are two, the error names both."""
    by_board = {each.board: each for each in sorted(readings, key=lambda each: each.evidence)}
    fits = {each: fit_of(each.board) for each in by_board.values()}
    fits = {each: fit for each, fit in fits.items() if each.evidence or fit is Fit.EXACTLY}
    best_fit = max(fits.values(), default=None)
    rivals = [each for each in fits if fits[each] is best_fit]
    if not rivals or (best_fit is not Fit.EXACTLY and rivals[-1].evidence is Evidence.WEAK):
        rivals = list(fits)  # weak evidence and a loose fit together settle nothing
    elif len(rivals) > 1 or not rivals[0].evidence:
        solvable = [each for each in rivals if may_be_solvable(each.board)]
        likeliest = [each for each in solvable or rivals if each.evidence]
        rivals = likeliest or solvable or (list(fits) if len(fits) > 1 else [])
    if not rivals:
        raise ValueError(f"{place}: the size of the board is missing, and the clues do not show it")
    if len(rivals) > 1:
        raise ValueError(
            f"{place} can be read as {rivals[-1]}, or as {rivals[0]}: "
            "write just the grid, with . for each blank, under its size as ROWS x COLS"
        )
    return rivals[0].board


def is_sound(board: Board) -> bool:
    return fit_of(board) is Fit.EXACTLY and may_be_solvable(board)


def may_be_solvable(board: Board) -> bool:
    if board.area > MOST_CELLS_TO_SOLVE:
        return True
    return run_while(countdown(MOST_PAUSES), lambda: solution(board) is not None, otherwise=True)

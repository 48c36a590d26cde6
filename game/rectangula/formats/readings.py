"""Readings: the different boards that one text could mean, and the choice among them.

The clues of the right reading usually fill its board exactly. Those of a wrong reading rarely do.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from solvers.pauses import countdown, run_while
from solvers.rectangula.board import UNKNOWN, Board, shapes
from solvers.rectangula.questions import find_solution

MAX_CELLS_TO_SOLVE = 2_500  # a larger board is assumed to have a solution
MAX_PAUSES = 5_000  # the search of one board stops after this many calls of `allow_pause`


class Coverage(IntEnum):
    """How much of a board its clues can cover."""

    IMPOSSIBLE = 0
    PARTLY = 1
    EXACTLY = 2


class Evidence(IntEnum):
    """How strongly a text suggests that one possible board (`Reading`) is what its writer meant."""

    NONE = 0  # the board is accepted only if its clues exactly fill it
    WEAK = 1  # a pattern that could be an accident, such as a column of 1, 2, 3
    STRONG = 2  # the text says so, or has a pattern that is very unlikely to be an accident


class Reading(NamedTuple):
    """One board that a text could mean."""

    board: Board
    evidence: Evidence
    how: str  # words for an error message, to follow "a board of 3 x 4"

    def limit_evidence(self, evidence: Evidence, how: str = "") -> "Reading":
        """Return a copy whose evidence is at most `evidence`, with a new `how` if given."""
        return Reading(self.board, min(self.evidence, evidence), how or self.how)

    def __str__(self) -> str:
        return f"a board of {self.board.rows} x {self.board.cols} {self.how}"


def measure_coverage(board: Board) -> Coverage:
    """Return whether the clues cover the board exactly, cover it partly, or cannot fit on it."""
    total, areas = board.clue_total, {clue.area for clue in board.clues} - {UNKNOWN}
    have_shapes = all(shapes(area, board.rows, board.cols) for area in areas)
    if total + board.unknowns > board.area or not have_shapes:
        return Coverage.IMPOSSIBLE
    return Coverage.EXACTLY if total == board.area else Coverage.PARTLY


def choose(readings: Sequence[Reading], place: str) -> Board:
    """Return the likeliest of the boards that one text could mean.

    Boards are compared by how well their clues fill them, then by whether they have a solution, and
    then by their `evidence`. If no single board is best, raise a ValueError that mentions `place`.
    """
    by_board = {each.board: each for each in sorted(readings, key=lambda each: each.evidence)}
    coverages = {each: measure_coverage(each.board) for each in by_board.values()}
    coverages = {
        each: coverage
        for each, coverage in coverages.items()
        if each.evidence or coverage is Coverage.EXACTLY
    }
    best_coverage = max(coverages.values(), default=None)
    candidates = [each for each in coverages if coverages[each] is best_coverage]
    if not candidates or (
        best_coverage is not Coverage.EXACTLY and candidates[-1].evidence is Evidence.WEAK
    ):
        candidates = list(coverages)  # weak evidence and partial coverage are not enough to decide
    elif len(candidates) > 1 or not candidates[0].evidence:
        solvable = [each for each in candidates if is_probably_solvable(each.board)]
        likeliest = [each for each in solvable or candidates if each.evidence]
        candidates = likeliest or solvable or (list(coverages) if len(coverages) > 1 else [])
    if not candidates:
        raise ValueError(f"{place}: the size of the board is missing, and the clues do not show it")
    if len(candidates) > 1:
        raise ValueError(
            f"{place} can be read as {candidates[-1]}, or as {candidates[0]}: "
            "write just the grid, with . for each blank, under its size as ROWS x COLS"
        )
    return candidates[0].board


def is_full_and_solvable(board: Board) -> bool:
    """Return whether the clues exactly fill the board, and the board seems to have a solution."""
    return measure_coverage(board) is Coverage.EXACTLY and is_probably_solvable(board)


def is_probably_solvable(board: Board) -> bool:
    """Return False if a quick search proves that the board has no solution. Otherwise True."""
    if board.area > MAX_CELLS_TO_SOLVE:
        return True
    return run_while(
        countdown(MAX_PAUSES), lambda: find_solution(board) is not None, otherwise=True
    )

"""Estimates of how much work a board is for a person, based on the hints that solve the board."""

import math
from collections.abc import Sequence

from solvers.pauses import allow_pause
from solvers.rectangula.board import Board
from solvers.rectangula.fits.listing import find_fits
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitTable, size
from solvers.rectangula.hints.hinter import Argument, list_all_hints
from solvers.rectangula.hints.reasoning import Rule

SECONDS_TO_DRAW = 3  # the time to draw one rectangle
SECONDS_TO_SEE = {Rule.ONE_FIT: 1, Rule.ONLY_REACH: 4}  # the time to find a single deduction
SECONDS_PER_DEDUCTION = 9  # the time for each deduction, in a hint that needs several
SECONDS_PER_FIT = 0.15  # the time to notice one possible rectangle of a clue
USUAL_SIDE = 10  # on a board with more cells per side than this, a move takes longer to find


def estimate_effort(board: Board, hints: Sequence[Argument]) -> float:
    """Estimate how many seconds an experienced player needs to solve the board.

    The SECONDS constants above are guesses: no players have been timed.
    """
    thinking = sum(
        SECONDS_TO_SEE.get(hint.rule, 0)
        if hint.length == 1
        else SECONDS_PER_DEDUCTION * hint.length
        for hint in hints
    )
    searching = max(1.0, math.sqrt(board.area) / USUAL_SIDE)
    fits = sum(map(len, find_fits(board)))
    return SECONDS_TO_DRAW * len(hints) + SECONDS_PER_FIT * fits + thinking * searching


def compute_par(board: Board) -> int:
    """Return a good solving time in seconds: the estimate plus 25%, rounded up to 10 seconds."""
    hints = list_all_hints(board)
    return 10 * math.ceil(1.25 * estimate_effort(board, hints or ()) / 10)


def count_rounds_of_one_fit(board: Board) -> int | None:
    """Return how many rounds it takes to solve the board with only the simplest rule.

    Each round draws the rectangle of every clue that has only one possible rectangle left. Return
    None if that rule alone cannot solve the board.
    """
    options = Options(FitTable.build(board))
    table, rounds = options.table, 0
    waiting = set(range(len(board.clues)))
    while waiting:
        left = {clue: options.living(table.fits_of(clue)) for clue in sorted(waiting)}
        settled = [clue for clue, fits in left.items() if size(fits) == 1]
        if not settled:
            return None
        for clue in settled:
            options.place(*next(table.each(left[clue])))
        waiting -= set(settled)
        rounds += 1
        allow_pause()
    return rounds

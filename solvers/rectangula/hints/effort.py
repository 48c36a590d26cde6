"""How much work a board is for a person, measured by its hints."""

import math
from collections.abc import Sequence

from solvers.pauses import allow_pause
from solvers.rectangula.board import Board
from solvers.rectangula.fits.listing import find_fits
from solvers.rectangula.fits.options import Options
from solvers.rectangula.fits.table import FitTable, size
from solvers.rectangula.hints.hinter import Argument, all_hints
from solvers.rectangula.hints.reasoning import Rule

SECONDS_TO_DRAW = 3
SECONDS_TO_SEE = {Rule.ONE_FIT: 1, Rule.ONLY_REACH: 4}  # in one look
SECONDS_A_STEP = 9  # of a longer chain
SECONDS_A_FIT = 0.15  # to see that it is one
USUAL_SIDE = 10  # on a larger board, the next move takes longer to find


def effort(board: Board, hints: Sequence[Argument]) -> float:
    """In seconds of a practised player. The weights are an estimate: nobody has been timed."""
    thinking = sum(
        SECONDS_TO_SEE.get(hint.rule, 0) if hint.length == 1 else SECONDS_A_STEP * hint.length
        for hint in hints
    )
    searching = max(1.0, math.sqrt(board.area) / USUAL_SIDE)
    fits = sum(map(len, find_fits(board)))
    return SECONDS_TO_DRAW * len(hints) + SECONDS_A_FIT * fits + thinking * searching


def par_of(board: Board) -> int:
    """A time to beat: the effort and a quarter more, rounded up to ten seconds."""
    hints = all_hints(board)
    return 10 * math.ceil(1.25 * effort(board, hints or ()) / 10)


def waves_of_one_fit(board: Board) -> int | None:
    """How often every clue with one fit must be drawn, to finish. None: that is not enough."""
    options = Options(FitTable.build(board))
    table, waves = options.table, 0
    waiting = set(range(len(board.clues)))
    while waiting:
        left = {clue: options.living(table.fits_of(clue)) for clue in sorted(waiting)}
        settled = [clue for clue, fits in left.items() if size(fits) == 1]
        if not settled:
            return None
        for clue in settled:
            options.place(*next(table.each(left[clue])))
        waiting -= set(settled)
        waves += 1
        allow_pause()
    return waves

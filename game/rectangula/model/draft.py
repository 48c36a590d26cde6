"""The board that the editor is making."""

from typing import NamedTuple, Self

from game.engine.model.history import Attempt, Change
from game.rectangula.model.game import SCREEN_SIDE, check_fits_on_screen
from solvers.rectangula.board import Board, Clue

SET, RESIZE, REPLACE = "set", "resize", "replace"


class Sheet(NamedTuple):
    """Clues beyond the edge are kept, and come back when the board grows again."""

    rows: int
    cols: int
    clues: frozenset[Clue]


class Draft(Attempt[Sheet]):
    def __init__(self, board: Board) -> None:
        self.first_board = check_fits_on_screen(board)
        super().__init__(Sheet(board.rows, board.cols, frozenset(board.clues)))

    def after(self, position: Sheet, change: Change) -> Sheet:
        if change.verb not in (SET, RESIZE, REPLACE):
            raise ValueError(f"{change.verb!r} is not a change of the editor")
        if any(min(move[:2]) < 0 for move in change.moves):
            raise ValueError("a cell is not on the board")
        if change.verb == SET:
            ((row, col, area),) = change.moves
            others = {clue for clue in position.clues if clue[:2] != (row, col)}
            return position._replace(
                clues=frozenset(others | {(row, col, area)} if area else others)
            )
        (rows, cols), *clues = change.moves
        if not 1 <= min(rows, cols) <= max(rows, cols) <= SCREEN_SIDE:
            raise ValueError(f"the limit on screen is 1 to {SCREEN_SIDE} a side")
        if change.verb == RESIZE:
            return Sheet(rows, cols, position.clues)
        return Sheet(rows, cols, frozenset((row, col, area) for row, col, area in clues))

    @property
    def board(self) -> Board:
        rows, cols, clues = self.position
        return Board(rows, cols, tuple(sorted(c for c in clues if c[0] < rows and c[1] < cols)))

    @property
    def finished(self) -> bool:
        return False

    def afresh(self) -> Self:
        return type(self)(self.board._replace(clues=()))


def clue_balance(board: Board) -> str:
    """How the clues add up against the area."""
    total, area = board.clue_total, board.area
    sums = f"The numbers add up to {total:,} of {area:,} cells"
    if total > area:
        return f"{sums}: {total - area:,} too many."
    if board.unknowns:
        return f"{sums}, which leaves {area - total:,} for ?."
    return (
        f"{sums}: they fill the board."
        if total == area
        else f"{sums}, so {area - total:,} would stay uncovered."
    )
